/* Lends Lua's values to vm/values.rs, which reads them in place. Nothing here allocates or raises an error. */
#define LUA_CORE
#include "lprefix.h"

#include <stddef.h>
#include <string.h>

#include "lstate.h"
#include "lstring.h"
#include "ltable.h"

/* vm/values.rs declares these two types again. An array of negative size stops the build if they change. */
#define must_hold(name, condition) typedef char name[(condition) ? 1 : -1]
must_hold(value_layout, sizeof(TValue) == 16 && sizeof(StackValue) == 16 && offsetof(TValue, tt_) == 8);
must_hold(string_layout, offsetof(TString, shrlen) == sizeof(void *) + 3 &&
                             offsetof(TString, contents) == 2 * sizeof(void *) + 8);

/* Going through a table with more slots would be work that nothing counts. */
#define MOST_SLOTS (1 << 14)

static const TValue nothing = {ABSTKEYCONSTANT};

typedef struct {
  const TValue *upvalues;
  const StackValue *arguments;
  size_t count;
} RunningCall;

/* Describes the call of a C closure that is running, and counts its work. */
void engine_runningcall(lua_State *L, RunningCall *call, int work) {
  engine_count(L, work);
  StkId function = L->ci->func.p;
  call->upvalues = clCvalue(s2v(function))->upvalue;
  call->arguments = function + 1;
  call->count = (size_t)(L->top.p - call->arguments);
}

const TValue *engine_topvalue(lua_State *L) {
  return s2v(L->top.p - 1);
}

/* The length of a long string that is about to be read. */
size_t engine_longlength(lua_State *L, const TValue *string) {
  engine_reading(L, string);
  return tsvalue(string)->u.lnglen;
}

/* NULL for a field that the table lacks and that its metatable might give. */
const TValue *engine_rawfield(lua_State *L, const Table *table, const char *name, size_t length) {
  const Node *node = gnode(table, lmod(luaS_hash(name, length, G(L)->seed), sizenode(table)));
  for (;; node += gnext(node)) {
    int is_named = keyisshrstr(node) && keystrval(node)->shrlen == length &&
                   memcmp(getstr(keystrval(node)), name, length) == 0;
    if (is_named && !isempty(gval(node))) return gval(node);
    if (is_named || gnext(node) == 0) return table->metatable == NULL ? &nothing : NULL;
  }
}

const TValue *engine_rawitem(Table *table, lua_Integer index) {
  return luaH_getint(table, index);
}

lua_Unsigned engine_rawlength(Table *table) {
  return luaH_getn(table);
}

/* Whether a table is small and holds no list, so that `engine_nextfield` gives all of it. */
int engine_isrecord(const Table *table) {
  unsigned int array_size = luaH_realasize(table);
  if (array_size + (unsigned int)sizenode(table) > MOST_SLOTS) return 0;
  for (unsigned int i = 0; i < array_size; i++) {
    if (!isempty(&table->array[i])) return 0;
  }
  return 1;
}

/* Copies the key of the first entry from `*position` on, and moves past it. Returns its value, or NULL at the end. */
const TValue *engine_nextfield(const Table *table, int *position, TValue *key) {
  while (*position < sizenode(table)) {
    const Node *node = gnode(table, (*position)++);
    if (!isempty(gval(node))) {
      key->value_ = node->u.key_val;
      key->tt_ = node->u.key_tt;
      return gval(node);
    }
  }
  return NULL;
}
