/* The objects that an edit has left alone. They are nearly all of a game, so a reload passes over them here. */
#define LUA_CORE
#include "lprefix.h"

#include "heap.h"
#include "lgc.h"
#include "ltable.h"
#include "lvm.h"

/* The low bits of a birth are its rank. vm/births.rs has the same number. */
#define RANK_BITS 20

/* Up to this length, a list may have been typed, and its items may have changed places. */
#define LONGEST_TYPED 1024

/* The fields of `Walk`, in kernel/pairing.lua. */
typedef struct {
  lua_State *L;
  Table *order;
  Table *old_of;
  Table *new_of;
  Table *holder_of;
  Table *key_of;
  Table *is_variable;
  Table *may_differ;
  Table *steady;
  Table *variables;
  Table *functions;
  lua_Integer count; /* the length of `order` */
  /* These are only for `pair_twins`. */
  TValue metatable_key;
  TString *name_key;
  TString *value_key;
} Pairs;

static Table *field(lua_State *L, const char *name) {
  lua_getfield(L, 1, name);
  Table *table = table_argument(L, lua_gettop(L));
  lua_pop(L, 1);
  return table;
}

static Pairs pairs_argument(lua_State *L) {
  table_argument(L, 1);
  Pairs pairs = {
    .L = L,
    .order = field(L, "order"),
    .old_of = field(L, "old_of"),
    .new_of = field(L, "new_of"),
    .holder_of = field(L, "holder_of"),
    .key_of = field(L, "key_of"),
    .is_variable = field(L, "is_variable"),
    .may_differ = field(L, "may_differ"),
    .steady = field(L, "steady"),
    .variables = field(L, "variables"),
    .functions = field(L, "functions"),
  };
  pairs.count = l_castU2S(luaH_getn(pairs.order));
  return pairs;
}

#define has(table, key) (!isempty(luaH_get(table, key)))

static void put(lua_State *L, Table *table, const TValue *key, const TValue *value) {
  luaH_set(L, table, key, (TValue *)value);
  luaC_barrierback(L, obj2gco(table), value);
}

static void put_at(lua_State *L, Table *list, lua_Integer index, const TValue *value) {
  luaH_setint(L, list, index, (TValue *)value);
  luaC_barrierback(L, obj2gco(list), value);
}

static int have_one_birth(const TValue *a, const TValue *b) {
  return rawtt(a) == rawtt(b) && is_born(gcvalue(a)) && engine_identity(gcvalue(a)) == engine_identity(gcvalue(b));
}

/* Whether an object is paired with what the old table has at its place. It is now, if they are twins. */
static int pair_object(Pairs *pairs, const TValue *old, const TValue *new, const TValue *holder, const TValue *key) {
  const TValue *known = luaH_get(pairs->old_of, new);
  if (!isempty(known)) return rawtt(known) == rawtt(old) && gcvalue(known) == gcvalue(old);
  /* Whether a task goes on depends on its code. */
  if (ttisthread(new) || !have_one_birth(new, old) || has(pairs->new_of, old)) return 0;
  if (isempty(luaH_getint(pairs->steady, l_castU2S(engine_identity(gcvalue(new)) >> RANK_BITS)))) return 0;
  put(pairs->L, pairs->old_of, new, old);
  put(pairs->L, pairs->new_of, old, new);
  put(pairs->L, pairs->holder_of, new, holder);
  put(pairs->L, pairs->key_of, new, key);
  put_at(pairs->L, pairs->order, ++pairs->count, new);
  return 1;
}

/* Whether an item of a list may be another than the one that had its place. */
static int may_have_moved(Pairs *pairs, const Table *list, const TValue *old, const TValue *new) {
  if (luaH_realasize(list) > LONGEST_TYPED || has(pairs->old_of, new)) return 0;
  return engine_likeness(hvalue(old)) != engine_likeness(hvalue(new));
}

/* Whether the old table has the same entry. An object as a key, or a NaN, is left for the kernel to judge. */
static int pair_entry(Pairs *pairs, Table *old, const TValue *holder, const TValue *key, const TValue *value) {
  const TValue *first = luaH_get(old, key);
  if (isempty(first)) return 0;
  if (ttisinteger(key) && ttistable(value) && ttistable(first) && may_have_moved(pairs, old, first, value)) return 0;
  if (is_object(value)) return pair_object(pairs, first, value, holder, key);
  return rawtt(first) == rawtt(value) && luaV_rawequalobj(first, value);
}

static int pair_metatables(Pairs *pairs, Table *old, const TValue *holder) {
  Table *metatable = hvalue(holder)->metatable;
  if (metatable == NULL || old->metatable == NULL) return metatable == old->metatable;
  TValue first, fresh;
  sethvalue(pairs->L, &first, old->metatable);
  sethvalue(pairs->L, &fresh, metatable);
  return pair_object(pairs, &first, &fresh, holder, &pairs->metatable_key);
}

static size_t count_entries(const Table *table) {
  size_t count = 0;
  for (unsigned int i = 0, length = luaH_realasize(table); i < length; i++) count += !isempty(&table->array[i]);
  for (int i = 0; i < allocsizenode(table); i++) count += !isempty(gval(gnode(table, i)));
  return count;
}

/* Pairs the twins that two tables hold, and says whether the tables are then the same. */
static int pair_children(Pairs *pairs, Table *old, const TValue *holder) {
  Table *new = hvalue(holder);
  int is_same = count_entries(old) == count_entries(new);
  TValue key;
  for (unsigned int i = 0, length = luaH_realasize(new); i < length; i++) {
    if (isempty(&new->array[i])) continue;
    setivalue(&key, (lua_Integer)i + 1);
    is_same &= pair_entry(pairs, old, holder, &key, &new->array[i]);
  }
  for (Node *node = new->node, *end = node + allocsizenode(new); node < end; node++) {
    if (isempty(gval(node))) continue;
    getnodekey(pairs->L, &key, node);
    is_same &= pair_entry(pairs, old, holder, &key, gval(node));
  }
  return pair_metatables(pairs, old, holder) && is_same;
}

/* Whether a variable holds nothing that is left to pair. */
static int pair_value(Pairs *pairs, Table *old, const TValue *variable) {
  const TValue *value = luaH_getstr(hvalue(variable), pairs->value_key);
  const TValue *name = luaH_getstr(hvalue(variable), pairs->name_key);
  return !is_object(value) || pair_object(pairs, luaH_getstr(old, pairs->value_key), value, variable, name);
}

static int has_known_variables(Pairs *pairs, const LClosure *function) {
  for (int i = 0; i < function->nupvalues; i++) {
    if (isempty(luaH_getint(pairs->variables, function->upvals[i]->id))) return 0;
  }
  return 1;
}

/* Whether the kernel has nothing more to do for this pair. */
static int visit(Pairs *pairs, const TValue *old, const TValue *new) {
  if (ttisLclosure(new) && ttisLclosure(old)) {
    put_at(pairs->L, pairs->functions, l_castU2S(luaH_getn(pairs->functions)) + 1, old);
    return has_known_variables(pairs, clLvalue(new));
  }
  if (!ttistable(new) || !ttistable(old)) return 1;
  if (has(pairs->is_variable, new)) return pair_value(pairs, hvalue(old), new);
  return pair_children(pairs, hvalue(old), new);
}

static TString *push_key(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  return tsvalue(s2v(L->top.p - 1));
}

int engine_pairtwins(lua_State *L) {
  Pairs pairs = pairs_argument(L);
  lua_Integer index = luaL_checkinteger(L, 2);
  sethvalue(L, &pairs.metatable_key, table_argument(L, 3));
  pairs.name_key = push_key(L, "name");
  pairs.value_key = push_key(L, "value");
  for (; index <= pairs.count; index++) {
    /* Copies, since the tables that hold them grow. */
    TValue new = *luaH_getint(pairs.order, index);
    TValue old = *luaH_get(pairs.old_of, &new);
    if (!visit(&pairs, &old, &new)) break;
  }
  lua_pushinteger(L, index);
  return 1;
}

static Table *push_table(lua_State *L, lua_Integer entries) {
  lua_createtable(L, 0, (int)entries);
  return hvalue(s2v(L->top.p - 1));
}

static int have_one_code(const TValue *a, const TValue *b) {
  return ttisLclosure(a) && ttisLclosure(b) && clLvalue(a)->p == clLvalue(b)->p;
}

/* The game's own twin of an unedited table or function, or NULL. */
static const TValue *live_twin(Pairs *pairs, const TValue *new, Table *reached, Table *heirs) {
  const TValue *old = luaH_get(pairs->old_of, new);
  if (!has_serial(new) || !have_one_birth(new, old)) return NULL;
  lua_Integer birth = l_castU2S(engine_identity(gcvalue(new)));
  if (!isempty(luaH_getint(heirs, birth))) return NULL;
  const TValue *live = luaH_getint(reached, birth);
  if (ttistable(new)) return ttistable(live) && !has(pairs->may_differ, new) ? live : NULL;
  return have_one_code(new, old) && have_one_code(new, live) ? live : NULL;
}

int engine_findtwins(lua_State *L) {
  Pairs pairs = pairs_argument(L);
  Table *reached = table_argument(L, 2);
  Table *heirs = table_argument(L, 3);
  Table *successors = push_table(L, pairs.count);
  Table *is_taken = push_table(L, pairs.count);
  Table *others = push_table(L, 0);
  lua_Integer other_count = 0;
  TValue yes;
  setbtvalue(&yes);
  for (lua_Integer index = 1; index <= pairs.count; index++) {
    const TValue *new = luaH_getint(pairs.order, index);
    const TValue *live = live_twin(&pairs, new, reached, heirs);
    if (live == NULL) {
      put_at(L, others, ++other_count, new);
    } else {
      put(L, successors, new, live);
      put(L, is_taken, live, &yes);
    }
  }
  return 3;
}
