#include "base/error.h"
#include "compare/report/picture.h"

wsm5_status pictures_available(wsm5_error *error)
{
    return wsm5_fail(error, WSM5_UNAVAILABLE,
                     "a report needs libpng, which this build lacks; install libpng-dev and build "
                     "again");
}

wsm5_status write_picture_url(FILE *out, const picture *image, wsm5_error *error)
{
    (void)out;
    (void)image;
    return pictures_available(error);
}
