/* Loads veekun_moves.csv from standard input into plain structs, and prints them as JSON. */
#include <dataport/dataport.h>
#include <stdio.h>

/* An empty cell is 0, which is no id and no power. */
typedef struct move {
    uint16_t id;
    const char *identifier;
    uint8_t generation_id;
    uint16_t type_id;
    uint8_t power;
    uint8_t pp;
    uint8_t accuracy;
    bool has_accuracy;
    int8_t priority;
    uint8_t target_id;
    uint8_t damage_class_id;
    uint16_t effect_id;
    uint8_t effect_chance;
    uint8_t contest_type_id;
    uint8_t contest_effect_id;
    uint8_t super_contest_effect_id;
} move;

typedef struct moves {
    const move *items;
    size_t count;
} moves;

// clang-format off
DP_STRUCT(move,
    DP_FIELD(move, id, DP_REQUIRED), DP_FIELD(move, identifier), DP_FIELD(move, generation_id),
    DP_FIELD(move, type_id), DP_FIELD(move, power), DP_FIELD(move, pp),
    DP_OPTIONAL(move, accuracy, has_accuracy), DP_FIELD(move, priority), DP_FIELD(move, target_id),
    DP_FIELD(move, damage_class_id), DP_FIELD(move, effect_id), DP_FIELD(move, effect_chance),
    DP_FIELD(move, contest_type_id), DP_FIELD(move, contest_effect_id),
    DP_FIELD(move, super_contest_effect_id));
DP_ARENA_LIST_TYPE(moves, items, count, DP_AS(move));
// clang-format on

static DP_ARENA(arena, 1 << 20);

static bool put(void *stream, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count;
}

int main(void)
{
    static char text[1 << 20];
    static const dp_format *const formats[] = {&dp_csv, NULL};
    dp_source file = {
        .name = "veekun_moves.csv", .bytes = text, .size = fread(text, 1, sizeof text, stdin)};
    moves all = {0};
    dp_error error;
    if (dp_read_as(formats, DP_PROPERTY(moves, &all), &file, &arena, NULL, &error) == DP_OK &&
        dp_write_json_to(DP_PROPERTY(moves, &all), (dp_sink){put, stdout}, NULL, &error) == DP_OK)
        return 0;
    dp_error_print(&error, (dp_sink){put, stderr});
    return 1;
}
