#pragma once

#include <stdint.h>

/* SplitMix64's step: each bit of the result depends on every bit of both. */
static inline uint64_t scramble(uint64_t state, uint64_t value)
{
    uint64_t bits = (state ^ value) + UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}
