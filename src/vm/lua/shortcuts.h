/* Shortcuts for what the interpreter does most often. The patch makes lvm.c include this file.
**
** Each does just what standard Lua would do in a common case, and leaves every other case to it. So they change no
** result, no order of `pairs` and no count of work. */
#ifndef engine_shortcuts_h
#define engine_shortcuts_h

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#else
#define ALWAYS_INLINE static __forceinline
#define NEVER_INLINE __declspec(noinline)
#endif

/* A browser first compiles the interpreter quickly, and optimises it once it has run for a while. A call that is under
** way keeps the slow code. So there, the interpreter returns at each poll and is called again. */
#ifndef RESTARTS_INTERPRETER
#ifdef __wasm__
#define RESTARTS_INTERPRETER 1
#else
#define RESTARTS_INTERPRETER 0
#endif
#endif

/* Strings are compared by their bytes, whatever the system's locale. */
#define strcoll strcmp

/* These are as in lvm.h, and also tell the compiler which case is usual, so that it puts that one in a straight line. */
#undef luaV_fastget
#define luaV_fastget(L, t, k, slot, get) \
  (l_unlikely(!ttistable(t)) ? (slot = NULL, 0) : (slot = get(hvalue(t), k), l_likely(!isempty(slot))))
#undef luaV_fastgeti
#define luaV_fastgeti(L, t, k, slot) luaV_fastget(L, t, k, slot, engine_getitem)
#undef tonumberns
#define tonumberns(o, n) \
  (l_likely(ttisfloat(o)) ? (n = fltvalue(o), 1) : l_likely(ttisinteger(o)) ? (n = cast_num(ivalue(o)), 1) : 0)

/* `luaH_getint`. */
ALWAYS_INLINE const TValue *engine_getitem(Table *table, lua_Integer index) {
  return l_likely(l_castS2U(index) - 1u < table->alimit) ? &table->array[index - 1] : luaH_getint(table, index);
}

static const TValue no_such_key = {ABSTKEYCONSTANT};

/* Where a search for a field starts. */
#define first_node(table, name) gnode(table, (name)->hash & ~(~0u << (table)->lsizenode))

/* `luaH_getshortstr`. */
ALWAYS_INLINE const TValue *engine_getfield(Table *table, TString *name) {
  Node *node = first_node(table, name);
  while (l_unlikely(!keyisshrstr(node)) || l_unlikely(keystrval(node) != name)) {
    if (gnext(node) == 0) return &no_such_key;
    node += gnext(node);
  }
  return gval(node);
}

/* `luaH_getstr`. */
ALWAYS_INLINE const TValue *engine_getmethod(Table *table, TString *name) {
  return l_likely(name->tt == LUA_VSHRSTR) ? engine_getfield(table, name) : luaH_getstr(table, name);
}

/* Finishes reading a field that `object` lacks, when that is nil or in a table given as `__index`. As in
** `luaV_finishget`, `slot` is NULL if the object is no table. Returns whether it could. */
ALWAYS_INLINE int engine_inherit(lua_State *L, const TValue *object, TString *name, StkId result, const TValue *slot) {
  if (slot == NULL) return 0;
  Table *metatable = hvalue(object)->metatable;
  if (metatable == NULL) {
    setnilvalue(s2v(result));
    return 1;
  }
  const TValue *parent = engine_getfield(metatable, G(L)->tmname[TM_INDEX]);
  if (!ttistable(parent)) return 0;
  const TValue *inherited = engine_getmethod(hvalue(parent), name);
  if (isempty(inherited)) return 0;
  setobj2s(L, result, inherited);
  return 1;
}

/* Finishes writing an entry of a table with no metatable, when it has an empty slot for the key. As in
** `luaV_finishset`, `slot` is NULL if the object is no table. Returns whether it could. */
ALWAYS_INLINE int engine_fillslot(lua_State *L, const TValue *object, const TValue *value, const TValue *slot) {
  if (slot == NULL || isabstkey(slot) || hvalue(object)->metatable != NULL) return 0;
  invalidateTMcache(hvalue(object));
  luaV_finishfastset(L, object, slot, value);
  return 1;
}

/* The same for a new field, when the node where it belongs is free. */
ALWAYS_INLINE int engine_addfield(lua_State *L, const TValue *object, const TValue *name, const TValue *value,
                                  const TValue *slot) {
  if (slot != &no_such_key) return engine_fillslot(L, object, value, slot);
  Table *table = hvalue(object);
  Node *node = first_node(table, tsvalue(name));
  int is_plain = table->metatable == NULL && !(table->flags & BITDEADKEYS) && !isdummy(table);
  if (!is_plain || !isempty(gval(node)) || ttisnil(value)) return 0;
  setnodekey(L, node, name);
  luaC_barrierback(L, obj2gco(table), name);
  return engine_fillslot(L, object, value, gval(node));
}

/* `luaV_rawequalobj`, when `constant` is in the code. */
ALWAYS_INLINE int engine_equalsconstant(const TValue *value, const TValue *constant) {
  if (!ttisshrstring(constant)) return luaV_rawequalobj(value, constant);
  return ttisshrstring(value) && eqshrstr(tsvalue(value), tsvalue(constant));
}

/* `luaV_concat`, when strings and integers make a short string, as in `"Score " .. 12`. Lua would first make a string
** of each integer. Returns whether it could. */
static int engine_concatshort(lua_State *L, int count) {
  /* The part that makes it too long is written too. */
  char text[2 * LUAI_MAXSHORTLEN];
  size_t length = 0;
  StkId first = L->top.p - count;
  for (StkId slot = first; slot < L->top.p; slot++) {
    const TValue *part = s2v(slot);
    if (ttisinteger(part)) {
      length += engine_writeinteger(text + length, ivalue(part));
    } else if (ttisshrstring(part)) {
      memcpy(text + length, getshrstr(tsvalue(part)), tsvalue(part)->shrlen);
      length += tsvalue(part)->shrlen;
    } else {
      return 0;
    }
    if (length > LUAI_MAXSHORTLEN) return 0;
  }
  setsvalue2s(L, first, luaS_newlstr(L, text, length));
  L->top.p = first + 1;
  return 1;
}

/* Whether there is room for one more call, which needs this many slots. */
#define can_call(L, slots) (l_likely((L)->ci->next != NULL && (L)->stack_last.p - (L)->top.p > (slots)))

ALWAYS_INLINE CallInfo *push_call(lua_State *L, StkId function, int wanted, int status, StkId top) {
  CallInfo *call = L->ci->next;
  call->func.p = function;
  call->nresults = wanted;
  call->callstatus = status;
  call->top.p = top;
  L->ci = call;
  return call;
}

/* `precallC`, for a closure such as the engine's functions are. Returns whether it could. */
ALWAYS_INLINE int engine_callclosure(lua_State *L, StkId function, int wanted) {
  if (!ttisCclosure(s2v(function)) || L->hookmask || !can_call(L, LUA_MINSTACK)) return 0;
  CallInfo *call = push_call(L, function, wanted, CIST_C, L->top.p + LUA_MINSTACK);
  int results = clCvalue(s2v(function))->f(L);
  /* The function may have set a hook, or marked a value to close, which changes `nresults`. */
  if (call->nresults == 0 && !L->hookmask) {
    L->top.p = call->func.p;
    L->ci = call->previous;
  } else {
    luaD_poscall(L, call, results);
  }
  return 1;
}

/* `luaD_precall`. */
ALWAYS_INLINE CallInfo *engine_precall(lua_State *L, StkId function, int wanted) {
  if (!ttisLclosure(s2v(function))) {
    return engine_callclosure(L, function, wanted) ? NULL : luaD_precall(L, function, wanted);
  }
  const Proto *code = clLvalue(s2v(function))->p;
  int lacks_arguments = L->top.p <= function + code->numparams;
  if (lacks_arguments || !can_call(L, code->maxstacksize)) return luaD_precall(L, function, wanted);
  CallInfo *call = push_call(L, function, wanted, 0, function + 1 + code->maxstacksize);
  call->u.l.savedpc = code->code;
  return call;
}

#define is_c_function(value, f) (ttislcf(value) && fvalue(value) == (f))

/* Calls `coroutine.yield`, if `function` is that and there is no C between the interpreter and `lua_resume`. The
** interpreter then only has to return. Otherwise a yield is a long jump, or in a browser a slow exception. */
ALWAYS_INLINE int engine_suspend(lua_State *L, StkId function, int wanted) {
  if (l_likely(!is_c_function(s2v(function), luaB_yield))) return 0;
  if (L->nCcalls != L->resumedCcalls || L->hookmask || !can_call(L, LUA_MINSTACK)) return 0;
  CallInfo *call = push_call(L, function, wanted, CIST_C, L->top.p + LUA_MINSTACK);
  call->u2.nyield = cast_int(L->top.p - function) - 1;
  call->u.c.k = NULL;
  L->status = LUA_YIELD;
  return 1;
}

/* One turn of `for index, value in ipairs(list)`, when the list itself has that value. Returns whether it could.
** `loop` holds the iterator, the list, the last index, a value to close, and then the loop's `variables`. */
ALWAYS_INLINE int engine_nextitem(lua_State *L, StkId loop, int variables) {
  if (!is_c_function(s2v(loop), luaB_ipairsaux) || variables != 2 || L->hookmask) return 0;
  if (!ttisinteger(s2v(loop + 2))) return 0;
  lua_Integer index = intop(+, ivalue(s2v(loop + 2)), 1);
  const TValue *item;
  if (!luaV_fastgeti(L, s2v(loop + 1), index, item)) return 0;
  setivalue(s2v(loop + 4), index);
  setobj2s(L, loop + 5, item);
  return 1;
}

#endif
