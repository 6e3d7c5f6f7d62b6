/* The counters that the patch adds to a Lua state: of the work done, and of the objects made.
**
** A unit of work is a call, a turn of a loop, or about as much inside a library. The same program does the same work
** on every machine. The host grants some fuel, each unit takes one, and when none is left the host is polled: it
** looks at the clock, then grants more or has the script fail. */
#ifndef engine_meter_h
#define engine_meter_h

#include "llimits.h"
#include "lua.h"

/* What a script is doing when the host is polled. vm/meter.rs has the same three types. */
typedef enum { IN_CALL, IN_LOOP, IN_FOR, IN_PATTERN, IN_LIBRARY } Activity;

/* Where the innermost function written in Lua has got to. */
typedef struct {
  const char *source;
  int first_line; /* of that function */
  int last_line;
  int line;
  int in_kernel;
  Activity activity;
} Position;

/* How much of what scripts do the host wants to be told: see hook.c. */
typedef enum { HOOK_OFF, HOOK_LINES, HOOK_ALL } HookDepth;

struct Notice;

typedef struct {
  HookDepth depth;
  HookDepth (*notify)(void *listener, const struct Notice *notice);
  void *listener;
} Hook;

typedef struct {
  long long fuel;
  long long granted;       /* the work done is `granted - fuel` */
  lua_Unsigned serials[2]; /* the last number given to an object of the game, and to one of the kernel */
  unsigned int variables;  /* the last number given by `engine_variableid` */
  int loading_kernel;      /* what is compiled meanwhile is the kernel */
  int naming;              /* whether objects get births: see vm/births.rs */
  lua_State *running;      /* the coroutine that was resumed last and has not come back, or NULL */
  lua_Unsigned (*name)(lua_State *L, void *host, int tag); /* gives a birth, or 0 */
  int (*poll)(lua_State *L, void *host, const Position *position); /* true makes the script fail */
  void *host;
  size_t least_garbage; /* in bytes: the generational collector waits for this much, however small the heap */
  Hook hook;
} Meter;

/* What `collectgarbage()` counts for. Its real cost depends on the garbage, which differs between runs. */
#define COLLECTION_WORK 20000

/* How much the heap may grow before a minor collection, and before a major one, given what Lua would allow. */
#define engine_atleast(least, growth) ((growth) > (least) ? (growth) : (least))
#define engine_minorgrowth(g, growth) engine_atleast(cast(l_mem, (g)->meter.least_garbage), growth)
#define engine_majorgrowth(g, growth) engine_atleast(4 * (g)->meter.least_garbage, growth)

/* Counts work. The poll, if one is due, waits for a place where an error can be raised. */
#define engine_count(L, work) (G(L)->meter.fuel -= (long long)(work))

/* The same in such a place. */
#define engine_spend(L, activity, work) (l_unlikely(engine_count(L, work) < 0) ? engine_poll(L, activity) : (void)0)

/* Brings the next poll nearer and counts no work: for what may be slow, and usually is not. */
#define engine_hasten(L, fuel) (engine_count(L, fuel), G(L)->meter.granted -= (long long)(fuel))

/* A string is about to be read, maybe all of it. */
#define engine_reading(L, value) (ttislngstring(value) ? (void)engine_hasten(L, tsvalue(value)->u.lnglen >> 12) : (void)0)

#define engine_follows(L) l_unlikely(G(L)->meter.hook.depth == HOOK_ALL)

/* Set in the serial numbers that are births. */
#define BORN ((lua_Unsigned)1 << 63)

/* How many calls make a site. */
#define MOST_CALLS 16

typedef struct {
  const char *source;
  int line;
} CallLine;

static inline lua_Unsigned engine_mix(lua_Unsigned hash, lua_Unsigned value) {
  lua_Unsigned product = ((hash ^ value) + 1) * 0x9e3779b97f4a7c15;
  return product ^ product >> 29;
}

/* Room for "0x", 16 digits and the final zero. */
#define SERIALSIZE 19

struct GCObject;
struct Table;
struct TValue;

void engine_poll(lua_State *L, Activity activity);
void engine_pollvm(lua_State *L, Activity activity, const Instruction *pc);
lua_Unsigned engine_newserial(lua_State *L, int tag);
lua_Unsigned engine_identity(const struct GCObject *object);
const char *engine_showserial(lua_State *L, int index, char buffer[SERIALSIZE]);
void engine_resuming(lua_State *L, lua_State *from);
void engine_resumed(lua_State *L);
void engine_executing(lua_State *L, Instruction instruction);
void engine_storing(lua_State *L, const struct TValue *target, const struct TValue *key, const struct TValue *value, int is_raw);
void engine_storingat(lua_State *L, const struct TValue *target, lua_Integer index, const struct TValue *value, int is_raw);

/* For shortcuts.h. The last two are standard Lua's, which the patch makes public. */
void engine_presize(lua_State *L, struct Table *table, unsigned int array_size, unsigned int hash_size);
int luaB_yield(lua_State *L);
int luaB_ipairsaux(lua_State *L);

/* Writes as `%lld` does, with no final zero, and returns the length. It is several times faster than `snprintf`. */
static inline int engine_writeinteger(char *text, lua_Integer number) {
  lua_Unsigned rest = number < 0 ? 0u - (lua_Unsigned)number : (lua_Unsigned)number;
  int length = number < 0 ? 2 : 1;
  for (lua_Unsigned higher = rest; higher >= 10; higher /= 10) length++;
  for (int place = length - 1; place >= 0; place--, rest /= 10) text[place] = (char)('0' + rest % 10);
  if (number < 0) text[0] = '-';
  return length;
}

/* For the host. */
Meter *engine_meter(lua_State *L);
int engine_variableid(lua_State *L);
int engine_openheap(lua_State *L);
lua_Unsigned engine_hashcalls(lua_State *L); /* 0 when no script is running */
int engine_listcalls(lua_State *L, CallLine lines[MOST_CALLS]);
const struct TValue *engine_rawfield(lua_State *L, const struct Table *table, const char *name, size_t length);

#endif
