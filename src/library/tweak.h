/* What the console and the tool need of a library beyond its public calls. A tweak may write to
 * the struct of a definition that is not baked, but not to its arena lists, which others share. */
#ifndef DP_LIBRARY_TWEAK_H
#define DP_LIBRARY_TWEAK_H

#include <dataport/library.h>

#include "../core/arena.h"

/* Describes the library's definition at `object`. False if there is none. */
bool dp_definition_at(const dp_library *library, const void *object, dp_definition *found);

/* The `given` argument of DP_BAKED_ABSTRACT_V1 for an abstract definition. */
const char *dp_definition_given(const dp_definition *definition);

/* Describes the definition that it extends. False if none in its own pack. */
bool dp_definition_parent(const dp_definition *definition, dp_definition *parent);

/* What the pack was loaded with: "" and "_patch" by default. Good until it is next reloaded. */
const char *dp_pack_prefix(const dp_pack *pack);
const char *dp_pack_patch_key(const dp_pack *pack);

/* Changes at every mount, reload and unmount. */
DP_INLINE uint32_t dp_pack_version(const dp_pack *pack)
{
    return pack->version;
}

/* Sets *target to the definition that a reference to a `base` names. `holder` is the pack that
 * will keep the reference, whose prefix is tried first and which then needs the target's pack;
 * NULL if it is kept elsewhere. Fails with DP_NOT_FOUND, DP_WRONG_TYPE or DP_CYCLE, and a cause. */
dp_status dp_library_resolve(const dp_library *library, dp_pack *holder, dp_span name,
                             const dp_type *base, const void **target, dp_error *error);

/* False for one that dp_pack_add made. */
bool dp_definition_is_from_file(const dp_definition *definition);

#endif
