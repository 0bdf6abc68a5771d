#include "fixtures.h"

extern const dp_family figures;

// clang-format off
DP_ENUM_NAMES(moods, DP_VALUE(0, "calm"), DP_VALUE(1, "cross"), DP_VALUE(2, "cross "));
DP_STRUCT(spot, DP_FIELD(spot, x), DP_FIELD(spot, y));
DP_STRUCT(note, DP_FIELD(note, body, DP_XML_TEXT), DP_FIELD(note, id, DP_REQUIRED));
DP_STRUCT(figure, DP_FIELD(figure, size));
DP_DERIVED(frame, figure, base, DP_FIELD(frame, inner, DP_POLYMORPHIC(figure, figures)), DP_IGNORE("pad"));
DP_FAMILY(figures, DP_MEMBER(figure), DP_MEMBER(frame));
DP_STRUCT(level,
    DP_FIELD(level, on),
    DP_FIELD(level, u8, DP_RANGE(0, 200), DP_ALIASES("byte")),
    DP_FIELD(level, i64),
    DP_FIELD(level, real),
    DP_FIELD(level, mood, DP_ENUM(moods)),
    DP_FIELD(level, label),
    DP_FIELD(level, text),
    DP_FIELD(level, sixteen, DP_KEY("a-b.c:d_01234567")),
    DP_FIELD(level, seventeen, DP_KEY("a-b.c:d_012345678")),
    DP_FIELD(level, longest, DP_KEY("a_name_that_is_longer_than_the_margin_of_any_scan")),
    DP_FIELD(level, digit_first, DP_KEY("2d")),
    DP_FIELD(level, spaced, DP_KEY("a b")),
    DP_FIELD(level, after_spaced, DP_KEY("3d")),
    DP_FIELD(level, item),
    DP_FIELD(level, pos, DP_AS(spot)),
    DP_FIELD(level, caption, DP_AS(note)),
    DP_ARRAY(level, pair),
    DP_ARENA_LIST(level, cells, cell_count),
    DP_LIST(level, switches, switch_count),
    DP_ARENA_LIST(level, spots, spot_count, DP_AS(spot)),
    DP_ARENA_DICT(level, scores, score_count, tally),
    DP_DICT(level, marks, mark_count, landmark, DP_AS(spot)),
    DP_FIELD(level, shape, DP_POLYMORPHIC(figure, figures)),
    DP_ARENA_LIST(level, rooms, room_count, DP_AS(level)),
    DP_ARENA_LIST(level, floors, floor_count, DP_AS(level), DP_XML_WRAPPED));
// clang-format on
