/* The body of wsm5_driver_vanilla and wsm5_driver_chocolate. */
#ifndef WSM5_RUN_DRIVER_H
#define WSM5_RUN_DRIVER_H

#include <stdbool.h>

int driver_main(bool on_gpu, int argc, char **argv);

#endif
