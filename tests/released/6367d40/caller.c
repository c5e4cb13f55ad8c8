/* A program of this release, built with its header and with today's: caller BACKEND FILES. It steps
 * the stored inputs, and each member of the state must get the record that was stored for it. */
#include "tests/check.h"

enum { NI = 3, NK = 16, NJ = 2, COLUMNS = NI * NJ, CELLS = COLUMNS * NK, MOST_ARRAYS = 64 };

#define CALL(call) REQUIRE((call) == WSM5_OK, "%s: %s", #call, error.message)
#define SHOW(value) printf("%s %ld\n", #value, (long)(value))

/* The records in their stored order. Each list takes a macro for 3-D arrays, and one for 2-D. */
/* clang-format off */
#define UPDATED(X, G) X(th) X(q) X(qc) X(qr) X(qi) X(qs) G(rain) G(rainncv) G(sr) G(snow) G(snowncv)
#define AIR(X) X(den) X(pii) X(p) X(delz)
#define GRAUPEL(X, G) X(qg) G(graupel) G(graupelncv)
#define DIAGNOSTICS(X) X(refl_10cm) X(re_cloud) X(re_ice) X(re_snow)
#define RATES_OF_WSM5(X) X(psmlt) X(pimlt) X(pihmf) X(pihtf) X(psfrz) X(praut) X(pracw) X(prevp) \
    X(psacw) X(psacw_r) X(psaut) X(psaci) X(pidep) X(psdep) X(pigen) X(pcond) X(rain_fall) \
    X(snow_fall) X(ice_fall)
#define RATES_OF_WSM6(X) X(psmlt) X(pgmlt) X(pimlt) X(pihmf) X(pihtf) X(pgfrz) X(praut) X(pracw) \
    X(prevp) X(psacw) X(pgacw) X(paacw_r) X(psaut) X(psaci) X(pgaci) X(praci_s) X(praci_g) \
    X(piacr_s) X(piacr_g) X(psacr_s) X(psacr_g) X(pgacr) X(pracs) X(pgaut) X(pidep) X(psdep) \
    X(pgdep) X(pigen) X(pseml) X(pgeml) X(psevp) X(pgevp) X(pcond) X(rain_fall) X(snow_fall) \
    X(ice_fall) X(graupel_fall)
/* clang-format on */

#define READ_CELLS(member) state->member = next_record(file, CELLS);
#define READ_COLUMNS(member) state->member = next_record(file, COLUMNS);
#define GIVE(member) state.member = new_array();
#define EXPECT_CELLS(member) expect(file, #member, state->member, CELLS);
#define EXPECT_COLUMNS(member) expect(file, #member, state->member, COLUMNS);
#define SHOW_PLACE(member) SHOW(offsetof(wsm5_state, member));

static wsm5_error error;
static const char *folder;
static double arrays[2 * MOST_ARRAYS][CELLS];
static int arrays_used;

static double *new_array(void)
{
    REQUIRE(arrays_used < 2 * MOST_ARRAYS, "too many arrays");
    return memset(arrays[arrays_used++], 0, sizeof *arrays);
}

static FILE *open_behind_bounds(const char *kind, bool graupel)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s%s_double", folder, kind, graupel ? "_wsm6" : "");
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 4 + 18 * 4 + 4, SEEK_SET) == 0, "cannot open %s", path);
    return file;
}

static double *next_record(FILE *file, int count)
{
    unsigned char bytes[4 + 8 * CELLS + 4];
    REQUIRE(fread(bytes, 4 + 8 * (size_t)count + 4, 1, file) == 1, "a record is missing");
    double *values = new_array();
    for (int n = 0; n < count; n++) {
        uint64_t bits = 0;
        for (int byte = 0; byte < 8; byte++)
            bits = bits << 8 | bytes[4 + 8 * n + byte];
        memcpy(&values[n], &bits, sizeof bits);
    }
    return values;
}

static void expect(FILE *file, const char *name, const double *values, int count)
{
    const double *stored = next_record(file, count);
    double largest = 0, summed_error = 0;
    for (int n = 0; n < count; n++) {
        largest = fmax(largest, fabs(stored[n]));
        summed_error += fabs(values[n] - stored[n]);
    }
    CHECK_THAT(summed_error < 1e-10 * largest, "%s is off by %g of %g", name, summed_error,
               largest);
    printf("%s %a\n", name, summed_error);
}

/* Gives the time step. */
static double read_input(wsm5_context *context, wsm5_state *state, bool graupel)
{
    FILE *file = open_behind_bounds("input", graupel);
    const double *s = next_record(file, 18);
    const wsm5_constants constants = {s[1],  s[2],  s[3],  s[4],  s[5],  s[6],  s[7],  s[8],  s[9],
                                      s[10], s[11], s[12], s[13], s[14], s[15], s[16], s[17], 100};
    CALL(wsm5_set_constants(context, &constants, &error));
    UPDATED(READ_CELLS, READ_COLUMNS) AIR(READ_CELLS);
    if (graupel) {
        GRAUPEL(READ_CELLS, READ_COLUMNS);
    }
    fclose(file);
    return s[0];
}

static wsm5_state stepped(wsm5_context *context, bool graupel)
{
    arrays_used = 0;
    wsm5_state state = WSM5_STATE_INIT;
    state.precision = WSM5_DOUBLE, state.ni = NI, state.nk = NK, state.nj = NJ;
    const double dt = read_input(context, &state, graupel);
    DIAGNOSTICS(GIVE) GIVE(heating);
    if (graupel) {
        RATES_OF_WSM6(GIVE);
    } else {
        RATES_OF_WSM5(GIVE);
    }
    CALL(wsm5_check(context, &state, dt, &error));
    CALL(wsm5_step(context, &state, dt, &error));
    return state;
}

static void expect_stored(const wsm5_state *state, bool graupel)
{
    FILE *file = open_behind_bounds("output", graupel);
    UPDATED(EXPECT_CELLS, EXPECT_COLUMNS);
    if (graupel) {
        GRAUPEL(EXPECT_CELLS, EXPECT_COLUMNS);
    }
    fclose(file);
    file = open_behind_bounds("diagnostics", graupel);
    DIAGNOSTICS(EXPECT_CELLS);
    fclose(file);
    file = open_behind_bounds("rates", graupel);
    if (graupel) {
        RATES_OF_WSM6(EXPECT_CELLS);
    } else {
        RATES_OF_WSM5(EXPECT_CELLS);
    }
    CHECK(fgetc(file) == EOF);
    fclose(file);
}

static double summed_size(const double *values)
{
    double sum = 0;
    for (int n = 0; n < CELLS; n++)
        sum += fabs(values[n]);
    return sum;
}

static void check_scheme(wsm5_backend backend, wsm5_scheme scheme)
{
    const bool graupel = scheme == WSM5_SCHEME_WSM6;
    wsm5_config config = WSM5_CONFIG_INIT;
    config.scheme = scheme, config.backend = backend, config.threads = 1;
    wsm5_context *context = NULL;
    CALL(wsm5_create(&config, &context, &error));
    CALL(wsm5_pin(context, arrays, sizeof arrays, &error));

    CALL(wsm5_scale_process(context, "prevp", 0, &error));
    CALL(wsm5_set_parameter(context, "n0r", 4e6, &error));
    wsm5_state state = stepped(context, graupel);
    CHECK(summed_size(state.prevp) == 0);
    const double with_fewer_drops = summed_size(state.rain_fall);

    wsm5_clear_levers(context);
    state = stepped(context, graupel);
    expect_stored(&state, graupel);
    CHECK(summed_size(state.rain_fall) != with_fewer_drops && summed_size(state.heating) > 0);
    CALL(wsm5_unpin(context, arrays, &error));
    wsm5_destroy(context);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3, "give a back end and the folder of the files");
    folder = argv[2];
    wsm5_backend backend;
    CALL(wsm5_backend_from_name(argv[1], &backend, &error));
    if (backend == WSM5_BACKEND_CUDA)
        skip_without_gpu();
    check_scheme(backend, WSM5_SCHEME_WRF4);
    check_scheme(backend, WSM5_SCHEME_WSM6);

    wsm5_info info = WSM5_INFO_INIT;
    CHECK(wsm5_describe_device(WSM5_BACKEND_OPENCL, 999, &info, NULL) == WSM5_UNAVAILABLE);
    CHECK(strcmp(wsm5_scheme_name(WSM5_SCHEME_WSM6_HAIL), "wsm6-hail") == 0);
    CHECK(strcmp(wsm5_backend_name(WSM5_BACKEND_OPENCL), "opencl") == 0);
    /* No stored value would tell that one of these had moved. */
    SHOW_PLACE(psacw) SHOW_PLACE(pgacw) SHOW_PLACE(buffer) SHOW_PLACE(heating);
    return checks_failed || !checks_made;
}
