/* Finds an instruction's operands with one shift and one mask, where lvm.c's own macros take two shifts.
** The patch makes lvm.c include this file just after those. */
#ifndef engine_operands_h
#define engine_operands_h

/* A register and a constant both take 1 << 4 bytes, as values.c checks. An operand has 8 bits. */
#define operand_in(values, i, position) ((void *)((char *)(values) + ((i) >> ((position) - 4) & 0xff0)))

#undef RA
#undef RB
#undef RC
#undef KB
#undef KC
#undef RKC
#define RA(i) ((StkId)operand_in(base, i, POS_A))
#define RB(i) ((StkId)operand_in(base, i, POS_B))
#define RC(i) ((StkId)operand_in(base, i, POS_C))
#define KB(i) ((TValue *)operand_in(k, i, POS_B))
#define KC(i) ((TValue *)operand_in(k, i, POS_C))
#define RKC(i) ((TValue *)operand_in(TESTARG_k(i) ? k : s2v(base), i, POS_C))

#endif
