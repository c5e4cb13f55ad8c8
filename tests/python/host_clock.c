/* WRF's two functions, for tests/python/model.py, which sets their texts. */
#include <string.h>

#include "wsm5.h"

WSM5_API char host_date[32], host_grid[32];

static void give(const char *own, char *text, size_t length)
{
    memset(text, ' ', length);
    memcpy(text, own, strnlen(own, length));
}

WSM5_API void get_current_time_string_(char *text, size_t length)
{
    give(host_date, text, length);
}

WSM5_API void get_current_grid_name_(char *text, size_t length)
{
    give(host_grid, text, length);
}
