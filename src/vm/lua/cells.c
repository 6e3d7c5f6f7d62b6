/* Looks up each item of a list in a table, for `canvas:fill`. Through Lua's API that takes several times as long. */
#define LUA_CORE
#include "lprefix.h"

#include <stdint.h>

#include "lstate.h"
#include "ltable.h"

/* The list and the table are on top of the stack. What is not a whole number in the table gives 0. */
void engine_lookup(lua_State *L, uint32_t *found, size_t count) {
  Table *list = hvalue(s2v(L->top.p - 2));
  Table *table = hvalue(s2v(L->top.p - 1));
  size_t in_array = luaH_realasize(list);
  for (size_t i = 0; i < count; i++) {
    const TValue *item = i < in_array ? &list->array[i] : luaH_getint(list, (lua_Integer)i + 1);
    if (i > 0 && i < in_array && ttisinteger(item) && ttisinteger(item - 1) && ivalue(item) == ivalue(item - 1)) {
      found[i] = found[i - 1];
    } else {
      const TValue *value = isempty(item) ? item : luaH_get(table, item);
      found[i] = ttisinteger(value) ? (uint32_t)ivalue(value) : 0;
    }
  }
}
