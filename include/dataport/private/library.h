/* The layout of libraries and packs, and the calls behind their typed macros. */
#ifndef DATAPORT_PRIVATE_LIBRARY_H
#define DATAPORT_PRIVATE_LIBRARY_H

DP_BEGIN_C_

/* What every definition has, in ROM or in an arena. */
struct dp_baked_definition {
    const char *name;
    const dp_type *type;
    const void *object;
    const char *given; /* NULL unless it is abstract */
};

struct dp_baked_pack {
    const char *name;
    const dp_baked_definition *definitions;
    const uint16_t *by_name;
    size_t count;
};

struct dp_library {
    dp_manager *manager;
    const dp_family *family;
    dp_pack *first;
};

/* A loaded pack's definitions, by name and in file order. */
typedef struct dp_records_ {
    struct dp_record_ *root;
    struct dp_record_ *first;
    struct dp_record_ *last;
    const char *prefix; /* this and `patch_key` are NULL unless an option gave them */
    const char *patch_key;
} dp_records_;

struct dp_pack {
    dp_arena arena;
    size_t floor; /* the live copy lies from here to the arena's `kept` */
    size_t peak;
    dp_library *library; /* NULL unless mounted */
    dp_pack *next;
    const struct dp_pack_kind_ *kind;
    const dp_baked_pack *baked;
    dp_records_ records;
    uint32_t version;
    bool refers_out;   /* it may hold a reference into another pack */
    bool is_dependent; /* on the pack that is being changed; good only during that call */
};

// clang-format off
#define DP_PACK_OF_(arena) \
    {arena, 0, 0, NULL, NULL, NULL, NULL, {NULL, NULL, NULL, NULL, NULL}, 0, false, false}
// clang-format on

/* `pointer`, which compiles only if it is a `const T **`. */
#ifdef __cplusplus
#define DP_CONSTANT_OUTPUT_(T, pointer) static_cast<const T **>(pointer)
#else
#define DP_CONSTANT_OUTPUT_(T, pointer) _Generic((pointer), const T ** : (pointer))
#endif

dp_status dp_library_find_(const dp_library *library, const char *name, const dp_type *type,
                           void *pointer);

DP_END_C_

#endif
