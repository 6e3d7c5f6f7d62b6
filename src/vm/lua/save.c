/* Writes an image. image.h describes it. */
#define LUA_CORE
#include "lprefix.h"

#include "buffer.h"
#include "image.h"

/* One record in this many ends a chunk. Longer chunks are shared less often, and shorter ones cost more to list. */
#define RECORDS_A_CHUNK 16
/* In bytes. A larger record is a chunk by itself, so that a change beside it does not have it copied again. */
#define LARGE_RECORD 2048

typedef struct {
  lua_State *L;
  Buffer found; /* every object that is marked */
  Buffer chunk;
  void (*write)(void *host, Chunk chunk);
  void *host;
} Saver;

static inline GCObject *find(void *context, GCObject *object) {
  Saver *saver = context;
  if (object->marked & FOUND) return object;
  add_object(saver->L, &saver->found, object);
  object->marked |= FOUND;
  return object;
}

/* Adds a part to the record, and returns it. It stays there until another is added. */
static inline void *reserve(Saver *saver, size_t size) {
  char *part = extend(saver->L, &saver->chunk, padded(size));
  memset(part + padded(size) - 8, 0, 8);
  return part;
}

static inline void *append(Saver *saver, const void *bytes, size_t size) {
  return size == 0 ? NULL : memcpy(reserve(saver, size), bytes, size);
}

#define append_array(saver, array, count) append(saver, array, (size_t)(count) * sizeof(*(array)))

/* Starts a record. The collector's fields are left out, here and below: they change while the object does not. */
static inline GCObject *append_struct(Saver *saver, GCObject *object, size_t size) {
  GCObject *copy = append(saver, object, size);
  copy->next = object;
  copy->marked = 0;
  return copy;
}

static void write_table(Saver *saver, Table *table) {
  size_t start = saver->chunk.size;
  append_struct(saver, obj2gco(table), sizeof(Table));
  append_array(saver, table->array, luaH_realasize(table));
  int count = allocsizenode(table);
  Node *nodes = append_array(saver, table->node, count);
  Table *copy = (Table *)(saver->chunk.bytes + start);
  copy->gclist = NULL;
  for (int i = 0; i < count; i++) {
    if (isempty(gval(&nodes[i])) && keyiscollectable(&nodes[i])) setdeadkey(copy, &nodes[i]);
  }
}

static void write_function(Saver *saver, Proto *function) {
  ((Proto *)append_struct(saver, obj2gco(function), sizeof(Proto)))->gclist = NULL;
  append_array(saver, function->code, function->sizecode);
  append_array(saver, function->k, function->sizek);
  append_array(saver, function->p, function->sizep);
  append_array(saver, function->upvalues, function->sizeupvalues);
  append_array(saver, function->lineinfo, function->sizelineinfo);
  append_array(saver, function->abslineinfo, function->sizeabslineinfo);
  append_array(saver, function->locvars, function->sizelocvars);
}

static void write_thread(Saver *saver, lua_State *thread) {
  ThreadCounts counts = {0, 0};
  for (CallInfo *call = thread->ci; call != NULL; call = call->previous) counts.calls++;
  for (UpVal *open = thread->openupval; open != NULL; open = open->u.open.next) counts.variables++;

  ((lua_State *)append_struct(saver, obj2gco(thread), sizeof(lua_State)))->gclist = NULL;
  append(saver, &counts, sizeof(counts));
  append_array(saver, thread->stack.p, thread->top.p - thread->stack.p);
  CallInfo *copy = reserve(saver, counts.calls * sizeof(CallInfo));
  for (CallInfo *call = &thread->base_ci; call != thread->ci->next; call = call->next, copy++) {
    *copy = *call;
    /* The code will be elsewhere, so the place in it is kept as a number. */
    if (isLua(call)) copy->u.l.savedpc = (const Instruction *)(call->u.l.savedpc - clLvalue(s2v(call->func.p))->p->code);
  }
  for (UpVal *open = thread->openupval; open != NULL; open = open->u.open.next) {
    OpenVariable record = {open, uplevel(open) - thread->stack.p};
    append(saver, &record, sizeof(record));
  }
}

static void write_object(Saver *saver, GCObject *object) {
  switch (object->tt) {
    case LUA_VSHRSTR:
    case LUA_VLNGSTR: {
      TString *string = gco2ts(object);
      TString *copy = (TString *)append_struct(saver, object, offsetof(TString, contents) + tsslen(string));
      if (object->tt == LUA_VSHRSTR) copy->u.hnext = NULL;
      break;
    }
    case LUA_VLCL:
      ((LClosure *)append_struct(saver, object, sizeLclosure(gco2lcl(object)->nupvalues)))->gclist = NULL;
      break;
    case LUA_VCCL:
      ((CClosure *)append_struct(saver, object, sizeCclosure(gco2ccl(object)->nupvalues)))->gclist = NULL;
      break;
    case LUA_VUPVAL:
      /* It is written closed. Its coroutine, if that is in the image too, opens it again. */
      ((UpVal *)append_struct(saver, object, sizeof(UpVal)))->u.value = *gco2upv(object)->v.p;
      break;
    case LUA_VTABLE: write_table(saver, gco2t(object)); break;
    case LUA_VPROTO: write_function(saver, gco2p(object)); break;
    case LUA_VTHREAD: write_thread(saver, gco2th(object)); break;
  }
}

static int ends_chunk(const GCObject *object) {
  return ((lua_Unsigned)(size_t)object * 0x9e3779b97f4a7c15 >> 40) % RECORDS_A_CHUNK == 0;
}

/* Gives the host what has been written: as two chunks, unless `cut` is 0. */
static void hand_over(Saver *saver, size_t cut) {
  if (cut > 0) saver->write(saver->host, (Chunk){saver->chunk.bytes, cut});
  saver->write(saver->host, (Chunk){saver->chunk.bytes + cut, saver->chunk.size - cut});
  saver->chunk.size = 0;
}

/* An image cannot hold a userdata alive, so the registry does, for good. They are the host's few functions. */
static void keep_alive(lua_State *L, GCObject *userdata) {
  lua_pushnil(L);
  setuvalue(L, s2v(L->top.p - 1), gco2u(userdata));
  lua_rawsetp(L, LUA_REGISTRYINDEX, userdata);
}

/* Lists and marks all that the root leads to. The list is its own queue. */
static void find_all(Saver *saver, GCObject *root) {
  find(saver, root);
  for (size_t i = 0; i < count_of(&saver->found); i++) {
    GCObject *object = objects_of(&saver->found)[i];
    if (isshared(saver->L, object)) continue;
    follow_references(object, find, saver);
    if (object->tt != LUA_VTHREAD) continue;
    for (UpVal *open = gco2th(object)->openupval; open != NULL; open = open->u.open.next) find(saver, obj2gco(open));
  }
}

/* Writes the marked objects of one of the collector's lists, but the root and the coroutines, and unmarks them all. */
static void write_list(Saver *saver, GCObject *list, GCObject *root) {
  for (GCObject *object = list; object != NULL; object = object->next) {
    if (!(object->marked & FOUND)) continue;
    object->marked &= cast_byte(~FOUND);
    if (object == root || object->tt == LUA_VTHREAD || isshared(saver->L, object)) continue;
    size_t start = saver->chunk.size;
    write_object(saver, object);
    if (saver->chunk.size - start > LARGE_RECORD) {
      hand_over(saver, start);
    } else if (ends_chunk(object)) {
      hand_over(saver, 0);
    }
  }
}

static void save(lua_State *L, void *context) {
  Saver *saver = context;
  GCObject *root = gcvalue(s2v(L->top.p - 1));
  find_all(saver, root);
  size_t count = count_of(&saver->found);
  write_object(saver, root);
  /* Lua frees the youngest objects first, and counts on an open variable being younger than its coroutine. */
  for (size_t i = 0; i < count; i++) {
    GCObject *object = objects_of(&saver->found)[i];
    if (object->tt == LUA_VTHREAD && !isshared(L, object)) write_object(saver, object);
    if (object->tt == LUA_VUSERDATA) keep_alive(L, object);
  }
  hand_over(saver, 0);

  /* These lists are in order of age, so what lasts ends up apart from what comes and goes. An order of addresses would
  ** mix them, since an allocator puts new objects in the holes between old ones. */
  write_list(saver, G(L)->allgc, root);
  write_list(saver, G(L)->finobj, root);
  write_list(saver, G(L)->tobefnz, root);
  write_list(saver, G(L)->fixedgc, root);
  if (saver->chunk.size > 0) hand_over(saver, 0);
}

int engine_save(lua_State *L, void (*write)(void *host, Chunk chunk), void *host) {
  Saver saver = {.L = L, .write = write, .host = host};
  StkId root = L->top.p - 1;
  /* A collection, in an emergency, must not meet the marks. */
  G(L)->gcstopem = 1;
  int status = luaD_rawrunprotected(L, save, &saver);
  G(L)->gcstopem = 0;
  if (status != LUA_OK) unmark(&saver.found);
  L->top.p = root;
  free(saver.found.bytes);
  free(saver.chunk.bytes);
  return status;
}
