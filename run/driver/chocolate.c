/* wsm5_driver_chocolate: the driver for the GPU. */
#include "run/driver/driver.h"

int main(int argc, char **argv)
{
    return driver_main(true, argc, argv);
}
