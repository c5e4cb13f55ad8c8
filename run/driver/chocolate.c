/* wsm5_driver_chocolate: the driver for the GPU. */
#include "run/driver/driver.h"

int main(int argc, char **argv)
{
    const cli_program program = {
        .name = "wsm5_driver_chocolate",
        .purpose = "Steps the microphysics on a GPU, through CUDA or OpenCL.\n" AS_BENCHMARK
                   "snap_gpu_NNN.",
        .example = "wsm5_driver_chocolate data/wrfout_supercell.nc -o stepped.nc --steps 10\n"
                   "echo \"10 ./data/\" | wsm5_driver_chocolate"};
    return driver_main(program, WSM5_BACKEND_CUDA, argc, argv);
}
