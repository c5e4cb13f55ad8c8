/* What a device is tried on before it may step. */
#pragma once

/* ROW(id, what it computes of x, y and a denormal d, the fault of a device that differs). */
#define FOR_EACH_PROBE(ROW)                                                                        \
    ROW(FUSED, lane_fma(x, y, -(x * y)), "its multiply-add is not fused")                          \
    ROW(APART, x *y - x, "its compiler fuses what must stay apart")                                \
    ROW(RECIPROCAL, lane_reciprocal(x), "its division is not exact")                               \
    ROW(ROOT, lane_sqrt(x), "its square root is not exact")                                        \
    ROW(TINY_RESULT, x *REAL_MIN *REAL(0.125), DENORMAL_FAULT "as products")                       \
    ROW(TINY_SUM, x *REAL_MIN - y * REAL_MIN, DENORMAL_FAULT "as sums")                            \
    ROW(TINY_FUSED, lane_fma(x, REAL_MIN, -y *REAL_MIN), DENORMAL_FAULT "in multiply-adds")        \
    ROW(TINY_OPERAND, d *REAL(1e20), DENORMAL_FAULT "as operands")                                 \
    ROW(TINY_COMPARED, where(above(d, 0), x), DENORMAL_FAULT "in comparisons")

#define AS_PROBE_ID(id, value, fault) PROBE_##id,
enum { FOR_EACH_PROBE(AS_PROBE_ID) PROBES };

/* A trial is its three inputs, and then its results. */
enum { PROBE_INPUTS = 3, TRIAL_REALS = PROBE_INPUTS + PROBES, TRIALS = 4096 };
