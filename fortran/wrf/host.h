/* What the process keeps between a host's calls: its settings, and each thread's contexts. */
#pragma once

#include "fortran/wrf/settings.h"

/* The first call reads the environment. The first for a scheme tries its back end and names it. */
wsm5_status host_set_up(wsm5_scheme scheme, wsm5_error *error);

const host_settings *settings_of_host(void);

/* This thread's, on the chosen back end or else on the CPU. */
wsm5_status host_context(wsm5_scheme scheme, bool on_cpu, wsm5_context **context,
                         wsm5_error *error);
