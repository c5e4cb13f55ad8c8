/* A lane that carries a slope beside its value. The header that includes this one says what a value
 * and a slope are, and how slopes are summed.
 *
 * Values come from the plain lanes, and so keep their bits. Each operation states its partial
 * derivatives here, once. */
#pragma once

using on::inverse, on::spread;

struct LANE_ALIGNMENT lane {
    value v;
    slope d;
    lane() = default;
    MEMBER_FN lane(real constant) : v(spread(constant)), d() {}
    MEMBER_FN lane(value its_value, slope its_slope) : v(its_value), d(its_slope) {}
#if defined(WSM5_ADJOINT) && !defined(__CUDACC__)
    /* Without the padding, whose load would have to wait for the store of the note beside it. */
    MEMBER_FN lane &operator=(const lane &x)
    {
        return v = x.v, d.by = x.d.by, d.of = x.d.of, *this;
    }
    lane(const lane &) = default;
#endif
};
typedef lane uniform;

#if defined(__CUDACC__) && defined(WSM5_ADJOINT)
/* The scratch is in global memory, so a warp's lanes lie side by side. They share their note, and
 * each keeps one bit of its number, in place of the last of its factor. That halves the traffic. */
struct stored_lane {
    BY_PRECISION(unsigned long long, ulonglong2) own, of_other_threads[SHARERS - 1];
    stored_lane(const stored_lane &) = default;
    void operator=(const stored_lane &) = delete;

    MEMBER_FN void operator=(lane x)
    {
        const real_bits by = on::bits_of(x.d.by) >> 1 << 1 | (x.d.of / NOTE >> MINE & 1);
#if REAL_IS_DOUBLE
        own = {on::bits_of(x.v), by};
#else
        own = on::bits_of(x.v) | (unsigned long long)by << 32;
#endif
    }
    MEMBER_FN value v() const { return on::from_bits(BY_PRECISION((real_bits)own, own.x)); }
    MEMBER_FN operator lane() const
    {
        const real_bits by = BY_PRECISION((real_bits)(own >> 32), own.y);
        return {v(), {on::from_bits(by >> 1 << 1), __ballot_sync(~0U, by & 1) * NOTE}};
    }
};
LANE_FN value value_of(const stored_lane &x) { return x.v(); }

#undef will_read
template <class Stored> LANE_FN void will_read(const Stored &slots)
{
    enum { LINE = 128 };
    const char *const of_warp = (const char *)&slots - MINE * sizeof(stored_lane) / SHARERS;
    UNROLLED
    for (unsigned byte = 0; byte < sizeof slots; byte += SHARERS * LINE)
        if (byte + MINE * LINE < sizeof slots)
            plain::team_prefetch((const real *)(of_warp + byte + MINE * LINE));
}
#else
typedef lane stored_lane;
#endif

#undef as_lane
#undef as_real
#define as_lane(x) (x)
#define as_real(x) (x)

LANE_FN value value_of(lane x) { return x.v; }
LANE_FN value value_of(real x) { return spread(x); }

/* A value, and the terms of its slope. A real has none, and costs nothing. */
struct result {
    value v;
    sum_of_slopes d;
    MEMBER_FN explicit result(value its_value) : v(its_value) {}
    MEMBER_FN operator lane() const { return {v, d.sum}; }

    MEMBER_FN result &plus(lane a) { return d.plus(a.d), *this; }
    MEMBER_FN result &minus(lane a) { return d.minus(a.d), *this; }
    MEMBER_FN result &times(value by, lane a) { return d.times(by, a.d), *this; }
    MEMBER_FN result &only_where(mask kept, lane a) { return d.only_where(kept, a.d), *this; }
    MEMBER_FN result &plus(real) { return *this; }
    MEMBER_FN result &times(value, real) { return *this; }
    MEMBER_FN result &only_where(mask, real) { return *this; }
};

LANE_FN lane operator-(lane a) { return result(-a.v).minus(a); }
LANE_FN lane operator+(lane a, lane b) { return result(a.v + b.v).plus(a).plus(b); }
LANE_FN lane operator-(lane a, lane b) { return result(a.v - b.v).plus(a).minus(b); }
LANE_FN lane operator*(lane a, lane b) { return result(a.v * b.v).times(b.v, a).times(a.v, b); }
LANE_FN lane operator+(lane a, real b) { return {a.v + spread(b), a.d}; }
LANE_FN lane operator-(lane a, real b) { return {a.v - spread(b), a.d}; }
LANE_FN lane operator*(lane a, real b) { return result(a.v * spread(b)).times(spread(b), a); }
LANE_FN lane operator+(real a, lane b) { return b + a; }
LANE_FN lane operator-(real a, lane b) { return result(spread(a) - b.v).minus(b); }
LANE_FN lane operator*(real a, lane b) { return b * a; }
LANE_FN void operator+=(lane &a, lane b) { a = a + b; }
LANE_FN void operator-=(lane &a, lane b) { a = a - b; }
LANE_FN void operator*=(lane &a, lane b) { a = a * b; }

/* Each takes a real wherever it takes a lane. */
#define OF_TWO template <class A, class B> LANE_FN

template <class A, class B, class C> LANE_FN lane isa_fma(A a, B b, C c)
{
    const value x = value_of(a), y = value_of(b);
    return result(on::isa_fma(x, y, value_of(c))).plus(c).times(y, a).times(x, b);
}

OF_TWO mask isa_above(A a, B b) { return on::isa_above(value_of(a), value_of(b)); }
OF_TWO mask differs(A a, B b) { return on::differs(value_of(a), value_of(b)); }

/* A choice passes on the slope of what it chooses. At a tie that is the second. */
OF_TWO lane chosen(value v, mask first, A a, B b)
{
    return result(v).only_where(first, a).only_where(inverse(first), b);
}
OF_TWO lane isa_min(A a, B b)
{
    return chosen(on::isa_min(value_of(a), value_of(b)), below(a, b), a, b);
}
OF_TWO lane isa_max(A a, B b)
{
    return chosen(on::isa_max(value_of(a), value_of(b)), above(a, b), a, b);
}
OF_TWO lane isa_select(mask m, A a, B b)
{
    return chosen(on::isa_select(m, value_of(a), value_of(b)), m, a, b);
}
template <class A> LANE_FN lane isa_where(mask m, A a)
{
    return result(on::isa_where(m, value_of(a))).only_where(m, a);
}

LANE_FN lane lane_abs(lane x)
{
    return result(on::lane_abs(x.v)).times(on::isa_select(below(x, 0), spread(-1), spread(1)), x);
}

#undef saturated_fma
#undef saturated_product
#undef product_up_to_one
#define saturated_fma(a, b, c) lane_clamp(lane_fma(a, b, c), REAL(0), REAL(1))
#define saturated_product(a, b) lane_clamp((a) * (b), REAL(0), REAL(1))
#define product_up_to_one(a, b) lane_min((a) * (b), REAL(1))

#undef not_negative
#define not_negative(x) lane_max(x, REAL(0))

/* A change that is rounded away has a slope all the same. */
#undef unless_equal
LANE_FN lane unless_equal(lane x, lane old)
{
    return {on::isa_select(differs(x, old), x.v, old.v), x.d};
}
LANE_FN lane untouched(lane x) { return {on::untouched(x.v), x.d}; }

/* In two factors, since the square would overflow for a trace. */
LANE_FN lane lane_reciprocal(lane x)
{
    const value v = on::lane_reciprocal(x.v);
    return result(v).times(-v, result(v).times(v, x));
}

/* The slope of ln x. The physics takes logarithms of traces down to 0. */
LANE_FN value per_normal(value x)
{
    return on::isa_where(on::isa_above(x, spread(4 / STEEPEST)), on::lane_reciprocal(x));
}

/* These take the slope of the function that they stand for, not that of their polynomial. */
#define LN_2 (1 / LOG2_E)
LANE_FN lane as_exp2(value v, lane x, real factor = 1)
{
    return result(v).times(spread(REAL(LN_2) * factor) * v, x);
}
LANE_FN lane as_log2(value v, lane x)
{
    return result(v).times(spread(REAL(LOG2_E)) * per_normal(x.v), x);
}
LANE_FN lane as_power(value v, lane x, value exponent)
{
    return result(v).times(exponent * v * per_normal(x.v), x);
}

LANE_FN lane lane_exp2_times(real factor, lane x)
{
    return as_exp2(on::lane_exp2_times(factor, x.v), x, factor);
}
LANE_FN lane rough_exp2_times(real factor, lane x)
{
    return as_exp2(on::rough_exp2_times(factor, x.v), x, factor);
}
LANE_FN lane rough_exp2_times(uniform factor, lane x)
{
    return as_exp2(on::rough_exp2_times(on::real_in(factor.v), x.v), factor * x);
}
LANE_FN lane rough_exp2(lane x) { return as_exp2(on::rough_exp2(x.v), x); }
LANE_FN lane lane_log2(lane x) { return as_log2(on::lane_log2(x.v), x); }
LANE_FN lane short_log2(lane x) { return as_log2(on::short_log2(x.v), x); }
LANE_FN lane rough_log2(lane x) { return as_log2(on::rough_log2(x.v), x); }
LANE_FN lane lane_sqrt(lane x) { return as_power(on::lane_sqrt(x.v), x, spread(REAL(0.5))); }
LANE_FN lane sixth_root(lane x) { return as_power(on::sixth_root(x.v), x, spread(REAL(1.0 / 6))); }
LANE_FN lane rough_power(lane x, real exponent)
{
    return as_power(on::rough_power(x.v, exponent), x, spread(exponent));
}

LANE_FN lane rough_power(lane x, uniform exponent)
{
    const value v = on::rough_power(x.v, on::real_in(exponent.v));
    return result(v)
        .times(exponent.v * v * per_normal(x.v), x)
        .times(spread(REAL(LN_2)) * on::rough_log2(x.v) * v, exponent);
}

LANE_FN lane power_near_one(lane one_minus_x, double exponent)
{
    return as_power(on::power_near_one(one_minus_x.v, exponent), 1 - one_minus_x,
                    spread(REAL(exponent)));
}

LANE_FN lane log2_near_one(lane one_minus_x, lane per_x_minus_one)
{
    return result(on::log2_near_one(one_minus_x.v, per_x_minus_one.v))
        .times(spread(REAL(-LOG2_E)) * (per_x_minus_one.v + spread(1)), one_minus_x);
}

struct powers {
    lane x, x_to_b, x_to_mean;
};

LANE_FN powers powers_by_log4(lane log4, uniform b)
{
    const auto these = on::powers_by_log4(log4.v, on::real_in(b.v));
    const lane log_x = REAL(0.25) * log4, log_x_to_b = b * log_x;
    return {as_exp2(these.x, log_x), as_exp2(these.x_to_b, log_x_to_b),
            as_exp2(these.x_to_mean, log_x + log_x_to_b, REAL(0.5))};
}

/* These only decide what work is skipped, and have no slope. */
#undef bits_of_both
LANE_FN lane bits_of_both(lane a, lane b) { return {on::joined(a.v, b.v), slope()}; }
LANE_FN lane estimated_exp2(lane x) { return {on::estimated_exp2(x.v), slope()}; }
LANE_FN lane estimated_reciprocal(lane x) { return {on::estimated_reciprocal(x.v), slope()}; }
LANE_FN bool any_of(mask m) { return in_any_column(on::any_of(m)); }
LANE_FN bool any_bit_set(lane x) { return in_any_column(on::any_bit_set(x.v)); }
LANE_FN void team_raise_lane(lane *shared, lane x) { on::team_raise_lane(&shared->v, x.v); }

/* The step's own prefetches would not find the arrays. */
LANE_FN int team_prefetch_level(int) { return INT_MAX; }
LANE_FN void team_prefetch(const real *) {}

/* From here on the CPU's compiler may share code, or it would take four times as long. The tangent
 * would gain an eighth by that time, which only the usual kernels are worth. */
#if !defined(__CUDACC__) && (defined(WSM5_ADJOINT) || REAL_IS_DOUBLE || LANE_WIDTH == 1)
#undef LANE_FN
#define LANE_FN static inline
#endif
