/* Every way to describe a type, checked against the descriptor that it builds. */
#include "test.h"
#include "type/type.h"

typedef struct {
    uint16_t mass;
} part;

typedef struct {
    char key[8];
    int32_t value;
} score;

typedef int16_t row[2];
typedef uint8_t percent;

typedef struct {
    const percent *items;
    size_t count;
} percents;

typedef struct ship {
    part base;
    uint64_t id;
    int64_t debt;
    int32_t reach;
    float fov;
    char label[16];
    const char *text;
    enum {
        CORVETTE,
        CRUISER
    } hull;
    uint8_t roles;
    uint32_t colour;
    uint16_t speed;
    const struct ship *wingman;
    DP_VARIANT(part) cargo;
    row matrix[3];
    const part *guns[4];
    uint8_t gun_count;
    const struct ship *escorts;
    uint16_t escort_count;
    score scores[2];
    int score_count;
    percents loads;
} ship;

typedef struct {
    _Alignas(64) char bytes[3];
} texture;

static void get_colour(const uint32_t *colour, char *text)
{
    memcpy(text, *colour ? "white" : "black", 6);
}

static bool set_colour(uint32_t *colour, const char *text)
{
    *colour = text[0] == 'w';
    return true;
}

static int32_t get_speed(const uint16_t *speed)
{
    return *speed * 10;
}

static bool set_speed(uint16_t *speed, int32_t shown)
{
    *speed = (uint16_t)(shown / 10);
    return true;
}

extern const dp_family parts;

// clang-format off
DP_TEXT_ACCESSOR(colour_name, uint32_t, 8, get_colour, set_colour);
DP_ACCESSOR(in_tens, uint16_t, int32_t, get_speed, set_speed);
DP_ENUM_NAMES(hulls, DP_VALUE(CORVETTE, "corvette"), DP_VALUE(CRUISER, "heavy cruiser"));
DP_OPAQUE(texture);
DP_ARRAY_TYPE(row, DP_DEFAULT(-2.5));
DP_VALUE_TYPE(percent, DP_RANGE(0, 100));
DP_ARENA_LIST_TYPE(percents, items, count, DP_AS(percent));
DP_STRUCT(part, DP_FIELD(part, mass));
DP_DERIVED(ship, part, base,
    DP_TYPE_NAME("star-ship"),
    DP_FIELD(ship, id, DP_RANGE(1, UINT64_MAX - 1), DP_KEY("serial"), DP_ALIASES("no"), DP_REQUIRED, DP_NOT_SAVED),
    DP_FIELD(ship, debt, DP_RANGE(INT64_MIN, INT64_MAX), DP_DEFAULT(INT64_MIN + 1)),
    DP_FIELD(ship, reach, DP_FIXED(16), DP_RANGE(-0.1, 2), DP_DOC("In metres")),
    DP_FIELD(ship, fov, DP_RANGE(-1e30, 1e30), DP_DEFAULT(0.1)),
    DP_FIELD(ship, label, DP_DEFAULT("none")),
    DP_FIELD(ship, text),
    DP_FIELD(ship, hull, DP_ENUM(hulls), DP_DEFAULT(CRUISER)),
    DP_FIELD(ship, roles, DP_FLAGS(hulls)),
    DP_FIELD(ship, colour, DP_THROUGH(colour_name), DP_DEFAULT("white")),
    DP_FIELD(ship, speed, DP_THROUGH(in_tens), DP_RANGE(0, 100000)),
    DP_FIELD(ship, wingman, DP_REFERENCE(ship)),
    DP_FIELD(ship, cargo, DP_POLYMORPHIC(part, parts), DP_TAG("type")),
    DP_ARRAY(ship, matrix, DP_AS(row)),
    DP_LIST(ship, guns, gun_count, DP_REFERENCE(part)),
    DP_ARENA_LIST(ship, escorts, escort_count, DP_AS(ship)),
    DP_DICT(ship, scores, score_count, score, DP_RANGE(0, 9)),
    DP_FIELD(ship, loads, DP_AS(percents)),
    DP_IGNORE("editor", "comment"));
DP_FAMILY(parts, DP_ABSTRACT(part), DP_MEMBER(ship));
// clang-format on

static const dp_field_ *field(const char *key)
{
    const dp_field_ *found = DP_TYPE(ship)->as.object.fields;
    while (!dp_span_is(dp_span_of(key), found->key))
        found++;
    return found;
}

static uint64_t number_at(const void *numbers, size_t index)
{
    return ((const uint64_t *)numbers)[index];
}

TEST(types_know_their_names_and_ancestry)
{
    assert_string_equal(dp_type_name(DP_TYPE(ship)), "star-ship");
    assert_string_equal(dp_type_name(field("reach")->type), "");
    assert_ptr_equal(dp_type_parent(DP_TYPE(ship)), DP_TYPE(part));
    assert_true(dp_type_is_a(DP_TYPE(ship), DP_TYPE(part)));
    assert_false(dp_type_is_a(DP_TYPE(part), DP_TYPE(ship)));
    assert_ptr_equal(dp_family_find(&parts, "star-ship"), DP_TYPE(ship));
    assert_null(dp_family_find(&parts, "ship"));
    assert_int_equal(dp_type_size(DP_TYPE(texture)), 64);
    assert_int_equal(dp_type_align(DP_TYPE(texture)), 64);
}

TEST(built_in_members_are_deduced)
{
    assert_ptr_equal(DP_TYPE(part)->as.object.fields[0].type, DP_TYPE(uint16_t));
    assert_ptr_equal(field("text")->type, DP_TYPE(dp_text));
    assert_true(field("label")->type->size == 16 && !dp_type_is_in_arena(field("label")->type));
    assert_int_equal(field("roles")->type->size, 1);
}

TEST(bounds_and_defaults_are_exact_in_the_fields_type)
{
    assert_int_equal(number_at(field("serial")->type->as.scalar.range, 1), UINT64_MAX - 1);
    assert_int_equal(number_at(field("debt")->type->as.scalar.initial, 0), INT64_MIN + 1);
    assert_int_equal(number_at(field("reach")->type->as.scalar.range, 0), -6554);
    assert_int_equal(number_at(field("reach")->type->as.scalar.range, 1), 131072);
    assert_int_equal(number_at(DP_TYPE(row)->item->as.scalar.initial, 0), -2);
    assert_memory_equal(field("fov")->type->as.scalar.initial, &(float){0.1f}, sizeof(float));
    assert_string_equal(field("label")->type->as.scalar.initial, "none");
}

TEST(options_reach_the_field)
{
    assert_int_equal(field("serial")->flags, DP_FIELD_REQUIRED_ | DP_FIELD_NOT_SAVED_);
    assert_int_equal(field("serial")->key_length, 6);
    assert_string_equal(field("serial")->notes->aliases[0], "no");
    assert_string_equal(field("cargo")->type->as.variant.tag, "type");
    assert_null(field("editor")->type);
}

TEST(collections_know_their_layout)
{
    const dp_type *guns = field("guns")->type;
    assert_true(guns->as.list.capacity == 4 && guns->detail == 1);
    assert_int_equal(guns->as.list.count_offset, offsetof(ship, gun_count));
    assert_int_equal(field("escorts")->type->as.list.capacity, 65535);
    assert_int_equal(field("matrix")->type->as.list.capacity, 3);
    assert_int_equal(field("scores")->type->item->as.object.fields[1].offset,
                     offsetof(score, value));
}

TEST(an_accessor_calls_the_typed_functions)
{
    const dp_type *speed = field("speed")->type;
    uint16_t stored = 0;
    assert_true(speed->as.accessor.set(&stored, &(int32_t){70}));
    assert_int_equal(stored, 7);
    assert_ptr_equal(speed->as.accessor.stored, DP_TYPE(uint16_t));
    assert_int_equal(number_at(speed->item->as.scalar.range, 1), 100000);
    char text[8];
    field("colour")->type->as.accessor.get(&(uint32_t){0}, text);
    assert_string_equal(text, "black");
}

RUN_TESTS(CASE(types_know_their_names_and_ancestry), CASE(built_in_members_are_deduced),
          CASE(bounds_and_defaults_are_exact_in_the_fields_type), CASE(options_reach_the_field),
          CASE(collections_know_their_layout), CASE(an_accessor_calls_the_typed_functions))
