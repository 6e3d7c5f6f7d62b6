/* Memory that grows outside Lua's heap, for the walks of save.c and heap.c. */
#ifndef engine_buffer_h
#define engine_buffer_h

#include <stdlib.h>

#include "ldo.h"
#include "lgc.h"

typedef struct {
  char *bytes;
  size_t size;
  size_t capacity;
} Buffer;

/* Makes room at the end of a buffer. What was in it may move. */
static inline void *extend(lua_State *L, Buffer *buffer, size_t size) {
  if (size > buffer->capacity - buffer->size) {
    size_t capacity = 2 * buffer->capacity + size + 4096;
    char *bytes = realloc(buffer->bytes, capacity);
    if (bytes == NULL) luaD_throw(L, LUA_ERRMEM);
    buffer->bytes = bytes;
    buffer->capacity = capacity;
  }
  buffer->size += size;
  return buffer->bytes + buffer->size - size;
}

/* For a buffer that is a list of objects. */
#define objects_of(list) ((GCObject **)(list)->bytes)
#define count_of(list) ((list)->size / sizeof(GCObject *))
#define add_object(L, list, object) (*(GCObject **)extend(L, list, sizeof(GCObject *)) = (object))

/* Marks the objects that a walk has found. Only Lua's own tests use this bit. */
#define FOUND bitmask(TESTBIT)

static inline void unmark(const Buffer *found) {
  for (size_t i = 0; i < count_of(found); i++) objects_of(found)[i]->marked &= cast_byte(~FOUND);
}

#endif
