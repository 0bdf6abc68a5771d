/* What holds for any text that is read into one value. */
#include <stdio.h>

#include "core/arena.h"
#include "harness.h"
#include "property/value.h"
#include "property/walk.h"
#include "type/defaults.h"

/* The sanitizer's cost for a block grows with its size, and few inputs need more. */
#define ARENA_SIZE (24 * 1024)

static const weapon weapons[2];
static const char *const weapon_names[] = {"laser", "mine"};

static const void *find_weapon(void *context, const char *name, const dp_type *type)
{
    (void)context;
    for (size_t at = 0; at < 2; at++)
        if (type == DP_TYPE(weapon) && strcmp(name, weapon_names[at]) == 0)
            return &weapons[at];
    return NULL;
}

static const char *name_weapon(void *context, const dp_type *type, const void *object)
{
    (void)context, (void)type;
    return weapon_names[(const weapon *)object - weapons];
}

dp_read_options fuzz_read_options(void)
{
    return (dp_read_options){.find = find_weapon};
}

static fuzz_value *new_value(size_t arena_size)
{
    fuzz_value *value = malloc(sizeof *value + arena_size);
    REQUIRE(value);
    value->arena = dp_arena_over("fuzz", value + 1, arena_size);
    dp_apply_defaults(DP_TYPE(world), &value->data);
    return value;
}

static dp_property all_of(fuzz_value *value)
{
    return DP_PROPERTY(world, &value->data);
}

fuzz_value *fuzz_value_new(bool is_furnished)
{
    static fuzz_value *furnished;
    if (!furnished) {
        furnished = new_value(ARENA_SIZE);
        dp_source source = dp_source_from_text("world", fuzz_world_text);
        dp_read_options options = fuzz_read_options();
        REQUIRE(dp_read(all_of(furnished), &source, &furnished->arena, &options, &fuzz_error) ==
                DP_OK);
    }
    fuzz_value *value = new_value(ARENA_SIZE);
    if (is_furnished)
        REQUIRE(dp_copy_value(DP_TYPE(world), &value->data, &furnished->data, &value->arena,
                              &fuzz_error) == DP_OK);
    return value;
}

void fuzz_value_free(fuzz_value *value)
{
    free(value);
}

fuzz_text fuzz_value_bytes(const fuzz_value *value)
{
    fuzz_text bytes = {0};
    fuzz_append(&bytes, (const char *)&value->data, sizeof value->data);
    fuzz_append(&bytes, value->arena.bytes, dp_arena_usage(&value->arena).used);
    return bytes;
}

void fuzz_require_unchanged(const fuzz_value *value, fuzz_text before)
{
    fuzz_text after = fuzz_value_bytes(value);
    REQUIRE(fuzz_same_text(&before, &after));
    free(after.bytes);
}

static bool are_equal(const fuzz_value *left, const fuzz_value *right)
{
    return dp_values_equal(DP_TYPE(world), &left->data, &right->data, DP_FIELD_NOT_SAVED_);
}

static void require_round_trip(const fuzz_value *value, bool is_xml)
{
    fuzz_text text = {0};
    dp_write_options writing = {.compact = value->arena.kept % 2, .name_of = name_weapon};
    dp_status status = (is_xml ? dp_write_xml_to : dp_write_json_to)(
        DP_PROPERTY(world, &value->data), fuzz_sink(&text), &writing, &fuzz_error);
    /* XML cannot carry every character. */
    REQUIRE(status == DP_OK || (is_xml && status == DP_BAD_VALUE));
    if (status == DP_OK) {
        fuzz_value *again = new_value(4 * value->arena.kept + ARENA_SIZE / 2);
        dp_source source = {.name = "written", .bytes = text.bytes, .size = text.length};
        dp_read_options reading = fuzz_read_options();
        reading.strict = true;
        status = dp_read(all_of(again), &source, &again->arena, &reading, &fuzz_error);
        if (status != DP_OK || !are_equal(value, again))
            fprintf(stderr, "written: %s\n", text.bytes);
        REQUIRE(status == DP_OK);
        REQUIRE(are_equal(value, again));
        fuzz_value_free(again);
    }
    free(text.bytes);
}

void fuzz_require_round_trips(const fuzz_value *value)
{
    require_round_trip(value, false);
    if (DP_CONFIG_XML)
        require_round_trip(value, true);
    fuzz_value *copy = new_value(2 * value->arena.kept + 64);
    REQUIRE(dp_copy_value(DP_TYPE(world), &copy->data, &value->data, &copy->arena, &fuzz_error) ==
            DP_OK);
    REQUIRE(are_equal(value, copy));
    fuzz_value_free(copy);
}

typedef struct attempt {
    fuzz_value *value;
    dp_status status;
    dp_error error;
} attempt;

/* `room` is how much of the arena is left for the call. */
static attempt try_reading(fuzz_reader *read, const dp_source *source, bool is_furnished,
                           const dp_read_options *options, size_t room)
{
    attempt made = {.value = fuzz_value_new(is_furnished)};
    dp_arena *arena = &made.value->arena;
    if (room < dp_arena_room(arena))
        arena->size = arena->kept + room;
    fuzz_text before = fuzz_value_bytes(made.value);
    made.status = read(all_of(made.value), source, arena, options, &made.error);
    if (made.status != DP_OK) {
        fuzz_error = made.error;
        fuzz_require_unchanged(made.value, before);
        REQUIRE(made.error.status == made.status && made.error.cause[0] != '\0');
        REQUIRE(made.status == DP_FULL || (made.error.line > 0 && made.error.column > 0));
    }
    /* What the arena held may be shared with other values. */
    REQUIRE(memcmp(arena->bytes, before.bytes + sizeof(world), before.length - sizeof(world)) == 0);
    REQUIRE(arena->staged == 0);
    free(before.bytes);
    return made;
}

/* An object may load at the depth limit, and the members that it was not given then lie past it.
 * The writer refuses such a value, and nothing can compare it. */
static bool is_too_deep(const fuzz_value *value)
{
    dp_walk walk;
    dp_walk_start(&walk, DP_TYPE(world), &value->data);
    while (dp_walk_next(&walk))
        continue;
    return walk.step == DP_STEP_TOO_DEEP;
}

static void require_same(const attempt *expected, attempt other)
{
    if (expected->status != DP_FULL && other.status != DP_FULL) {
        REQUIRE(fuzz_same_outcome(expected->status, &expected->error, other.status, &other.error));
        REQUIRE(are_equal(expected->value, other.value) || is_too_deep(expected->value));
    }
    fuzz_value_free(other.value);
}

void fuzz_check_reading(fuzz_reader *read, const uint8_t *bytes, size_t size)
{
    /* The length picks the settings, so that an input stays a plain file. */
    bool is_furnished = size % 2;
    dp_read_options options = fuzz_read_options();
    options.skip_unknown = size % 3 == 0;
    dp_source memory = {.name = "input", .bytes = bytes, .size = size};
    dp_source callback = fuzz_through_callback(&memory, size % 23 + 1);

    attempt first = try_reading(read, &memory, is_furnished, &options, SIZE_MAX);
    require_same(&first, try_reading(read, &callback, is_furnished, &options, SIZE_MAX));
    require_same(&first, try_reading(read, &memory, is_furnished, &options, size * 97 % 2500));

    options.strict = true;
    options.skip_unknown = false;
    attempt strict = try_reading(read, &memory, is_furnished, &options, SIZE_MAX);
    if (strict.status == DP_OK)
        require_same(&first, strict);
    else
        fuzz_value_free(strict.value);

    dp_status syntax = dp_read_syntax(&memory, &first.value->arena, NULL, &fuzz_error);
    if (first.status == DP_OK) {
        REQUIRE(syntax == DP_OK || syntax == DP_FULL);
        if (!is_too_deep(first.value))
            fuzz_require_round_trips(first.value);
    }
    fuzz_value_free(first.value);
}
