/* Looks up each item of a list in a table, for `canvas:fill`. Through Lua's API that takes several times as long. */
#define LUA_CORE
#include "lprefix.h"

#include <stdint.h>

#include "lstate.h"
#include "ltable.h"

/* Most cells are whole numbers below this. They are looked up once, which leaves the loop no branch to mispredict. */
#define SMALL 256

#define as_found(value) (ttisinteger(value) ? (uint32_t)ivalue(value) : 0)

/* The list and the table are on top of the stack. What is not a whole number in the table gives 0. */
void engine_lookup(lua_State *L, uint32_t *found, size_t count) {
  Table *list = hvalue(s2v(L->top.p - 2));
  Table *table = hvalue(s2v(L->top.p - 1));
  uint32_t of_small[SMALL];
  size_t small_count = count < SMALL ? count : SMALL;
  for (size_t number = 0; number < small_count; number++) {
    const TValue *value = luaH_getint(table, (lua_Integer)number);
    of_small[number] = as_found(value);
  }
  size_t in_array = luaH_realasize(list);
  for (size_t i = 0; i < count; i++) {
    const TValue *item = i < in_array ? &list->array[i] : luaH_getint(list, (lua_Integer)i + 1);
    if (ttisinteger(item) && l_castS2U(ivalue(item)) < small_count) {
      found[i] = of_small[ivalue(item)];
    } else {
      const TValue *value = isempty(item) ? item : luaH_get(table, item);
      found[i] = as_found(value);
    }
  }
}
