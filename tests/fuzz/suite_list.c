/* Any text is refused with a message, or lists cases whose files exist. */
#include <string.h>
#include <unistd.h>

#include "run/suite/suite_list.h"
#include "tests/fuzz/fuzz.h"

static const char path[] = "fuzzed list";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Overwriting would make some file systems wait for the disk. */
    unlink(path);
    FILE *stream = fopen(path, "wb");
    EXPECT(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
    suite_list list;
    wsm5_error error = {""};
    if (suite_list_read(path, &list, &error) == WSM5_OK) {
        EXPECT(list.count > 0);
        for (int n = 0; n < list.count; n++)
            EXPECT(access(list.cases[n].input, F_OK) == 0 &&
                   access(list.cases[n].reference, F_OK) == 0);
    } else {
        EXPECT(strstr(error.message, path));
    }
    pool_free(&list.memory);
    return 0;
}
