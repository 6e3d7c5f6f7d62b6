/* What the files of `heap` share. runtime/kernel/heap.d.lua describes its functions. */
#ifndef engine_heap_h
#define engine_heap_h

#include "lauxlib.h"
#include "lstate.h"

#define is_script(object) ((object)->tt == LUA_VLCL && !gco2lcl(object)->p->inkernel)
#define has_serial(value) (ttistable(value) || ttisclosure(value) || ttisthread(value))
#define is_born(object) ((engine_identity(object) & BORN) != 0)

/* The engine's own functions are the same in every world, so they are plain values. */
static inline int is_object(const TValue *value) {
  return has_serial(value) && (!ttisfunction(value) || is_script(gcvalue(value)) || is_born(gcvalue(value)));
}

static inline Table *table_argument(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  return hvalue(s2v(L->ci->func.p + index));
}

lua_Unsigned engine_likeness(const Table *table);
int engine_pairtwins(lua_State *L);
int engine_findtwins(lua_State *L);

#endif
