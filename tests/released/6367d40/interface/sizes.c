/* The sizes of the public structs, for the test of their Fortran mirrors. */
#include "wsm5.h"

static const size_t sizes_in_c[] = {sizeof(wsm5_config), sizeof(wsm5_state), sizeof(wsm5_info),
                                    sizeof(wsm5_constants), sizeof(wsm5_error)};

size_t size_in_c(int number)
{
    return sizes_in_c[number - 1];
}
