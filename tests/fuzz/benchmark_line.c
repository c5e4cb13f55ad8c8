/* Any standard input is refused with a message, or names the files of one step. */
#include <string.h>

#include "run/driver/parts.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    FILE *stream = fmemopen((void *)bytes, size, "r");
    if (!stream)
        return 0;
    benchmark_files files;
    wsm5_error error = {""};
    if (benchmark_read_line(stream, "snap_out", &files, &error) == WSM5_OK) {
        const char *number = files.output + strlen("snap_out_");
        EXPECT(strtol(number, NULL, 10) == files.step);
        EXPECT(strcmp(strrchr(files.input, '_') + 1, number) == 0);
    } else {
        EXPECT(strstr(error.message, "standard input"));
    }
    fclose(stream);
    return 0;
}
