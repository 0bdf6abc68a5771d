#include "kinds.h"

const shape targets[TARGET_COUNT + 2] = {{1}, {2}, {3}, {4}, {5}};
const char *const target_names[TARGET_COUNT + 2] = {"sun", "a <b> & \"c\"", "null", NULL,
                                                    "padded "};

const char *name_of_target(void *context, const dp_type *type, const void *object)
{
    (void)context;
    return type == DP_TYPE(shape) ? target_names[(const shape *)object - targets] : NULL;
}

static uint16_t get_inverted(const uint16_t *stored)
{
    return (uint16_t) ~*stored;
}

static bool set_inverted(uint16_t *stored, uint16_t shown)
{
    *stored = (uint16_t)~shown;
    return true;
}

extern const dp_family shapes;

// clang-format off
DP_ACCESSOR(inverse, uint16_t, uint16_t, get_inverted, set_inverted);
DP_ENUM_NAMES(moods, DP_VALUE(0, "calm"), DP_VALUE(1, "very <cross>"), DP_VALUE(-1, "Calm"),
    DP_VALUE(2, " padded"), DP_VALUE(4, ""));
DP_ENUM_NAMES(bits, DP_VALUE(0, "none"), DP_VALUE(3, "both"), DP_VALUE(1, "low bit"), DP_VALUE(4, "r&d"),
    DP_VALUE(8, "this, that"), DP_VALUE(16, "padded "), DP_VALUE(32, "a|b"));

DP_STRUCT(shape, DP_FIELD(shape, id));
DP_DERIVED(circle, shape, base, DP_FIELD(circle, radius));
DP_DERIVED(group, shape, base, DP_TYPE_NAME("shape group"), DP_FIELD(group, first, DP_POLYMORPHIC(shape, shapes)));
DP_FAMILY(shapes, DP_MEMBER(shape), DP_MEMBER(circle), DP_MEMBER(group));

DP_STRUCT(slot, DP_FIELD(slot, item, DP_KEY("Item")), DP_FIELD(slot, item_));
DP_STRUCT(chunk,
    DP_LIST(chunk, cells, cell_count, DP_XML_TEXT),
    DP_FIELD(chunk, encoding),
    DP_FIELD(chunk, options, DP_FLAGS(bits)));
DP_STRUCT(caption, DP_FIELD(caption, words, DP_XML_TEXT, DP_DEFAULT("unset")), DP_FIELD(caption, size));
DP_STRUCT(nothing, DP_FIELD(nothing, cache, DP_NOT_SAVED), DP_IGNORE("comment"));
DP_ARRAY_TYPE(pair);
DP_ARENA_LIST_TYPE(words, items, count);
DP_DICT_TYPE(tallies, entries, count, tally);
DP_STRUCT(tree, DP_ARENA_LIST(tree, branches, count, DP_AS(tree)));

DP_STRUCT(scalars,
    DP_FIELD(scalars, flag),
    DP_FIELD(scalars, i8, DP_KEY("8 bits")),
    DP_FIELD(scalars, u16, DP_KEY("_key")),
    DP_FIELD(scalars, i32, DP_KEY("gr\xc3\xb6\xc3\x9f" "e")),
    DP_FIELD(scalars, i64),
    DP_FIELD(scalars, u64),
    DP_FIELD(scalars, f32),
    DP_FIELD(scalars, f64),
    DP_FIELD(scalars, q8, DP_FIXED(8)),
    DP_FIELD(scalars, q40, DP_FIXED(40)),
    DP_FIELD(scalars, mood, DP_ENUM(moods)),
    DP_FIELD(scalars, options, DP_FLAGS(bits), DP_DEFAULT(4)),
    DP_FIELD(scalars, wide_options, DP_FLAGS(bits)),
    DP_FIELD(scalars, inverted, DP_THROUGH(inverse)),
    DP_FIELD(scalars, label, DP_DEFAULT("unset")),
    DP_FIELD(scalars, text),
    DP_FIELD(scalars, target, DP_REFERENCE(shape)));

DP_DERIVED(everything, scalars, base,
    DP_ARRAY(everything, grid, DP_AS(pair)),
    DP_LIST(everything, lines, line_count, DP_AS(words)),
    DP_LIST(everything, targets, target_count, DP_REFERENCE(shape)),
    DP_LIST(everything, shapes, shape_count, DP_POLYMORPHIC(shape, shapes)),
    DP_FIELD(everything, tagged, DP_POLYMORPHIC(shape, shapes), DP_TAG("$type")),
    DP_LIST(everything, repeated_shapes, repeated_shape_count, DP_POLYMORPHIC(shape, shapes), DP_TAG("kind"), DP_XML_REPEATED),
    DP_ARENA_LIST(everything, slots, slot_count, DP_AS(slot)),
    DP_LIST(everything, repeated, repeated_count, DP_KEY("a:b"), DP_XML_REPEATED),
    DP_LIST(everything, repeated_pairs, repeated_pair_count, DP_AS(pair), DP_XML_REPEATED),
    DP_LIST(everything, captions, caption_count, DP_AS(caption), DP_XML_WRAPPED),
    DP_LIST(everything, option_list, option_count, DP_FLAGS(bits)),
    DP_ARRAY(everything, switches),
    DP_ARENA_LIST(everything, reals, real_count),
    DP_LIST(everything, nothings, nothing_count, DP_AS(nothing)),
    DP_FIELD(everything, data, DP_AS(chunk)),
    DP_LIST(everything, tables, table_count, DP_AS(tallies)),
    DP_ARENA_DICT(everything, index, index_count, named_words, DP_AS(words)),
    DP_DICT(everything, subtitles, subtitle_count, named_caption, DP_AS(caption)));

DP_DERIVED(item, shape, base);
DP_FAMILY(goods, DP_MEMBER(item), DP_MEMBER(circle));
DP_STRUCT(gauge,
    DP_FIELD(gauge, level, DP_XML_TEXT),
    DP_FIELD(gauge, target, DP_REFERENCE(shape)),
    DP_FIELD(gauge, inverted, DP_THROUGH(inverse)),
    DP_FIELD(gauge, mood, DP_ENUM(moods), DP_KEY("item")));
DP_LIST_TYPE(slot_list, items, count, DP_AS(slot));
DP_STRUCT(oddities,
    DP_LIST(oddities, strings, counts[0], DP_XML_REPEATED),
    DP_LIST(oddities, targets, counts[1], DP_REFERENCE(shape), DP_XML_REPEATED),
    DP_LIST(oddities, options, counts[2], DP_FLAGS(bits), DP_XML_REPEATED),
    DP_LIST(oddities, moods, counts[3], DP_ENUM(moods), DP_XML_TEXT),
    DP_ARRAY(oddities, inverted, DP_THROUGH(inverse)),
    DP_LIST(oddities, wrapped, counts[4], DP_FIXED(12), DP_XML_WRAPPED),
    DP_ARRAY(oddities, captions, DP_AS(caption), DP_XML_REPEATED),
    DP_LIST(oddities, lines, counts[5], DP_AS(words), DP_XML_REPEATED),
    DP_LIST(oddities, tables, counts[6], DP_AS(tallies), DP_XML_REPEATED),
    DP_LIST(oddities, gauges, counts[7], DP_AS(gauge)),
    DP_DICT(oddities, scores, counts[8], tally, DP_XML_REPEATED, DP_KEY("item")),
    DP_DICT(oddities, racks, counts[9], named_slots, DP_AS(slot_list)),
    DP_DICT(oddities, shapes, counts[10], named_shape, DP_POLYMORPHIC(shape, shapes)),
    DP_LIST(oddities, circles, counts[11], DP_POLYMORPHIC(shape, shapes), DP_KEY("circle")),
    DP_LIST(oddities, loot, counts[12], DP_POLYMORPHIC(shape, goods)));
// clang-format on
