/* wsm5_driver_vanilla: the driver for the CPU. */
#include "run/driver/driver.h"

int main(int argc, char **argv)
{
    const cli_program program = {
        .name = "wsm5_driver_vanilla",
        .purpose = "Steps the microphysics on the CPU.\n" AS_BENCHMARK "snap_out_NNN.",
        .example = "wsm5_driver_vanilla data/wrfout_supercell.nc -o stepped.nc --steps 10\n"
                   "echo \"10 ./data/\" | wsm5_driver_vanilla"};
    return driver_main(program, WSM5_BACKEND_CPU, argc, argv);
}
