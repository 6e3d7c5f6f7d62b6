/* `heap`: what a reload needs of Lua's insides. Only the kernel has it, and runtime/kernel/heap.d.lua describes its functions. */
#define LUA_CORE
#include "lprefix.h"

#include <string.h>

#include "buffer.h"
#include "heap.h"
#include "lapi.h"
#include "lfunc.h"
#include "ltable.h"
#include "ltm.h"

static const TValue *argument(lua_State *L, int index) {
  luaL_checkany(L, index);
  return s2v(L->ci->func.p + index);
}

static const Proto *code_argument(lua_State *L, int index) {
  luaL_argcheck(L, ttisLclosure(argument(L, index)), index, "Lua function expected");
  return clLvalue(argument(L, index))->p;
}

static void push_object(lua_State *L, GCObject *object) {
  lua_pushnil(L);
  setgcovalue(L, s2v(L->top.p - 1), object);
}

static int kind(lua_State *L) {
  const TValue *value = argument(L, 1);
  if (!is_object(value)) return lua_pushnil(L), 1;
  lua_pushvalue(L, lua_upvalueindex(ttistable(value) ? 1 : is_script(gcvalue(value)) ? 2 : 3));
  return 1;
}

static int serial(lua_State *L) {
  const TValue *value = argument(L, 1);
  if (!has_serial(value)) return lua_pushnil(L), 1;
  lua_pushinteger(L, l_castU2S(engine_identity(gcvalue(value))));
  return 1;
}

static int length(lua_State *L) {
  Table *list = table_argument(L, 1);
  lua_Integer count = 0;
  while (!isempty(luaH_getint(list, count + 1))) count++;
  lua_pushinteger(L, count);
  return 1;
}

static int likeness(lua_State *L) {
  lua_pushinteger(L, l_castU2S(engine_likeness(table_argument(L, 1))));
  return 1;
}

static int with_room(lua_State *L) {
  lua_createtable(L, 0, (int)luaL_checkinteger(L, 1));
  return 1;
}

/* Code ------------------------------------------------------------------------------------------------------------ */

static lua_Unsigned mix_constant(lua_Unsigned hash, const TValue *constant) {
  lua_Unsigned bits = 0;
  if (ttisstring(constant)) bits = engine_identity(gcvalue(constant));
  if (ttisnumber(constant)) memcpy(&bits, &val_(constant), sizeof(bits));
  return engine_mix(engine_mix(hash, rawtt(constant)), bits);
}

/* Of what a function does, apart from the functions inside it. Lines, comments and names of locals do not count. */
static lua_Unsigned own_hash(const Proto *code) {
  lua_Unsigned hash = engine_mix(code->numparams, code->is_vararg);
  for (int i = 0; i < code->sizecode; i++) hash = engine_mix(hash, code->code[i]);
  for (int i = 0; i < code->sizek; i++) hash = mix_constant(hash, &code->k[i]);
  for (int i = 0; i < code->sizeupvalues; i++) hash = engine_mix(hash, engine_identity(obj2gco(code->upvalues[i].name)));
  return hash;
}

/* The compiler bounds how deep functions nest. */
static lua_Unsigned whole_hash(const Proto *code) {
  lua_Unsigned hash = own_hash(code);
  for (int i = 0; i < code->sizep; i++) hash = engine_mix(hash, whole_hash(code->p[i]));
  return hash;
}

static int fingerprint(lua_State *L) {
  lua_pushinteger(L, l_castU2S(whole_hash(code_argument(L, 1))));
  return 1;
}

static int same_code(lua_State *L) {
  lua_pushboolean(L, code_argument(L, 1) == code_argument(L, 2));
  return 1;
}

static void set_number(lua_State *L, const char *name, lua_Unsigned number) {
  lua_pushinteger(L, l_castU2S(number));
  lua_setfield(L, -2, name);
}

static void push_outline(lua_State *L, const Proto *code) {
  luaL_checkstack(L, 3, NULL);
  lua_createtable(L, code->sizep, 3);
  set_number(L, "line", (lua_Unsigned)code->linedefined);
  set_number(L, "own", own_hash(code));
  set_number(L, "whole", whole_hash(code));
  for (int i = 0; i < code->sizep; i++) {
    push_outline(L, code->p[i]);
    lua_rawseti(L, -2, i + 1);
  }
}

static int outline(lua_State *L) {
  push_outline(L, code_argument(L, 1));
  return 1;
}

/* The walk of all that a game holds ------------------------------------------------------------------------------- */

typedef struct {
  lua_State *L;
  Buffer found;
  lua_Integer births; /* how many of those have one */
  /* These are only for `replace`. */
  Table *successors;
  Table *variables;
  Table *reached;
  lua_Unsigned first_new_serial;
  Buffer renumbered; /* of Renumbered */
  Buffer to_rehash;
  Buffer retired; /* the functions that are running, and have a successor */
} Walk;

typedef struct {
  lua_Unsigned before;
  lua_Unsigned after;
} Renumbered;

static int has_successor(Walk *walk, const TValue *value) {
  return walk->successors != NULL && !isempty(luaH_get(walk->successors, value));
}

/* Two objects with one serial number would be one to `tostring`, to a removed key and to the next reload. */
static void renumber_if_taken(Walk *walk, GCObject *newcomer) {
  if (newcomer->tt != LUA_VTABLE && newcomer->tt != LUA_VLCL) return;
  lua_Unsigned *serial = newcomer->tt == LUA_VTABLE ? &gco2t(newcomer)->serial : &gco2lcl(newcomer)->serial;
  const TValue *holder = luaH_getint(walk->reached, l_castU2S(*serial));
  if (!has_serial(holder) || gcvalue(holder) == newcomer || has_successor(walk, holder)) return;
  Renumbered *noted = extend(walk->L, &walk->renumbered, sizeof(Renumbered));
  *noted = (Renumbered){*serial, ++G(walk->L)->meter.serials[0]};
  *serial = noted->after;
}

static inline void find(Walk *walk, GCObject *object) {
  if (object->marked & FOUND) return;
  add_object(walk->L, &walk->found, object);
  object->marked |= FOUND;
  if (walk->successors != NULL && is_born(object)) renumber_if_taken(walk, object);
}

/* Lists the object in a slot, once its successor is in its place. Says whether the slot has changed. */
static inline int visit(Walk *walk, TValue *slot) {
  if (!has_serial(slot)) return 0;
  const TValue *successor = walk->successors ? luaH_get(walk->successors, slot) : NULL;
  int changes = successor != NULL && rawtt(successor) == rawtt(slot);
  if (changes) val_(slot).gc = gcvalue(successor);
  find(walk, gcvalue(slot));
  return changes;
}

/* Says whether the key now belongs in another slot. */
static int visit_key(Walk *walk, Table *table, Node *node) {
  lua_State *L = walk->L;
  TValue key;
  getnodekey(L, &key, node);
  if (!has_serial(&key)) return 0;
  lua_Unsigned before = engine_identity(gcvalue(&key));
  if (visit(walk, &key)) {
    setnodekey(L, node, &key);
    luaC_barrierback(L, obj2gco(table), &key);
  }
  lua_Unsigned now = engine_identity(gcvalue(&key));
  return now != before || (walk->successors && now >= walk->first_new_serial && now <= G(L)->meter.serials[0]);
}

static void walk_table(Walk *walk, Table *table) {
  lua_State *L = walk->L;
  /* What is only held weakly is there or not by the collector's whim, so `reach` leaves it out. */
  const TValue *mode = walk->successors ? NULL : gfasttm(G(L), table->metatable, TM_MODE);
  const char *weak = mode != NULL && ttisshrstring(mode) ? getstr(tsvalue(mode)) : "";
  int with_keys = strchr(weak, 'k') == NULL;
  int with_values = strchr(weak, 'v') == NULL;
  int keys_moved = 0;

  if (table->metatable != NULL) {
    TValue metatable;
    sethvalue(L, &metatable, table->metatable);
    if (visit(walk, &metatable)) {
      table->metatable = hvalue(&metatable);
      luaC_objbarrier(L, table, table->metatable);
    }
  }
  for (unsigned int i = 0, length = luaH_realasize(table); with_values && i < length; i++) {
    if (visit(walk, &table->array[i])) luaC_barrierback(L, obj2gco(table), &table->array[i]);
  }
  for (Node *node = table->node, *end = node + allocsizenode(table); node < end; node++) {
    if (isempty(gval(node))) {
      /* As a collection would, so that a successor finds the slot whether or not one has come. */
      if (keyiscollectable(node)) setdeadkey(table, node);
      continue;
    }
    if (with_keys) keys_moved |= visit_key(walk, table, node);
    if (with_values && visit(walk, gval(node))) luaC_barrierback(L, obj2gco(table), gval(node));
  }
  if (keys_moved) add_object(L, &walk->to_rehash, obj2gco(table));
}

/* The variable that is to be shared in place of this one, or NULL. */
static UpVal *live_variable(Walk *walk, const UpVal *variable) {
  const TValue *entry = walk->variables ? luaH_getint(walk->variables, variable->id) : NULL;
  if (entry == NULL || !ttistable(entry)) return NULL;
  const TValue *holder = luaH_getint(hvalue(entry), 1);
  const TValue *index = luaH_getint(hvalue(entry), 2);
  if (!ttisLclosure(holder) || !ttisinteger(index)) return NULL;
  return l_castS2U(ivalue(index)) - 1 < clLvalue(holder)->nupvalues ? clLvalue(holder)->upvals[ivalue(index) - 1] : NULL;
}

static void walk_function(Walk *walk, LClosure *function) {
  for (int i = 0; i < function->nupvalues; i++) {
    UpVal *live = live_variable(walk, function->upvals[i]);
    if (live != NULL) {
      function->upvals[i] = live;
      luaC_objbarrier(walk->L, function, live);
    }
    UpVal *variable = function->upvals[i];
    if (visit(walk, variable->v.p)) luaC_barrier(walk->L, variable, variable->v.p);
  }
}

static void walk_coroutine(Walk *walk, lua_State *thread) {
  int is_new = thread->status == LUA_OK && thread->ci == &thread->base_ci;
  if (thread->status != LUA_YIELD && !is_new) return;
  CallInfo *call = thread->ci;
  for (StkId slot = thread->top.p - 1; slot > thread->stack.p; slot--) {
    if (slot != call->func.p) {
      visit(walk, s2v(slot));
      continue;
    }
    /* A function that is running stays: the place in its code would mean nothing in another's. */
    call = call->previous;
    if (ttisclosure(s2v(slot))) find(walk, gcvalue(s2v(slot)));
    if (ttisLclosure(s2v(slot)) && has_successor(walk, s2v(slot))) add_object(walk->L, &walk->retired, gcvalue(s2v(slot)));
  }
}

/* Lists all that the first argument leads to, short of the kernel's functions. The list is its own queue. */
static void walk_all(Walk *walk) {
  visit(walk, s2v(walk->L->ci->func.p + 1));
  for (size_t next = 0; next < count_of(&walk->found); next++) {
    GCObject *object = objects_of(&walk->found)[next];
    if (object->tt == LUA_VTABLE) walk_table(walk, gco2t(object));
    if (object->tt == LUA_VTHREAD) walk_coroutine(walk, gco2th(object));
    if (is_script(object)) walk_function(walk, gco2lcl(object));
    for (int i = 0; object->tt == LUA_VCCL && i < gco2ccl(object)->nupvalues; i++) {
      TValue *value = &gco2ccl(object)->upvalue[i];
      if (visit(walk, value)) luaC_barrier(walk->L, gco2ccl(object), value);
    }
  }
}

/* Runs `work`, which fills that many new tables on top of the stack, and returns those. */
static int run_walk(Walk *walk, Pfunc work, int results) {
  lua_State *L = walk->L;
  for (int i = 0; i < results; i++) lua_newtable(L);
  /* A collection, in an emergency, must not meet the marks. */
  G(L)->gcstopem = 1;
  int status = luaD_rawrunprotected(L, work, walk);
  G(L)->gcstopem = 0;
  unmark(&walk->found);
  free(walk->found.bytes);
  free(walk->renumbered.bytes);
  free(walk->to_rehash.bytes);
  free(walk->retired.bytes);
  if (status != LUA_OK) luaD_throw(L, status);
  return results;
}

static void list_reached(lua_State *L, void *context) {
  Walk *walk = context;
  walk_all(walk);
  luaH_resize(L, hvalue(s2v(L->top.p - 1)), 0, (unsigned int)count_of(&walk->found));
  for (size_t i = 0; i < count_of(&walk->found); i++) {
    GCObject *object = objects_of(&walk->found)[i];
    walk->births += is_born(object);
    push_object(L, object);
    lua_rawseti(L, -2, l_castU2S(engine_identity(object)));
  }
}

static int reach(lua_State *L) {
  table_argument(L, 1);
  Walk walk = {.L = L};
  run_walk(&walk, list_reached, 1);
  lua_pushinteger(L, walk.births);
  return 2;
}

static void replace_all(lua_State *L, void *context) {
  Walk *walk = context;
  walk_all(walk);
  for (size_t i = 0; i < count_of(&walk->to_rehash); i++) {
    Table *table = gco2t(objects_of(&walk->to_rehash)[i]);
    luaH_resize(L, table, luaH_realasize(table), allocsizenode(table));
  }
  for (size_t i = 0; i < walk->renumbered.size / sizeof(Renumbered); i++) {
    Renumbered *one = (Renumbered *)walk->renumbered.bytes + i;
    lua_pushinteger(L, l_castU2S(one->after));
    lua_rawseti(L, -3, l_castU2S(one->before));
  }
  for (size_t i = 0; i < count_of(&walk->retired); i++) {
    gco2lcl(objects_of(&walk->retired)[i])->serial = ++G(L)->meter.serials[0];
  }
  lua_Integer functions = 0;
  for (size_t i = 0; i < count_of(&walk->found); i++) {
    if (!is_script(objects_of(&walk->found)[i])) continue;
    push_object(L, objects_of(&walk->found)[i]);
    lua_rawseti(L, -2, ++functions);
  }
}

static int replace(lua_State *L) {
  table_argument(L, 1);
  Walk walk = {
    .L = L,
    .successors = table_argument(L, 2),
    .variables = table_argument(L, 3),
    .reached = table_argument(L, 4),
    .first_new_serial = G(L)->meter.serials[0] + 1,
  };
  return run_walk(&walk, replace_all, 2);
}

int engine_openheap(lua_State *L) {
  static const luaL_Reg FUNCTIONS[] = {
    {"serial", serial},
    {"fingerprint", fingerprint},
    {"same_code", same_code},
    {"outline", outline},
    {"length", length},
    {"likeness", likeness},
    {"with_room", with_room},
    {"pair_twins", engine_pairtwins},
    {"find_twins", engine_findtwins},
    {"reach", reach},
    {"replace", replace},
    {NULL, NULL},
  };
  luaL_newlib(L, FUNCTIONS);
  lua_pushliteral(L, "table");
  lua_pushliteral(L, "function");
  lua_pushliteral(L, "opaque");
  lua_pushcclosure(L, kind, 3);
  lua_setfield(L, -2, "kind");
  return 1;
}
