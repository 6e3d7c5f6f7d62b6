/* The calls that lead to where a script has got to. vm/births.rs names objects and random numbers after them. */
#define LUA_CORE
#include "lprefix.h"

#include "ldebug.h"
#include "lopcodes.h"
#include "lstate.h"
#include "lstring.h"

/* Calls of any kind that are looked at, so that a deep recursion costs no more than a shallow one. */
#define MOST_LOOKED_AT (2 * MOST_CALLS)

/* Lists the calls made by scripts, innermost first. They end at the kernel, which is what runs a file. */
static int script_calls(lua_State *L, CallInfo *calls[MOST_CALLS]) {
  int count = 0;
  CallInfo *call = L->ci;
  for (int looked_at = 0; call != NULL && looked_at < MOST_LOOKED_AT && count < MOST_CALLS; looked_at++) {
    if (isLua(call) && !ci_func(call)->p->inkernel) {
      calls[count++] = call;
    } else if (isLua(call) && count > 0) {
      break;
    }
    call = call->previous;
  }
  return count;
}

#define position_of(call) pcRel((call)->u.l.savedpc, ci_func(call)->p)

lua_Unsigned engine_hashcalls(lua_State *L) {
  CallInfo *calls[MOST_CALLS];
  int count = script_calls(L, calls);
  lua_Unsigned hash = 0;
  for (int i = 0; i < count; i++) {
    const Proto *function = ci_func(calls[i])->p;
    TString *source = function->source;
    lua_Unsigned file = source->tt == LUA_VSHRSTR ? source->hash : luaS_hashlongstr(source);
    hash = engine_mix(hash, file << 32 | (unsigned)function->linedefined);
    hash = engine_mix(hash, (lua_Unsigned)function->sizecode << 32 | (unsigned)position_of(calls[i]));
  }
  return hash;
}

static int line_of(CallInfo *call) {
  const Proto *function = ci_func(call)->p;
  int position = position_of(call);
  if (position < 0) return function->linedefined;
  /* Lua makes a function at its `end`, a line that looks like too many others. */
  Instruction instruction = function->code[position];
  if (GET_OPCODE(instruction) == OP_CLOSURE) return function->p[GETARG_Bx(instruction)]->linedefined;
  return luaG_getfuncline(function, position);
}

int engine_listcalls(lua_State *L, CallLine lines[MOST_CALLS]) {
  CallInfo *calls[MOST_CALLS];
  int count = script_calls(L, calls);
  for (int i = 0; i < count; i++) lines[i] = (CallLine){getstr(ci_func(calls[i])->p->source), line_of(calls[i])};
  return count;
}
