/* A Tiled map, as JSON and as TMX. Its layers are polymorphic, and their order matters. */
#include "record.h"

// clang-format off
#define map_object_FIELDS(F, T) F(T, uint32_t, id) F(T, uint32_t, gid) F(T, dp_text, name) \
    F(T, dp_text, type) F(T, double, x) F(T, double, y) F(T, double, width) F(T, double, height) \
    F(T, double, rotation) F(T, bool, visible)
RECORD(map_object);

#define any_layer_FIELDS(F, T) F(T, uint32_t, id) F(T, dp_text, name) F(T, double, opacity) \
    F(T, bool, visible) F(T, int32_t, x) F(T, int32_t, y) F(T, double, parallaxx) F(T, double, parallaxy)
RECORD(any_layer);

#define tile_image_FIELDS(F, T) F(T, uint32_t, id) F(T, dp_text, image) F(T, uint16_t, imagewidth) \
    F(T, uint16_t, imageheight)
RECORD(tile_image);
LIST_OF(tile_images, tile_image);

#define tileset_FIELDS(F, T) F(T, uint32_t, firstgid) F(T, dp_text, source) F(T, dp_text, name) \
    F(T, uint16_t, columns) F(T, uint16_t, margin) F(T, uint16_t, spacing) F(T, uint16_t, tilecount) \
    F(T, uint16_t, tilewidth) F(T, uint16_t, tileheight) F(T, tile_images, tiles)
RECORD(tileset);

#define map_header_FIELDS(F, T) F(T, dp_text, type) F(T, dp_text, version) F(T, dp_text, tiledversion) \
    F(T, dp_text, orientation) F(T, dp_text, renderorder) F(T, dp_text, backgroundcolor) \
    F(T, int8_t, compressionlevel) F(T, uint16_t, width) F(T, uint16_t, height) \
    F(T, uint16_t, tilewidth) F(T, uint16_t, tileheight) F(T, bool, infinite) \
    F(T, double, parallaxoriginx) F(T, double, parallaxoriginy) F(T, uint32_t, nextlayerid) \
    F(T, uint32_t, nextobjectid)
RECORD(map_header);
// clang-format on

typedef struct object_layer {
    any_layer base;
    const char *draworder;
    const map_object *objects;
    uint32_t count;
} object_layer;

typedef struct tile_data {
    char encoding[8];
    const uint32_t *cells;
    uint32_t count;
} tile_data;

typedef struct tile_layer {
    any_layer base;
    uint16_t width, height;
    tile_data data;
} tile_layer;

typedef struct tiled_map {
    map_header base;
    const tileset *tilesets;
    uint8_t tileset_count;
    DP_VARIANT(any_layer) layers[16];
    uint8_t layer_count;
} tiled_map;

// clang-format off
DP_DERIVED(object_layer, any_layer, base,
    DP_TYPE_NAME("objectgroup"),
    DP_FIELD(object_layer, draworder),
    DP_ARENA_LIST(object_layer, objects, count, DP_AS(map_object), DP_ALIASES("object")));

DP_STRUCT(tile_data,
    DP_FIELD(tile_data, encoding),
    DP_ARENA_LIST(tile_data, cells, count, DP_XML_TEXT));

DP_DERIVED(tile_layer, any_layer, base,
    DP_TYPE_NAME("layer"),
    DP_FIELD(tile_layer, width),
    DP_FIELD(tile_layer, height),
    DP_FIELD(tile_layer, data, DP_AS(tile_data)));

DP_FAMILY(layer_types, DP_ABSTRACT(any_layer), DP_MEMBER(object_layer), DP_MEMBER(tile_layer));

DP_DERIVED(tiled_map, map_header, base,
    DP_ARENA_LIST(tiled_map, tilesets, tileset_count, DP_AS(tileset), DP_ALIASES("tileset")),
    DP_LIST(tiled_map, layers, layer_count, DP_POLYMORPHIC(any_layer, layer_types), DP_TAG("type"),
            DP_ALIASES("objectgroup", "layer")));
// clang-format on
