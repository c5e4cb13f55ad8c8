/* Plants faults in a snapshot:  alter_snapshot IN OUT [ACTION FIELD I K J VALUE]...
 * The actions are set, add, flip (the bit VALUE) and shuffle (the whole field, seeded by VALUE). */
#include "io/files.h"
#include "tests/check.h"

static field_id field_named(const char *name)
{
    field_id field = 0;
    while (field < FIELD_COUNT && strcmp(wsm5_fields[field].name, name) != 0)
        field++;
    REQUIRE(field < FIELD_COUNT, "no field %s", name);
    return field;
}

static void shuffle(void *array, wsm5_precision precision, int64_t length, uint64_t seed)
{
    for (int64_t n = length - 1; n > 0; n--) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        const int64_t other = (int64_t)((seed >> 33) % (uint64_t)(n + 1));
        const double value = real_at(array, precision, n);
        set_real_at(array, precision, n, real_at(array, precision, other));
        set_real_at(array, precision, other, value);
    }
}

static void alter(const wsm5_state *state, char **words)
{
    const char *action = words[0];
    const field_id field = field_named(words[1]);
    const int64_t i = strtol(words[2], NULL, 10) - 1, k = strtol(words[3], NULL, 10) - 1,
                  j = strtol(words[4], NULL, 10) - 1;
    const int64_t index = i + state->ni * (k + (wsm5_fields[field].has_levels ? state->nk : 1) * j);
    const double value = strtod(words[5], NULL);
    void *array = wsm5_field(state, field);
    REQUIRE(array && index < field_length(state, field), "no such cell of %s", words[1]);

    if (strcmp(action, "shuffle") == 0) {
        shuffle(array, state->precision, field_length(state, field), (uint64_t)value);
    } else if (strcmp(action, "flip") == 0) {
        unsigned char *bytes = (unsigned char *)array + index * real_size(state->precision);
        bytes[(int)value / 8] ^= 1u << ((int)value % 8);
    } else {
        const double base =
            strcmp(action, "add") == 0 ? real_at(array, state->precision, index) : 0;
        set_real_at(array, state->precision, index, base + value);
    }
}

int main(int argc, char **argv)
{
    dataset data;
    wsm5_error error;
    REQUIRE(argc >= 3 && (argc - 3) % 6 == 0, "wrong number of arguments");
    REQUIRE(dataset_read(argv[1], NULL, &data, &error) == WSM5_OK, "%s", error.message);
    for (int first = 3; first < argc; first += 6)
        alter(&data.state, argv + first);
    REQUIRE(dataset_write(&data, data.kind, argv[2], &error) == WSM5_OK, "%s", error.message);
    dataset_free(&data);
    return EXIT_SUCCESS;
}
