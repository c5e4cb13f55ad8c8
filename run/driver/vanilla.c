/* wsm5_driver_vanilla: the driver for the CPU. */
#include "run/driver/driver.h"

int main(int argc, char **argv)
{
    return driver_main(false, argc, argv);
}
