/* A glTF 2.0 scene. An index may be absent or 0, and many arrays have a default of their own. */
#include "record.h"

typedef struct gltf_accessor {
    bool has_view;
    uint16_t view;
    uint32_t offset;
    uint16_t component;
    uint32_t count;
    float max[16], min[16];
    uint8_t max_count, min_count;
    uint8_t type;
} gltf_accessor;

typedef struct gltf_texture_use {
    uint16_t index;
    uint8_t coordinates;
} gltf_texture_use;

typedef struct gltf_surface {
    float colour[4];
    float metallic, roughness;
    gltf_texture_use colour_map, metal_map;
    unsigned has_colour_map : 1;
    unsigned has_metal_map : 1;
} gltf_surface;

typedef struct gltf_material {
    const char *name;
    gltf_surface surface;
    bool has_normal_map;
    gltf_texture_use normal_map;
} gltf_material;

typedef struct gltf_attribute {
    const char *key;
    uint16_t value;
} gltf_attribute;

typedef struct gltf_primitive {
    gltf_attribute attributes[8];
    uint8_t attribute_count;
    bool has_indices, has_material;
    uint16_t indices, material;
    uint8_t mode;
} gltf_primitive;

enum {
    NODE_HAS_MESH = 1,
    NODE_HAS_CAMERA = 2
};

typedef struct gltf_node {
    const char *name;
    uint8_t has;
    uint16_t mesh, camera;
    float rotation[4], scale[3];
} gltf_node;

typedef struct gltf_sampler {
    bool has_filter;
    uint16_t filter, wrap;
} gltf_sampler;

typedef struct gltf_index {
    bool is_given;
    uint16_t index;
} gltf_index;

typedef struct gltf_texture {
    gltf_index sampler, source;
} gltf_texture;

static const float opaque_white[4] = {1, 1, 1, 1}, no_rotation[4] = {0, 0, 0, 1};

// clang-format off
DP_ENUM_NAMES(gltf_shapes, DP_VALUE(1, "SCALAR"), DP_VALUE(2, "VEC2"), DP_VALUE(3, "VEC3"),
    DP_VALUE(4, "VEC4"), DP_VALUE(16, "MAT4"));

DP_STRUCT(gltf_accessor,
    DP_OPTIONAL(gltf_accessor, view, has_view, DP_KEY("bufferView")),
    DP_FIELD(gltf_accessor, offset, DP_KEY("byteOffset")),
    DP_FIELD(gltf_accessor, component, DP_KEY("componentType"), DP_REQUIRED),
    DP_FIELD(gltf_accessor, count, DP_REQUIRED),
    DP_LIST(gltf_accessor, max, max_count),
    DP_LIST(gltf_accessor, min, min_count),
    DP_FIELD(gltf_accessor, type, DP_CLOSED_ENUM(gltf_shapes), DP_REQUIRED));

DP_STRUCT(gltf_texture_use,
    DP_FIELD(gltf_texture_use, index, DP_REQUIRED),
    DP_FIELD(gltf_texture_use, coordinates, DP_KEY("texCoord")));

DP_STRUCT(gltf_surface,
    DP_ARRAY(gltf_surface, colour, DP_KEY("baseColorFactor"), DP_DEFAULT_FROM(opaque_white)),
    DP_FIELD(gltf_surface, metallic, DP_KEY("metallicFactor"), DP_DEFAULT(1)),
    DP_FIELD(gltf_surface, roughness, DP_KEY("roughnessFactor"), DP_DEFAULT(1)),
    DP_OPTIONAL_BIT(gltf_surface, colour_map, has_colour_map, DP_KEY("baseColorTexture"),
                    DP_AS(gltf_texture_use)),
    DP_OPTIONAL_BIT(gltf_surface, metal_map, has_metal_map, DP_KEY("metallicRoughnessTexture"),
                    DP_AS(gltf_texture_use)));

DP_STRUCT(gltf_material,
    DP_FIELD(gltf_material, name),
    DP_FIELD(gltf_material, surface, DP_KEY("pbrMetallicRoughness"), DP_AS(gltf_surface)),
    DP_OPTIONAL(gltf_material, normal_map, has_normal_map, DP_KEY("normalTexture"),
                DP_AS(gltf_texture_use)));

DP_STRUCT(gltf_primitive,
    DP_DICT(gltf_primitive, attributes, attribute_count, gltf_attribute),
    DP_OPTIONAL(gltf_primitive, indices, has_indices),
    DP_OPTIONAL(gltf_primitive, material, has_material),
    DP_FIELD(gltf_primitive, mode, DP_RANGE(0, 6), DP_DEFAULT(4)));

DP_STRUCT(gltf_node,
    DP_FIELD(gltf_node, name),
    DP_OPTIONAL_FLAG(gltf_node, mesh, has, NODE_HAS_MESH),
    DP_OPTIONAL_FLAG(gltf_node, camera, has, NODE_HAS_CAMERA),
    DP_ARRAY(gltf_node, rotation, DP_DEFAULT_FROM(no_rotation)),
    DP_ARRAY(gltf_node, scale, DP_DEFAULT(1)));

DP_STRUCT(gltf_sampler,
    DP_OPTIONAL(gltf_sampler, filter, has_filter, DP_KEY("magFilter")),
    DP_FIELD(gltf_sampler, wrap, DP_KEY("wrapS"), DP_DEFAULT(10497)));

DP_STRUCT(gltf_texture,
    DP_OPTIONAL(gltf_texture, sampler.index, sampler.is_given, DP_KEY("sampler")),
    DP_OPTIONAL(gltf_texture, source.index, source.is_given, DP_KEY("source")));

#define gltf_asset_FIELDS(F, T) F(T, dp_text, generator) F(T, dp_text, version)
RECORD(gltf_asset);
#define gltf_view_FIELDS(F, T) F(T, uint16_t, buffer) F(T, uint32_t, byteLength) \
    F(T, uint32_t, byteOffset) F(T, uint16_t, target)
RECORD(gltf_view);
#define gltf_buffer_FIELDS(F, T) F(T, uint32_t, byteLength) F(T, dp_text, uri)
RECORD(gltf_buffer);
#define gltf_image_FIELDS(F, T) F(T, dp_text, uri)
RECORD(gltf_image);
LIST_OF(gltf_primitives, gltf_primitive);
#define gltf_mesh_FIELDS(F, T) F(T, dp_text, name) F(T, gltf_primitives, primitives)
RECORD(gltf_mesh);
LIST_OF(gltf_indexes, uint16_t);
#define gltf_scene_FIELDS(F, T) F(T, gltf_indexes, nodes)
RECORD(gltf_scene);

LIST_OF(gltf_accessors, gltf_accessor);
LIST_OF(gltf_views, gltf_view);
LIST_OF(gltf_buffers, gltf_buffer);
LIST_OF(gltf_images, gltf_image);
LIST_OF(gltf_materials, gltf_material);
LIST_OF(gltf_meshes, gltf_mesh);
LIST_OF(gltf_nodes, gltf_node);
LIST_OF(gltf_samplers, gltf_sampler);
LIST_OF(gltf_scenes, gltf_scene);
LIST_OF(gltf_textures, gltf_texture);

#define gltf_FIELDS(F, T) F(T, gltf_accessors, accessors) F(T, gltf_asset, asset) \
    F(T, gltf_views, bufferViews) F(T, gltf_buffers, buffers) F(T, gltf_images, images) \
    F(T, gltf_materials, materials) F(T, gltf_meshes, meshes) F(T, gltf_nodes, nodes) \
    F(T, gltf_samplers, samplers) F(T, uint16_t, scene) F(T, gltf_scenes, scenes) \
    F(T, gltf_textures, textures)
RECORD(gltf);
// clang-format on
