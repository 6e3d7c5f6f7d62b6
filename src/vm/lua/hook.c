/* Tells the host what scripts do, line by line, while it asks for that.
**
** Nothing here makes an object, runs Lua or counts work, so a script cannot tell that it is being followed. */
#define LUA_CORE
#include "lprefix.h"

#include <string.h>

#include "hook.h"
#include "ldebug.h"
#include "lfunc.h"
#include "lopcodes.h"
#include "ltable.h"
#include "ltm.h"
#include "lvm.h"

#define MOST_RESULTS 8
#define LONGEST_NEWINDEX_CHAIN 20

static Seen see(const TValue *value) {
  Seen seen = {IS_NIL, 0, NULL};
  if (ttisboolean(value)) {
    seen = (Seen){IS_BOOLEAN, !l_isfalse(value), NULL};
  } else if (ttisinteger(value)) {
    seen = (Seen){IS_INTEGER, l_castS2U(ivalue(value)), NULL};
  } else if (ttisfloat(value)) {
    lua_Number number = fltvalue(value);
    seen.kind = IS_FLOAT;
    memcpy(&seen.bits, &number, sizeof number);
  } else if (ttisstring(value)) {
    seen = (Seen){IS_STRING, tsslen(tsvalue(value)), getstr(tsvalue(value))};
  } else if (ttistable(value)) {
    seen = (Seen){IS_TABLE, hvalue(value)->serial, hvalue(value)};
  } else if (ttisfunction(value)) {
    seen = (Seen){IS_FUNCTION, ttislcf(value) ? 0 : engine_identity(gcvalue(value)), NULL};
  } else if (ttisthread(value)) {
    seen = (Seen){IS_COROUTINE, thvalue(value)->serial, NULL};
  }
  return seen;
}

/* kernel/compiler.lua puts each file inside a function that only takes `_ENV`, and that is no part of the file. */
static int is_wrapper(const Proto *function) {
  return function->linedefined == 0 && function->sizelocvars == 2 &&
         strcmp(getstr(function->locvars[1].varname), "_ENV") == 0;
}

static int is_in_file(const CallInfo *call) {
  if (!isLua(call)) return 0;
  const Proto *function = ci_func(call)->p;
  return !function->inkernel && getstr(function->source)[0] == '@' && !is_wrapper(function);
}

/* The nearest call of a script, from this one outwards, and on through the coroutines that resumed this one. */
static Running nearest_in_file(lua_State *thread, CallInfo *call) {
  while (thread != NULL) {
    for (; call != NULL; call = call->previous) {
      if (is_in_file(call)) return (Running){thread, call};
    }
    thread = thread->resumer;
    call = thread != NULL ? thread->ci : NULL;
  }
  return (Running){NULL, NULL};
}

static void tell(lua_State *L, Notice notice) {
  Hook *hook = &G(L)->meter.hook;
  hook->depth = hook->notify(hook->listener, &notice);
}

static void tell_of_return(lua_State *L) {
  CallInfo *call = L->ci;
  Seen results[MOST_RESULTS];
  int count = call->callstatus & CIST_TRAN ? call->u2.transferinfo.ntransfer : 0;
  if (count > MOST_RESULTS) count = MOST_RESULTS;
  for (int i = 0; i < count; i++) results[i] = see(s2v(call->func.p + call->u2.transferinfo.ftransfer + i));
  tell(L, (Notice){.what = RETURNED, .running = {L, call}, .values = results, .count = count});
}

static void hook(lua_State *L, lua_Debug *event) {
  if (G(L)->meter.hook.depth == HOOK_OFF) {
    lua_sethook(L, NULL, 0, 0);
  } else if (!is_in_file(L->ci)) {
    /* It may have taken the place of a script's function, which has then ended too. */
    int ends_tail_call = event->event == LUA_HOOKRET && L->ci->callstatus & CIST_TAIL;
    if (ends_tail_call && engine_follows(L)) tell(L, (Notice){.what = SWITCHED, .running = nearest_in_file(L, L->ci)});
  } else if (event->event == LUA_HOOKLINE) {
    tell(L, (Notice){.what = LINE, .running = {L, L->ci}, .number = event->currentline});
  } else if (engine_follows(L) && event->event == LUA_HOOKRET) {
    tell_of_return(L);
  } else if (engine_follows(L)) {
    tell(L, (Notice){.what = CALLED, .running = {L, L->ci}});
  }
}

/* Each coroutine has a hook of its own. It gets it when it is resumed, and drops it once the host has stopped asking. */
void engine_resuming(lua_State *L, lua_State *from) {
  L->resumer = from;
  lua_sethook(L, hook, LUA_MASKLINE | LUA_MASKCALL | LUA_MASKRET, 0);
  if (engine_follows(L)) tell(L, (Notice){.what = SWITCHED, .running = nearest_in_file(L, L->ci)});
}

void engine_resumed(lua_State *L) {
  lua_State *from = L->resumer;
  L->resumer = NULL;
  if (engine_follows(L)) tell(L, (Notice){.what = SWITCHED, .running = nearest_in_file(from, from->ci)});
}

/* A table's entry is about to be set. With a function for `__newindex`, that function is what sets it, or not. */
void engine_storing(lua_State *L, const TValue *target, const TValue *key, const TValue *value, int is_raw) {
  Seen values[3] = {{IS_NIL, 0, NULL}, see(key), see(value)};
  lua_Integer whole;
  if (ttisfloat(key) && luaV_flttointeger(fltvalue(key), &whole, F2Ieq)) values[1] = (Seen){IS_INTEGER, l_castS2U(whole), NULL};
  for (int i = 0; i < LONGEST_NEWINDEX_CHAIN && ttistable(target) && !ttisnil(key); i++) {
    Table *table = hvalue(target);
    int is_direct = is_raw || table->metatable == NULL || !isempty(luaH_get(table, key));
    const TValue *handler = is_direct ? NULL : luaH_getshortstr(table->metatable, G(L)->tmname[TM_NEWINDEX]);
    if (handler == NULL || isempty(handler)) {
      values[0] = see(target);
      tell(L, (Notice){.what = STORING, .values = values, .count = 3});
      return;
    }
    target = handler;
  }
}

void engine_storingat(lua_State *L, const TValue *target, lua_Integer index, const TValue *value, int is_raw) {
  TValue key;
  setivalue(&key, index);
  engine_storing(L, target, &key, value, is_raw);
}

/* The running function is about to carry out this instruction. Any function may write in a script's tables. */
void engine_executing(lua_State *L, Instruction instruction) {
  const LClosure *closure = ci_func(L->ci);
  const TValue *constants = closure->p->k;
  Running running = {L, L->ci};
  OpCode operation = GET_OPCODE(instruction);
  int a = GETARG_A(instruction);
#define B getarg(instruction, POS_B, SIZE_B)
#define REGISTER(number) s2v(L->ci->func.p + 1 + (number))
#define STORED (TESTARG_k(instruction) ? constants + GETARG_C(instruction) : REGISTER(GETARG_C(instruction)))
  if (operation == OP_SETTABUP) {
    engine_storing(L, closure->upvals[a]->v.p, constants + B, STORED, 0);
  } else if (operation == OP_SETTABLE) {
    engine_storing(L, REGISTER(a), REGISTER(B), STORED, 0);
  } else if (operation == OP_SETFIELD) {
    engine_storing(L, REGISTER(a), constants + B, STORED, 0);
  } else if (operation == OP_SETI) {
    engine_storingat(L, REGISTER(a), B, STORED, 0);
  } else if (!is_in_file(L->ci)) {
    return;
  } else if (operation == OP_SETUPVAL) {
    const UpVal *variable = closure->upvals[B];
    Seen value = see(REGISTER(a));
    tell(L, (Notice){SHARING, running, upisopen(variable), variable, &value, 1});
  } else if ((operation == OP_RETURN || operation == OP_TAILCALL) && TESTARG_k(instruction)) {
    tell(L, (Notice){.what = CLOSING, .running = running});
  } else if (testAMode(operation) && operation != OP_VARARGPREP) {
    tell(L, (Notice){.what = ASSIGNING, .running = running, .number = a});
  }
}

/* What the host may ask while it is being told. */

void engine_findcaller(const Running *running, Running *caller) {
  *caller = nearest_in_file(running->thread, running->call->previous);
}

/* Without its `@`. */
const char *engine_fileof(const Running *running) {
  return getstr(ci_func(running->call)->p->source) + 1;
}

/* The first and last lines of its function, and the line that it has got to. */
void engine_linesof(const Running *running, int lines[3]) {
  const Proto *function = ci_func(running->call)->p;
  int position = pcRel(running->call->u.l.savedpc, function);
  lines[0] = function->linedefined;
  lines[1] = function->lastlinedefined;
  lines[2] = position < 0 ? function->linedefined : luaG_getfuncline(function, position);
}

/* Its upvalues, then the locals that are in scope. */
int engine_variablesof(const Running *running, Variable variables[MOST_VARIABLES]) {
  const LClosure *closure = ci_func(running->call);
  const Proto *function = closure->p;
  int position = pcRel(running->call->u.l.savedpc, function), count = 0, slot = 0;
  for (int i = 0; i < closure->nupvalues; i++) {
    const UpVal *variable = closure->upvals[i];
    variables[count++] = (Variable){getstr(function->upvalues[i].name), -1 - i, -1, variable, see(variable->v.p)};
  }
  Variable *locals = variables + count;
  StkId base = running->call->func.p + 1;
  for (int i = 0; i < function->sizelocvars && function->locvars[i].startpc <= position; i++) {
    if (position >= function->locvars[i].endpc) continue;
    locals[slot] = (Variable){getstr(function->locvars[i].varname), i, slot, NULL, see(s2v(base + slot))};
    slot++;
  }
  for (UpVal *open = running->thread->openupval; open != NULL && uplevel(open) >= base; open = open->u.open.next) {
    if (uplevel(open) < base + slot) locals[uplevel(open) - base].shared = open;
  }
  return count + slot;
}

/* Gives the entry at or after `*position`, and moves past it. Returns 0 at the end. */
int engine_nextentry(const Table *table, size_t *position, Seen entry[2]) {
  size_t array_size = luaH_realasize(table);
  while (*position < array_size + sizenode(table)) {
    size_t index = (*position)++;
    const Node *node = index < array_size ? NULL : gnode(table, index - array_size);
    const TValue *value = node == NULL ? &table->array[index] : gval(node);
    if (isempty(value)) continue;
    TValue key = {.value_.i = (lua_Integer)index + 1, .tt_ = LUA_VNUMINT};
    if (node != NULL) key = (TValue){keyval(node), keytt(node)};
    entry[0] = see(&key);
    entry[1] = see(value);
    return 1;
  }
  return 0;
}
