/* What hook.c tells the host, and what the host may ask meanwhile. vm/hook.rs has the same types. */
#ifndef engine_hook_h
#define engine_hook_h

#include "lstate.h"

/* A function has at most 255 upvalues, and as many locals. */
#define MOST_VARIABLES (2 * 255)

typedef enum { IS_NIL, IS_BOOLEAN, IS_INTEGER, IS_FLOAT, IS_STRING, IS_TABLE, IS_FUNCTION, IS_COROUTINE } Kind;

typedef struct {
  Kind kind;
  lua_Unsigned bits;  /* a number, the length of a string, or the serial number of an object */
  const void *object; /* a string's bytes, or a table */
} Seen;

/* A call to a function of a script. `call` is NULL for none. */
typedef struct {
  lua_State *thread;
  CallInfo *call;
} Running;

typedef enum { CALLED, LINE, RETURNED, SWITCHED, CLOSING, ASSIGNING, STORING, SHARING } Happening;

typedef struct Notice {
  Happening what;
  Running running;
  int number;         /* the line, the register, or whether the shared variable is still on a stack */
  const void *shared; /* the variable */
  const Seen *values; /* the results; a table, a key and a value; or the value of the shared variable */
  int count;
} Notice;

typedef struct {
  const char *name;
  int index;          /* among all the locals of its function, or negative for an upvalue */
  int slot;           /* its register, or -1 */
  const void *shared; /* NULL, unless a closure has captured it */
  Seen value;
} Variable;

void engine_findcaller(const Running *running, Running *caller);
const char *engine_fileof(const Running *running);
void engine_linesof(const Running *running, int lines[3]);
int engine_variablesof(const Running *running, Variable variables[MOST_VARIABLES]);
int engine_nextentry(const Table *table, size_t *position, Seen entry[2]);

#endif
