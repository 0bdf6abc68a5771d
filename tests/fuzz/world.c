#include "world.h"

extern const dp_family cargoes;

// clang-format off
DP_ARENA_LIST_TYPE(row, cells, count, DP_RANGE(-9, 999));

DP_STRUCT(note,
    DP_FIELD(note, id, DP_REQUIRED),
    DP_FIELD(note, body, DP_XML_TEXT, DP_DEFAULT("none")));

DP_DERIVED(crate, part, base,
    DP_FIELD(crate, inner, DP_POLYMORPHIC(part, cargoes)),
    DP_FIELD(crate, spare, DP_REFERENCE(weapon)));

DP_DERIVED(world, sample, base,
    DP_FIELD(world, tiny, DP_FIXED(7), DP_KEY("a b")),
    DP_FIELD(world, fov, DP_RANGE(30, 120)),
    DP_FIELD(world, serial, DP_NOT_EDITABLE),
    DP_FIELD(world, cache, DP_NOT_SAVED),
    DP_FIELD(world, gun, DP_REFERENCE(weapon)),
    DP_FIELD(world, cargo, DP_POLYMORPHIC(part, cargoes), DP_TAG("kind")),
    DP_LIST(world, hold, hold_count, DP_POLYMORPHIC(part, cargoes)),
    DP_DICT(world, markers, marker_count, marker, DP_AS(vec)),
    DP_ARENA_LIST(world, rows, row_count, DP_AS(row)),
    DP_ARENA_DICT(world, layers, layer_count, named_row, DP_AS(row)),
    DP_ARENA_LIST(world, notes, note_count, DP_AS(note), DP_XML_REPEATED),
    DP_ARENA_LIST(world, tags, tag_count),
    DP_ARRAY(world, ends, DP_AS(vec)),
    DP_IGNORE("editor"));

DP_FAMILY(cargoes, DP_ABSTRACT(part), DP_MEMBER(weapon), DP_MEMBER(ship), DP_MEMBER(crate));
DP_FAMILY(fuzz_definitions, DP_ABSTRACT(part), DP_POOLED(weapon, 16), DP_POOLED(ship, 16),
    DP_POOLED(crate, 8), DP_POOLED(world, 8), DP_MACHINES(8));

const char fuzz_world_text[] =
    "{\"text\":\"old\",\"label\":\"old\",\"small\":[1,2],\"reals\":[0.5],\"points\":[{\"x\":1}],"
    "\"scores\":{\"a\":1,\"idle 0.png\":2},\"children\":[{\"text\":\"young\",\"floats\":[3]}],"
    "\"gun\":\"laser\",\"cargo\":{\"kind\":\"crate\",\"inner\":{\"_type\":\"ship\",\"text\":\"in\"}},"
    "\"hold\":[{\"_type\":\"weapon\"}],\"markers\":{\"a\":{\"y\":2}},\"rows\":[[1],[]],"
    "\"layers\":{\"a\":[4,5]},\"notes\":[{\"id\":1}],\"tags\":[\"t\"]}";

const char fuzz_pack_text[] =
    "{\"laser\":{\"_type\":\"weapon\",\"damage\":5},"
    "\"hull\":{\"_type\":\"ship\",\"_abstract\":true,\"mass\":10,\"scores\":{\"a\":1},\"guns\":[\"laser\"]},"
    "\"dart\":{\"_extends\":\"hull\",\"text\":\"old\",\"wingman\":\"dart\"},"
    "\"twin\":{\"_extends\":\"dart\",\"pos\":{\"y\":5}},"
    "\"home\":{\"_type\":\"world\",\"gun\":\"laser\",\"cargo\":{\"kind\":\"crate\"},\"rows\":[[1]]},"
    "\"pilot\":{\"_type\":\"dp_machine\",\"initial\":\"a\",\"states\":[{\"name\":\"a\"},{\"name\":\"b\"}],"
    "\"transitions\":[{\"from\":\"a\",\"event\":\"hit\",\"to\":\"b\"}]}}";
// clang-format on
