/* Any bytes are refused with a message, or are a snapshot that survives writing and reading. */
#include "tests/fuzz/fuzz.h"
#include "tests/io/memory_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    memory block = {(char *)bytes, (int64_t)size, 0};
    wsm5_error error = {""};
    dataset data, again;
    const wsm5_status status = snapshot_from_memory(&block, &data, &error);
    if (status != WSM5_OK) {
        EXPECT(status == WSM5_BAD_FILE && strstr(error.message, "memory") == error.message);
        return 0;
    }
    const snapshot_layout layout = snapshot_layout_for(&data, data.kind);
    memory written = snapshot_in_memory(&data, &layout);
    EXPECT(written.size <= block.size);
    EXPECT(snapshot_from_memory(&written, &again, &error) == WSM5_OK);
    EXPECT(again.kind == data.kind && same_arrays(&again.state, &data.state));
    free(written.bytes);
    dataset_free(&data);
    dataset_free(&again);
    return 0;
}
