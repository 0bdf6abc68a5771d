/* A Tiled map whose layers are in base64. Layers and custom properties are tagged unions. */
#include "record.h"

typedef enum custom_kind {
    CUSTOM_STRING,
    CUSTOM_BOOL,
    CUSTOM_INT,
    CUSTOM_FLOAT,
    CUSTOM_COLOUR,
    CUSTOM_FILE
} custom_kind;

typedef struct custom {
    const char *name;
    custom_kind type;
    union {
        const char *text;
        bool truth;
        int32_t whole;
        double real;
        char colour[sizeof "#aarrggbb"];
    };
} custom;

// clang-format off
DP_ENUM_NAMES(custom_kinds, DP_VALUE(CUSTOM_STRING, "string"), DP_VALUE(CUSTOM_BOOL, "bool"),
    DP_VALUE(CUSTOM_INT, "int"), DP_VALUE(CUSTOM_FLOAT, "float"), DP_VALUE(CUSTOM_COLOUR, "color"),
    DP_VALUE(CUSTOM_FILE, "file"));
DP_CASES(custom,
    DP_CASE(custom, CUSTOM_STRING, DP_FIELD(custom, text, DP_KEY("value"))),
    DP_CASE(custom, CUSTOM_BOOL, DP_FIELD(custom, truth, DP_KEY("value"))),
    DP_CASE(custom, CUSTOM_INT, DP_FIELD(custom, whole, DP_KEY("value"))),
    DP_CASE(custom, CUSTOM_FLOAT, DP_FIELD(custom, real, DP_KEY("value"))),
    DP_CASE(custom, CUSTOM_COLOUR, DP_FIELD(custom, colour, DP_KEY("value"))),
    DP_CASE(custom, CUSTOM_FILE, DP_FIELD(custom, text, DP_KEY("value"))));
DP_UNION(custom, DP_FIELD(custom, name), DP_UNION_TAG(custom, type, custom_kinds));
LIST_OF(customs, custom);

#define corner_FIELDS(F, T) F(T, double, x) F(T, double, y)
RECORD(corner);
LIST_OF(corners, corner);

#define caption_FIELDS(F, T) F(T, dp_text, color) F(T, dp_text, text) F(T, bool, wrap)
RECORD(caption);

#define level_object_FIELDS(F, T) F(T, uint32_t, id) F(T, uint32_t, gid) F(T, dp_text, name) \
    F(T, dp_text, type) F(T, double, x) F(T, double, y) F(T, double, width) F(T, double, height) \
    F(T, double, rotation) F(T, bool, visible) F(T, dp_text, template) F(T, caption, text) \
    F(T, corners, polygon) F(T, customs, properties)
RECORD(level_object);
// clang-format on

typedef enum layer_kind {
    LAYER_NONE,
    LAYER_TILES,
    LAYER_OBJECTS,
    LAYER_IMAGE
} layer_kind;

typedef struct level_layer {
    uint32_t id;
    const char *name;
    int32_t x, y;
    float opacity;
    bool visible;
    customs properties;
    layer_kind type;
    union {
        struct {
            uint16_t width, height;
            char encoding[8], compression[8];
            const uint32_t *data;
            uint32_t count;
        } tiles;
        struct {
            const char *draworder;
            const level_object *objects;
            uint32_t count;
        } group;
        struct {
            const char *image;
            int32_t offsetx, offsety;
        } picture;
    } as;
} level_layer;

// clang-format off
DP_ENUM_NAMES(layer_kinds, DP_VALUE(LAYER_NONE, ""), DP_VALUE(LAYER_TILES, "tilelayer"),
    DP_VALUE(LAYER_OBJECTS, "objectgroup"), DP_VALUE(LAYER_IMAGE, "imagelayer"));
DP_CASES(level_layer,
    DP_CASE(level_layer, LAYER_TILES,
        DP_FIELD_IN(level_layer, as.tiles, width),
        DP_FIELD_IN(level_layer, as.tiles, height),
        DP_FIELD_IN(level_layer, as.tiles, encoding),
        DP_FIELD_IN(level_layer, as.tiles, compression),
        DP_ARENA_LIST(level_layer, as.tiles.data, as.tiles.count, DP_KEY("data"), DP_BASE64)),
    DP_CASE(level_layer, LAYER_OBJECTS,
        DP_FIELD_IN(level_layer, as.group, draworder),
        DP_ARENA_LIST(level_layer, as.group.objects, as.group.count, DP_KEY("objects"),
                      DP_AS(level_object))),
    DP_CASE(level_layer, LAYER_IMAGE,
        DP_FIELD_IN(level_layer, as.picture, image),
        DP_FIELD_IN(level_layer, as.picture, offsetx),
        DP_FIELD_IN(level_layer, as.picture, offsety)));
DP_UNION(level_layer,
    DP_FIELD(level_layer, id),
    DP_FIELD(level_layer, name),
    DP_FIELD(level_layer, x),
    DP_FIELD(level_layer, y),
    DP_FIELD(level_layer, opacity),
    DP_FIELD(level_layer, visible),
    DP_FIELD(level_layer, properties, DP_AS(customs)),
    DP_UNION_TAG(level_layer, type, layer_kinds));
LIST_OF(level_layers, level_layer);

LIST_OF(level_integers, int32_t);
#define tile_frame_FIELDS(F, T) F(T, uint16_t, duration) F(T, uint32_t, tileid)
RECORD(tile_frame);
LIST_OF(tile_frames, tile_frame);

#define level_tile_FIELDS(F, T) F(T, uint32_t, id) F(T, level_layer, objectgroup) \
    F(T, customs, properties) F(T, level_integers, terrain) F(T, tile_frames, animation)
RECORD(level_tile);
LIST_OF(level_tiles, level_tile);

#define terrain_FIELDS(F, T) F(T, dp_text, name) F(T, customs, properties) F(T, int32_t, tile)
RECORD(terrain);
LIST_OF(terrains, terrain);

#define wang_colour_FIELDS(F, T) F(T, dp_text, color) F(T, dp_text, name) F(T, double, probability) \
    F(T, int32_t, tile)
RECORD(wang_colour);
LIST_OF(wang_colours, wang_colour);

#define wang_tile_FIELDS(F, T) F(T, bool, dflip) F(T, bool, hflip) F(T, bool, vflip) \
    F(T, uint32_t, tileid) F(T, level_integers, wangid)
RECORD(wang_tile);
LIST_OF(wang_tiles, wang_tile);

#define wang_set_FIELDS(F, T) F(T, dp_text, name) F(T, wang_colours, cornercolors) \
    F(T, wang_colours, edgecolors) F(T, customs, properties) F(T, int32_t, tile) \
    F(T, wang_tiles, wangtiles)
RECORD(wang_set);
LIST_OF(wang_sets, wang_set);

#define level_tileset_FIELDS(F, T) F(T, uint32_t, firstgid) F(T, dp_text, name) F(T, dp_text, image) \
    F(T, uint16_t, imagewidth) F(T, uint16_t, imageheight) F(T, uint16_t, columns) \
    F(T, uint16_t, margin) F(T, uint16_t, spacing) F(T, uint16_t, tilecount) \
    F(T, uint16_t, tilewidth) F(T, uint16_t, tileheight) F(T, terrains, terrains) \
    F(T, level_tiles, tiles) F(T, wang_sets, wangsets)
RECORD(level_tileset);
LIST_OF(level_tilesets, level_tileset);

typedef const char *editor_notes;
DP_VALUE_TYPE(editor_notes, DP_RAW);

#define tiled_level_FIELDS(F, T) F(T, dp_text, type) F(T, double, version) F(T, dp_text, tiledversion) \
    F(T, dp_text, orientation) F(T, dp_text, renderorder) F(T, dp_text, backgroundcolor) \
    F(T, int8_t, compressionlevel) F(T, uint16_t, width) F(T, uint16_t, height) \
    F(T, uint16_t, tilewidth) F(T, uint16_t, tileheight) F(T, bool, infinite) \
    F(T, uint32_t, nextlayerid) F(T, uint32_t, nextobjectid) F(T, editor_notes, editorsettings) \
    F(T, level_layers, layers) F(T, level_tilesets, tilesets)
RECORD(tiled_level);
// clang-format on
