#include "pack.h"

void dp_describe_listing(dp_pack *pack, const dp_listing *listing, dp_definition *definition)
{
    *definition = (dp_definition){.name = listing->name,
                                  .type = listing->type,
                                  .object = listing->object,
                                  .pack = pack,
                                  .is_abstract = dp_is_abstract(listing),
                                  .is_baked = pack->baked != NULL,
                                  .cursor_ = listing};
}

dp_status dp_library_find_any(const dp_library *library, const char *name, dp_definition *found)
{
    dp_pack *owner;
    dp_full_name whole = dp_whole_name(name ? name : "");
    const dp_listing *listing = dp_find_listing(library, &whole, NULL, &owner);
    if (!listing)
        return DP_NOT_FOUND;
    dp_describe_listing(owner, listing, found);
    return DP_OK;
}

dp_status dp_library_find_(const dp_library *library, const char *name, const dp_type *type,
                           void *pointer)
{
    dp_definition found;
    if (dp_library_find_any(library, name, &found) != DP_OK || found.is_abstract)
        return DP_NOT_FOUND;
    if (!dp_type_is_a(found.type, type))
        return DP_WRONG_TYPE;
    dp_memcpy(pointer, &found.object, sizeof found.object);
    return DP_OK;
}

bool dp_definition_at(const dp_library *library, const void *object, dp_definition *found)
{
    /* The name may be another library's, so it is used only while the lock keeps it alive. */
    dp_port_lock_state before = dp_port_lock();
    size_t number = dp_find_pinned(library->manager, object);
    bool is_named =
        number > 0 &&
        dp_library_find_any(library, dp_slot_at(library->manager, number)->name, found) == DP_OK;
    dp_port_unlock(before);
    return is_named && found->object == object;
}

const char *dp_library_name_of(const dp_library *library, const void *object)
{
    dp_definition found;
    return dp_definition_at(library, object, &found) ? found.name : NULL;
}

const void *dp_library_reference_find(void *library, const char *name, const dp_type *type)
{
    const void *object = NULL;
    (void)dp_library_find_(library, name, type, &object);
    return object;
}

const char *dp_library_reference_name(void *library, const dp_type *type, const void *object)
{
    (void)type;
    return dp_library_name_of(library, object);
}

dp_property dp_definition_property(const dp_definition *definition)
{
    return (dp_property){definition->type, dp_unconst(definition->object), true};
}

bool dp_pack_next(const dp_pack *pack, dp_definition *definition)
{
    const dp_listing *listing = dp_next_listing(pack, definition->cursor_);
    if (listing)
        dp_describe_listing(dp_unconst(pack), listing, definition);
    return listing != NULL;
}

bool dp_library_next(const dp_library *library, const dp_type *type, dp_definition *definition)
{
    const dp_listing *listing = definition->cursor_;
    for (dp_pack *pack = listing ? definition->pack : library->first; pack; pack = pack->next) {
        while ((listing = dp_next_listing(pack, listing))) {
            if (!dp_is_abstract(listing) && (!type || dp_type_is_a(listing->type, type))) {
                dp_describe_listing(pack, listing, definition);
                return true;
            }
        }
    }
    return false;
}

dp_pack *dp_library_next_pack(const dp_library *library, const dp_pack *pack)
{
    return pack ? pack->next : library->first;
}

dp_pack dp_pack_over(const char *name, void *bytes, size_t size)
{
    return (dp_pack){.arena = dp_arena_over(name, bytes, size)};
}

bool dp_pack_is_mounted(const dp_pack *pack)
{
    return pack->library != NULL;
}

dp_usage dp_pack_usage(const dp_pack *pack)
{
    size_t used = pack->arena.kept - pack->floor;
    return (dp_usage){used, used > pack->peak ? used : pack->peak, pack->arena.size};
}
