/* A deep copy of all that a table leads to, suspended coroutines included, kept outside Lua's heap.
**
** An image is a list of records, one for each object. A record is the object's own struct, then its arrays, as they
** lie in memory: so a copied table has its keys in the same slots, and `pairs` gives the same order. Objects still
** name one another by their old addresses, and the `next` field of a record holds its own.
**
** The root and the coroutines come first. The others follow from the youngest, in chunks cut at places that depend on
** their addresses alone. What has not changed between two images gives equal chunks, which the host keeps once.
**
** Userdata and the main thread are not copied, so an image only loads into the state that it came from. */
#ifndef engine_image_h
#define engine_image_h

#include <stdlib.h>
#include <string.h>

#include "lfunc.h"
#include "lgc.h"
#include "lstate.h"
#include "ltable.h"

/* Whole records, aligned on 8 bytes. */
typedef struct {
  const void *start;
  size_t size;
} Chunk;

/* Both return a status of Lua's, and change nothing unless it is LUA_OK. No coroutine may be running. */

/* Copies the table on top of the stack, and pops it. */
int engine_save(lua_State *L, void (*write)(void *host, Chunk chunk), void *host);

/* Pushes a new copy of the root. */
int engine_load(lua_State *L, const Chunk *chunks, size_t count);

/* The rest is shared by save.c and load.c. */

/* Each part of a record starts on a multiple of 8 bytes. */
#define padded(size) (((size) + 7) & ~(size_t)7)

/* A variable that a coroutine shares with a closure, and its place in that coroutine's stack. */
typedef struct {
  UpVal *variable;
  ptrdiff_t slot;
} OpenVariable;

/* What follows the struct of a coroutine, before its stack, its calls and its open variables. */
typedef struct {
  size_t calls;
  size_t variables;
} ThreadCounts;

#define isshared(L, object) ((object)->tt == LUA_VUSERDATA || (object) == obj2gco(G(L)->mainthread))

/* Given an object that another one holds, returns what it must hold instead. */
typedef GCObject *(*Follow)(void *context, GCObject *object);

#define follow_pointer(pointer) \
  do { \
    if ((pointer) != NULL) { \
      void *followed = follow(context, (GCObject *)(pointer)); \
      if (followed != (void *)(pointer)) (pointer) = followed; \
    } \
  } while (0)

#define follow_value(value) \
  do { \
    if (iscollectable(value)) follow_pointer(val_(value).gc); \
  } while (0)

/* Goes through all that an object holds. An empty slot of a table does not hold its key. */
static inline void follow_references(GCObject *object, Follow follow, void *context) {
  switch (object->tt) {
    case LUA_VTABLE: {
      Table *table = gco2t(object);
      unsigned int length = luaH_realasize(table);
      follow_pointer(table->metatable);
      for (unsigned int i = 0; i < length; i++) follow_value(&table->array[i]);
      for (Node *node = table->node, *end = node + allocsizenode(table); node < end; node++) {
        if (isempty(gval(node))) continue;
        if (keyiscollectable(node)) follow_pointer(gckey(node));
        follow_value(gval(node));
      }
      break;
    }
    case LUA_VLCL: {
      LClosure *closure = gco2lcl(object);
      follow_pointer(closure->p);
      for (int i = 0; i < closure->nupvalues; i++) follow_pointer(closure->upvals[i]);
      break;
    }
    case LUA_VCCL: {
      CClosure *closure = gco2ccl(object);
      for (int i = 0; i < closure->nupvalues; i++) follow_value(&closure->upvalue[i]);
      break;
    }
    case LUA_VUPVAL: follow_value(gco2upv(object)->v.p); break;
    case LUA_VPROTO: {
      Proto *function = gco2p(object);
      follow_pointer(function->source);
      for (int i = 0; i < function->sizek; i++) follow_value(&function->k[i]);
      for (int i = 0; i < function->sizep; i++) follow_pointer(function->p[i]);
      for (int i = 0; i < function->sizeupvalues; i++) follow_pointer(function->upvalues[i].name);
      for (int i = 0; i < function->sizelocvars; i++) follow_pointer(function->locvars[i].varname);
      break;
    }
    case LUA_VTHREAD: {
      lua_State *thread = gco2th(object);
      for (StkId slot = thread->stack.p; slot < thread->top.p; slot++) follow_value(s2v(slot));
      break;
    }
  }
}

#endif
