/* Snapshots in memory: kinds that look alike, rows, split records and every kind of damage. */
#include "tests/check.h"
#include "tests/io/memory_file.h"
#include "tests/io/samples.h"

static wsm5_error error;

static memory stored(const dataset *data)
{
    const snapshot_layout layout = snapshot_layout_for(data, data->kind);
    return snapshot_in_memory(data, &layout);
}

static void check_round_trip(dataset_kind kind, wsm5_precision precision, int64_t ni, int64_t nk)
{
    dataset data = numbered_dataset(kind, precision, ni, nk, 1), read;
    data.delt = 12.5;
    data.constants.rd = 290;
    data.bounds.memory.i_start = -4;
    memory block = stored(&data);
    REQUIRE(snapshot_from_memory(&block, &read, &error) == WSM5_OK, "%s", error.message);
    CHECK(read.kind == kind && same_arrays(&read.state, &data.state));
    CHECK(read.bounds.memory.i_start == -4);
    CHECK(kind != DATASET_INPUT || (read.delt == 12.5 && read.constants.rd == 290));
    CHECK(read.constants.dens == 100);
    free(block.bytes);
    dataset_free(&data);
    dataset_free(&read);
}

/* Arrays of 9, 18 or 36 cells are as long as the scalars in one precision or the other. */
static void test_kinds_that_look_alike(void)
{
    for (dataset_kind kind = DATASET_INPUT; kind <= DATASET_DIAGNOSTICS; kind++)
        for (wsm5_precision precision = WSM5_SINGLE; precision <= WSM5_DOUBLE; precision++)
            for (int64_t cells = 9; cells <= 36; cells *= 2) {
                check_round_trip(kind, precision, 1, cells);
                check_round_trip(kind, precision, cells, 1);
            }
}

static void test_rows(record_format format)
{
    enum { NI = 5, NK = 4, NJ = 6 };
    dataset data = numbered_dataset(DATASET_INPUT, WSM5_SINGLE, NI, NK, NJ);
    const snapshot_layout layout = snapshot_layout_in(format, &data, DATASET_INPUT);
    memory whole = snapshot_in_memory(&data, &layout);
    const byte_file file = memory_file(&whole);
    snapshot_layout found;
    REQUIRE(snapshot_read_layout(&file, whole.size, &found, &error) == WSM5_OK, "%s",
            error.message);

    /* Four writers, last rows first; the one with the frame has no rows. */
    static const int64_t first_rows[] = {3, 3, 1, 0}, row_counts[] = {3, 0, 2, 1};
    memory pieced = {calloc(whole.size, 1), whole.size, 0};
    const byte_file pieces = memory_file(&pieced);
    for (int n = 0; n < 4; n++) {
        dataset rows;
        whole.moved = 0;
        CHECK(snapshot_read_rows(&file, &found, first_rows[n], row_counts[n], WSM5_SINGLE, &rows,
                                 &error) == WSM5_OK);
        const wsm5_state expected = wsm5_tile_of(&data.state, 0, NI, first_rows[n], row_counts[n]);
        CHECK(same_arrays(&rows.state, &expected));
        CHECK(whole.moved < whole.size * (row_counts[n] + 1) / NJ);
        CHECK(snapshot_write_rows(&pieces, &layout, &rows.state, first_rows[n], row_counts[n] == 0,
                                  &error) == WSM5_OK);
        dataset_free(&rows);
    }
    CHECK(pieced.moved == whole.size && memcmp(pieced.bytes, whole.bytes, whole.size) == 0);

    dataset outside;
    CHECK(snapshot_read_rows(&file, &found, NJ - 1, 2, WSM5_SINGLE, &outside, &error) ==
          WSM5_BAD_ARGUMENT);
    free(pieced.bytes);
    free(whole.bytes);
    dataset_free(&data);
}

static void check_refused(memory block, const char *cause)
{
    dataset data;
    CHECK(snapshot_from_memory(&block, &data, &error) == WSM5_BAD_FILE);
    CHECK_CONTAINS(error.message, cause);
    dataset_free(&data);
}

static void test_every_cut(record_format format)
{
    dataset data = numbered_dataset(DATASET_INPUT, WSM5_SINGLE, 2, 3, 2);
    const snapshot_layout layout = snapshot_layout_in(format, &data, DATASET_INPUT);
    const memory whole = snapshot_in_memory(&data, &layout);
    for (int64_t size = 1; size < whole.size; size++)
        check_refused((memory){whole.bytes, size, 0}, "is cut off");
    check_refused((memory){whole.bytes, layout.offsets[FIELD_PII] + 9, 0}, "in pii");
    free(whole.bytes);
    dataset_free(&data);
}

static void set_bound(memory block, int index, uint32_t value)
{
    for (int n = 0; n < 4; n++)
        block.bytes[4 + 4 * index + n] = (char)(value >> (24 - 8 * n));
}

static void test_damage(void)
{
    enum { ITS = 12, ITE, JTS, JTE };
    dataset data = numbered_dataset(DATASET_INPUT, WSM5_SINGLE, 2, 3, 2);
    memory block = stored(&data);

    block.bytes = realloc(block.bytes, block.size + 3);
    REQUIRE(block.bytes, "out of memory");
    check_refused((memory){block.bytes, block.size + 3, 0}, "3 bytes after the last record");
    block.bytes[block.size - 1] ^= 1;
    check_refused(block, "the lengths before and after delz differ");
    set_bound(block, ITE, 100000000);
    check_refused(block, "th holds 48 bytes, but its header claims a grid of 100000000 x 2");
    set_bound(block, ITS, 0x80000000);
    set_bound(block, JTE, INT32_MAX);
    check_refused(block, "impossibly large grid");
    set_bound(block, JTE, 0);
    check_refused(block, "empty grid");
    memset(block.bytes, 'x', block.size);
    check_refused(block, "neither a snapshot nor a NetCDF file");
    free(block.bytes);
    dataset_free(&data);
}

int main(void)
{
    static const record_format formats[] = {
        {true, 4, INT32_MAX}, {false, 8, INT32_MAX}, {true, 4, 50}, {false, 4, 64}};
    test_kinds_that_look_alike();
    for (size_t n = 0; n < sizeof formats / sizeof *formats; n++) {
        test_rows(formats[n]);
        test_every_cut(formats[n]);
    }
    test_damage();
    return checks_done();
}
