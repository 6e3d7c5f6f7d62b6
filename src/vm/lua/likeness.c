/* A hash of what a table holds, by which a reload knows an item of a list that has changed places. */
#define LUA_CORE
#include "lprefix.h"

#include <string.h>

#include "heap.h"
#include "lstring.h"
#include "ltable.h"

/* The tables that it holds count this far down, unless they have more slots than that. */
#define DEPTH 2
#define MOST_SLOTS 32

static lua_Unsigned table_likeness(const Table *table, int depth);

static lua_Unsigned value_likeness(const TValue *value, int depth) {
  lua_Unsigned bits = 0;
  if (ttisnumber(value)) memcpy(&bits, &val_(value), sizeof(bits));
  if (ttisshrstring(value)) bits = tsvalue(value)->hash;
  if (ttislngstring(value)) bits = luaS_hashlongstr(tsvalue(value));
  if (ttistable(value) && depth > 0 && luaH_realasize(hvalue(value)) + allocsizenode(hvalue(value)) <= MOST_SLOTS) {
    bits = table_likeness(hvalue(value), depth - 1);
  }
  return engine_mix(engine_mix(0, rawtt(value)), bits);
}

static lua_Unsigned entry_likeness(const TValue *key, const TValue *value, int depth) {
  return engine_mix(engine_mix(0, value_likeness(key, 0)), value_likeness(value, depth));
}

/* A sum, so that the order of the keys does not count. */
static lua_Unsigned table_likeness(const Table *table, int depth) {
  lua_Unsigned sum = 0;
  TValue key;
  for (unsigned int i = 0, length = luaH_realasize(table); i < length; i++) {
    setivalue(&key, (lua_Integer)i + 1);
    if (!isempty(&table->array[i])) sum += entry_likeness(&key, &table->array[i], depth);
  }
  for (const Node *node = table->node, *end = node + allocsizenode(table); node < end; node++) {
    if (isempty(gval(node))) continue;
    key = (TValue){node->u.key_val, node->u.key_tt};
    sum += entry_likeness(&key, gval(node), depth);
  }
  return sum;
}

lua_Unsigned engine_likeness(const Table *table) {
  return table_likeness(table, DEPTH);
}
