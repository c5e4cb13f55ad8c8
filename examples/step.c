/* Rains out one cloudy column for ten minutes. Run it as `step`, or as `step cuda` for the GPU. */
#include <stdio.h>
#include <wsm5.h>

int main(int argc, char **argv)
{
    enum { NK = 4 }; /* lowest level first */
    float th[NK] = {295, 297, 299, 301}, pii[NK] = {0.992F, 0.975F, 0.959F, 0.942F};
    float p[NK] = {97200, 91500, 86400, 81100}, den[NK] = {1.14F, 1.08F, 1.03F, 0.98F};
    float q[NK] = {0.014F, 0.013F, 0.012F, 0.011F}, qc[NK] = {0, 0.001F, 0.002F, 0.002F};
    float qr[NK] = {0}, qi[NK] = {0}, qs[NK] = {0}, delz[NK] = {500, 500, 500, 500};
    float rain = 0, rainncv = 0, sr = 0;
    /* clang-format off */
    const wsm5_state state = {.size = sizeof state, .ni = 1, .nk = NK, .nj = 1,
                              .th = th, .q = q, .qc = qc, .qr = qr, .qi = qi, .qs = qs,
                              .den = den, .pii = pii, .p = p, .delz = delz,
                              .rain = &rain, .rainncv = &rainncv, .sr = &sr};
    /* clang-format on */

    wsm5_config config = WSM5_CONFIG_INIT;
    wsm5_context *context = NULL;
    wsm5_error error;
    int failed = wsm5_backend_from_name(argc > 1 ? argv[1] : "cpu", &config.backend, &error) ||
                 wsm5_create(&config, &context, &error) || wsm5_check(context, &state, 60, &error);
    for (int minute = 0; minute < 10 && !failed; minute++)
        failed = wsm5_step(context, &state, 60, &error);
    wsm5_destroy(context);

    if (failed)
        fprintf(stderr, "step: %s\n", error.message);
    else
        printf("%.4f mm of rain in ten minutes\n", rain);
    return failed;
}
