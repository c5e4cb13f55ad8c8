/* A driver's steps, taken by somebody's own port. */
#include "run/driver/parts.h"

#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/integers.h"
#include "compare/file_comparison.h"
#include "run/peer.h"

/* A port may take this long for a step, which is hundreds of times what WRF needs. */
enum { LEAST_SECONDS = 30, CELLS_PER_SECOND = 10000 };

/* A case that any port with the scheme can step. */
enum { PLAIN_COLUMNS = 4, PLAIN_LEVELS = 8, PLAIN_DT = 10 };

#define BLAME(...) wsm5_fail(error, PEER_AT_FAULT, "the peer " __VA_ARGS__)

typedef struct trial {
    peer port;
    wsm5_scheme scheme;
    wsm5_constants constants;
    wsm5_context *context;
    double seconds;                  /* of the latest call */
    guarded_state kept, other, ours; /* the result that counts, and two to hold against it */
} trial;

static volatile sig_atomic_t in_peer;

static void end_with(const char *message)
{
    const ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(EXIT_DIFFERENT);
}

static void on_alarm(int number)
{
    (void)number;
    end_with("the peer did not return in time, and was stopped\n");
}

/* Fortran's STOP exits with 0, which would pass for success. */
static void on_early_exit(void)
{
    if (in_peer)
        end_with("the peer ended the process, where it should return\n");
}

static wsm5_status check_writes(const guarded_state *stepped, wsm5_status answer, wsm5_error *error)
{
    bool is_past_the_end;
    const field_id overrun = guarded_overrun(stepped, &is_past_the_end);
    const field_id spoilt = guarded_changed(stepped, answer == WSM5_OK ? ROLE_READ : ALL_ROLES);
    if (overrun != FIELD_COUNT)
        return BLAME("wrote %s of %s", is_past_the_end ? "past the end" : "before the start",
                     wsm5_fields[overrun].name);
    if (spoilt != FIELD_COUNT && answer != WSM5_OK)
        return BLAME("returned an error after it had changed %s", wsm5_fields[spoilt].name);
    if (spoilt != FIELD_COUNT)
        return BLAME("wrote to %s, which a step may only read", wsm5_fields[spoilt].name);
    return answer;
}

/* Steps a copy. WSM5_UNAVAILABLE where the port declines. */
static wsm5_status call_port(trial *now, const wsm5_state *from, wsm5_constants constants,
                             double dt, guarded_state *stepped, wsm5_error *error)
{
    guarded_close(stepped);
    WSM5_TRY(guarded_open(from, stepped, error));
    const wsm5_state given = stepped->state;
    const wsm5_constants before = constants;
    alarm(LEAST_SECONDS + (unsigned)(field_length(from, FIELD_TH) / CELLS_PER_SECOND));
    in_peer = true;
    const double start = seconds_now();
    const wsm5_status answer = peer_step(&now->port, &given, &constants, now->scheme, dt, error);
    now->seconds = seconds_now() - start;
    in_peer = false;
    alarm(0);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is meant */
    if (memcmp(&constants, &before, sizeof before) != 0)
        return BLAME("wrote to the constants, which a step may only read");
    return check_writes(stepped, answer, error);
}

/* An error must not pass for a scheme or a precision that the port lacks. */
static wsm5_status check_refusal(trial *now, const wsm5_state *state, wsm5_error *error)
{
    wsm5_state plain = wsm5_tile_of(state, 0, smaller(state->ni, PLAIN_COLUMNS), 0, 1);
    plain.nk = smaller(state->nk, PLAIN_LEVELS);
    if (call_port(now, &plain, *wsm5_wrf_constants(), PLAIN_DT, &now->other, NULL) ==
        WSM5_UNAVAILABLE)
        return WSM5_UNAVAILABLE;
    return BLAME("returned an error for this case, though it takes a small one of the same scheme "
                 "and precision");
}

/* Leaves the cause empty where they agree. */
static wsm5_status find_difference(const guarded_state *one, const guarded_state *other,
                                   wsm5_tolerance tolerance, phrase *cause, wsm5_error *error)
{
    const file_request both = {
        .states = {&one->state, &other->state}, .tolerance = tolerance, .equal_nan = true};
    state_verdict found;
    const wsm5_status status = judge_states(both, wsm5_fields_with(ROLES_WRITTEN), &found, error);
    *cause = found.cause;
    return status == WSM5_BAD_ARGUMENT ? WSM5_OK : status; /* nothing but NaN */
}

static wsm5_status hold_against_ours(trial *now, const guarded_state *theirs, double dt,
                                     phrase *cause, wsm5_error *error)
{
    guarded_close(&now->ours);
    WSM5_TRY(guarded_open(&theirs->source, &now->ours, error));
    WSM5_TRY(wsm5_step(now->context, &now->ours.state, dt, error));
    return find_difference(theirs, &now->ours, TOLERANCE_SUBSTEPS, cause, error);
}

/* A model calls it again and again, with other tiles and time steps. Only a port that was right the
 * first time is held against ours, so that any other gets its result explained. */
static wsm5_status call_again(trial *now, const wsm5_state *state, double dt, wsm5_error *error)
{
    const wsm5_state part =
        wsm5_tile_of(state, 0, divide_up(state->ni, 2), 0, divide_up(state->nj, 2));
    const double shorter = fmin(dt / 2, 60);
    phrase at_first, cause = {""};
    WSM5_TRY(hold_against_ours(now, &now->kept, dt, &at_first, error));
    wsm5_status answer = call_port(now, &part, now->constants, shorter, &now->other, error);
    if (answer == WSM5_OK && !*at_first.text)
        answer = hold_against_ours(now, &now->other, shorter, &cause, error);
    if (answer != WSM5_OK && answer != WSM5_UNAVAILABLE)
        return answer;
    if (*cause.text)
        return BLAME(
            "is right on its first call, but not on a second with fewer columns and a step "
            "of %g s; does it keep something between calls? %s",
            shorter, cause.text);

    answer = call_port(now, state, now->constants, dt, &now->other, error);
    if (answer != WSM5_OK)
        return answer == WSM5_UNAVAILABLE ? BLAME("returned an error when it was called again")
                                          : answer;
    WSM5_TRY(find_difference(&now->other, &now->kept,
                             state->precision == WSM5_DOUBLE ? TOLERANCE_DOUBLE : TOLERANCE_SINGLE,
                             &cause, error));
    if (*cause.text)
        return BLAME("gives another result when it is called again; does it keep something between "
                     "calls? %s",
                     cause.text);
    return WSM5_OK;
}

static wsm5_status take_steps(trial *now, const dataset *data, int64_t steps, double *seconds,
                              wsm5_error *error)
{
    for (int64_t step = 0; step < steps; step++) {
        const wsm5_status answer =
            call_port(now, &data->state, now->constants, data->delt, &now->kept, error);
        *seconds += now->seconds;
        if (answer == WSM5_UNAVAILABLE && step > 0)
            return BLAME("returned an error in step %d", (int)step + 1);
        WSM5_TRY(answer == WSM5_UNAVAILABLE ? check_refusal(now, &data->state, error) : answer);
        if (step == 0)
            WSM5_TRY(call_again(now, &data->state, data->delt, error));
        guarded_keep(&now->kept);
    }
    return WSM5_OK;
}

wsm5_status peer_take_steps(const driver_request *request, wsm5_context *context, dataset *data,
                            double *seconds, wsm5_error *error)
{
    trial now = {.scheme = (wsm5_scheme)request->input.scheme, data->constants, context};
    WSM5_TRY(peer_load(request->peer, &now.port, error));
    if (atexit(on_early_exit) != 0 || signal(SIGALRM, on_alarm) == SIG_ERR)
        return wsm5_fail(error, WSM5_OUT_OF_MEMORY, "cannot watch over the peer");
    const wsm5_status status = take_steps(&now, data, request->steps, seconds, error);
    guarded_close(&now.kept);
    guarded_close(&now.other);
    guarded_close(&now.ours);
    return status;
}
