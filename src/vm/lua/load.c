/* Makes the objects of an image again. image.h describes it.
**
** A first pass makes each object, still holding the old addresses. If memory runs out there, they are only garbage,
** which the collector frees without looking inside. A second pass, which cannot fail, replaces the addresses. */
#define LUA_CORE
#include "lprefix.h"

#include "image.h"
#include "ldo.h"
#include "lstring.h"

typedef struct {
  const GCObject *record;
  GCObject *object;
} Loaded;

typedef struct {
  lua_State *L;
  const Chunk *chunks;
  size_t chunk_count;
  const char *cursor;
  Loaded *loaded; /* in the image's order */
  size_t count;
  size_t capacity;
  Loaded *by_address; /* a hash table, where `record` is the old address */
  int address_bits;
} Loader;

/* The next part of a record. */
static const void *take(const char **cursor, size_t size) {
  *cursor += padded(size);
  return *cursor - padded(size);
}

static void read_into(Loader *loader, void *array, size_t size) {
  if (size > 0) memcpy(array, take(&loader->cursor, size), size);
}

/* The count is set once there is an array, since freeing the function needs the two to agree. */
#define read_array(array, count, type) \
  do { \
    function->array = luaM_newvectorchecked(loader->L, saved->count, type); \
    function->count = saved->count; \
    read_into(loader, function->array, (size_t)saved->count * sizeof(type)); \
  } while (0)

static GCObject *read_function(Loader *loader) {
  const Proto *saved = take(&loader->cursor, sizeof(Proto));
  Proto *function = luaF_newproto(loader->L);
  function->numparams = saved->numparams;
  function->is_vararg = saved->is_vararg;
  function->maxstacksize = saved->maxstacksize;
  function->inkernel = saved->inkernel;
  function->linedefined = saved->linedefined;
  function->lastlinedefined = saved->lastlinedefined;
  function->source = saved->source;
  read_array(code, sizecode, Instruction);
  read_array(k, sizek, TValue);
  read_array(p, sizep, Proto *);
  read_array(upvalues, sizeupvalues, Upvaldesc);
  read_array(lineinfo, sizelineinfo, ls_byte);
  read_array(abslineinfo, sizeabslineinfo, AbsLineInfo);
  read_array(locvars, sizelocvars, LocVar);
  return obj2gco(function);
}

static GCObject *read_table(Loader *loader) {
  const Table *saved = take(&loader->cursor, sizeof(Table));
  unsigned int length = luaH_realasize(saved);
  unsigned int nodes = allocsizenode(saved);
  Table *table = luaH_new(loader->L);
  luaH_resize(loader->L, table, length, nodes);
  table->serial = saved->serial;
  table->metatable = saved->metatable;
  table->flags = saved->flags;
  table->alimit = saved->alimit; /* `#` starts from it, which matters to a list with holes */
  if (nodes > 0) table->lastfree = table->node + (saved->lastfree - saved->node);
  read_into(loader, table->array, length * sizeof(TValue));
  read_into(loader, table->node, nodes * sizeof(Node));
  return obj2gco(table);
}

/* The parts of a coroutine's record. */
typedef struct {
  const lua_State *saved;
  const ThreadCounts *counts;
  const StackValue *stack;
  const CallInfo *calls;
  const OpenVariable *variables;
} ThreadRecord;

static ThreadRecord take_thread(const char **cursor) {
  ThreadRecord record;
  record.saved = take(cursor, sizeof(lua_State));
  record.counts = take(cursor, sizeof(ThreadCounts));
  record.stack = take(cursor, (size_t)(record.saved->top.p - record.saved->stack.p) * sizeof(StackValue));
  record.calls = take(cursor, record.counts->calls * sizeof(CallInfo));
  record.variables = take(cursor, record.counts->variables * sizeof(OpenVariable));
  return record;
}

static GCObject *read_thread(Loader *loader) {
  ThreadRecord record = take_thread(&loader->cursor);
  const lua_State *saved = record.saved;
  lua_State *thread = lua_newthread(loader->L);
  lua_pop(loader->L, 1);
  if (!luaD_reallocstack(thread, stacksize(saved), 0)) luaM_error(loader->L);
#define moved(slot) (thread->stack.p + ((slot).p - saved->stack.p))
  for (size_t i = 0; i < record.counts->calls; i++) {
    CallInfo *call = i == 0 ? &thread->base_ci : luaE_extendCI(thread, 0);
    if (call == NULL) luaM_error(loader->L);
    CallInfo *previous = call->previous;
    *call = record.calls[i];
    call->previous = previous;
    call->next = NULL;
    call->func.p = moved(record.calls[i].func);
    call->top.p = moved(record.calls[i].top);
    thread->ci = call;
  }
  thread->top.p = moved(saved->top);
  thread->tbclist.p = moved(saved->tbclist);
  memcpy(thread->stack.p, record.stack, (size_t)(thread->top.p - thread->stack.p) * sizeof(StackValue));
  thread->serial = saved->serial;
  thread->status = saved->status;
  thread->errfunc = saved->errfunc;
  thread->nCcalls = saved->nCcalls;
  return obj2gco(thread);
}

/* For an object that is all in one struct. */
static GCObject *read_struct(Loader *loader, int kind, size_t size) {
  GCObject *object = luaC_newobj(loader->L, kind, size);
  GCObject *next = object->next;
  lu_byte marked = object->marked;
  read_into(loader, object, size);
  object->next = next;
  object->marked = marked;
  return object;
}

static GCObject *read_object(Loader *loader) {
  const GCObject *record = (const GCObject *)loader->cursor;
  switch (record->tt) {
    case LUA_VTABLE: return read_table(loader);
    case LUA_VPROTO: return read_function(loader);
    case LUA_VTHREAD: return read_thread(loader);
    case LUA_VLCL: return read_struct(loader, LUA_VLCL, sizeLclosure(((const LClosure *)record)->nupvalues));
    case LUA_VCCL: return read_struct(loader, LUA_VCCL, sizeCclosure(((const CClosure *)record)->nupvalues));
    case LUA_VUPVAL: {
      GCObject *object = read_struct(loader, LUA_VUPVAL, sizeof(UpVal));
      gco2upv(object)->v.p = &gco2upv(object)->u.value;
      return object;
    }
    default: {
      const TString *saved = (const TString *)record;
      take(&loader->cursor, offsetof(TString, contents) + tsslen(saved));
      TString *string = luaS_newlstr(loader->L, getstr(saved), tsslen(saved));
      return obj2gco(string);
    }
  }
}

static void read_all(Loader *loader) {
  for (const Chunk *chunk = loader->chunks; chunk < loader->chunks + loader->chunk_count; chunk++) {
    loader->cursor = chunk->start;
    while (loader->cursor < (const char *)chunk->start + chunk->size) {
      if (loader->count == loader->capacity) {
        size_t capacity = 2 * loader->capacity + 1024;
        Loaded *loaded = realloc(loader->loaded, capacity * sizeof(Loaded));
        if (loaded == NULL) luaM_error(loader->L);
        loader->loaded = loaded;
        loader->capacity = capacity;
      }
      loader->loaded[loader->count].record = (const GCObject *)loader->cursor;
      loader->loaded[loader->count].object = read_object(loader);
      loader->count++;
    }
  }
}

/* Where an old address is in the hash table, or else would be. */
static Loaded *slot_for(Loader *loader, const GCObject *address) {
  size_t slot = (size_t)((lua_Unsigned)(size_t)address * 0x9e3779b97f4a7c15 >> (64 - loader->address_bits));
  while (loader->by_address[slot].record != NULL && loader->by_address[slot].record != address) {
    slot = (slot + 1) & (((size_t)1 << loader->address_bits) - 1);
  }
  return &loader->by_address[slot];
}

static void index_addresses(Loader *loader) {
  while ((size_t)1 << loader->address_bits < 2 * loader->count) loader->address_bits++;
  loader->by_address = calloc((size_t)1 << loader->address_bits, sizeof(Loaded));
  if (loader->by_address == NULL) luaM_error(loader->L);
  for (Loaded *one = loader->loaded; one < loader->loaded + loader->count; one++) {
    *slot_for(loader, one->record->next) = (Loaded){one->record->next, one->object};
  }
}

/* What is not in the image is shared, and has not moved. */
static GCObject *copy_of(void *context, GCObject *address) {
  GCObject *copy = slot_for(context, address)->object;
  return copy != NULL ? copy : address;
}

/* Once all addresses are replaced: gives a coroutine back its places in the code, and its open variables. */
static void finish_thread(Loader *loader, const Loaded *loaded) {
  const char *cursor = (const char *)loaded->record;
  ThreadRecord record = take_thread(&cursor);
  lua_State *thread = gco2th(loaded->object);
  for (CallInfo *call = thread->ci; call != NULL; call = call->previous) {
    if (isLua(call)) call->u.l.savedpc = clLvalue(s2v(call->func.p))->p->code + (size_t)call->u.l.savedpc;
  }
  UpVal **link = &thread->openupval;
  for (size_t i = 0; i < record.counts->variables; i++) {
    GCObject *object = copy_of(loader, (GCObject *)record.variables[i].variable);
    UpVal *variable = gco2upv(object);
    variable->v.p = s2v(thread->stack.p + record.variables[i].slot);
    variable->u.open.previous = link;
    variable->u.open.next = NULL;
    *link = variable;
    link = &variable->u.open.next;
  }
  if (thread->openupval != NULL) {
    thread->twups = G(thread)->twups;
    G(thread)->twups = thread;
  }
}

static void load(lua_State *L, void *context) {
  Loader *loader = context;
  read_all(loader);
  index_addresses(loader);
  Loaded *end = loader->loaded + loader->count;
  for (Loaded *one = loader->loaded; one < end; one++) follow_references(one->object, copy_of, loader);
  for (Loaded *one = loader->loaded; one < end; one++) {
    if (one->object->tt == LUA_VTHREAD) finish_thread(loader, one);
  }
  lua_pushnil(L);
  sethvalue2s(L, L->top.p - 1, gco2t(loader->loaded[0].object));
}

int engine_load(lua_State *L, const Chunk *chunks, size_t count) {
  Loader loader = {.L = L, .chunks = chunks, .chunk_count = count};
  global_State *g = G(L);
  Meter meter = g->meter;
  lu_byte stopped = g->gcstp;
  int top = lua_gettop(L);
  /* Nothing holds the new objects until the end, so the collector must not run. */
  g->gcstp |= GCSTPGC;
  g->gcstopem = 1;
  int status = luaD_rawrunprotected(L, load, &loader);
  g->gcstopem = 0;
  g->gcstp = stopped;
  g->meter = meter;
  if (status != LUA_OK) lua_settop(L, top);
  free(loader.loaded);
  free(loader.by_address);
  return status;
}
