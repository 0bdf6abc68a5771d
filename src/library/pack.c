#include "pack.h"

int dp_name_order(const dp_full_name *name, const char *text)
{
    const uint8_t *other = (const uint8_t *)text;
    for (const dp_span *part = &name->prefix;; part = &name->rest) {
        for (size_t at = 0; at < part->length; at++, other++) {
            int order = (uint8_t)part->bytes[at] - *other;
            if (order != 0 || *other == 0)
                return order != 0 ? order : 1;
        }
        if (part == &name->rest)
            return -*other;
    }
}

const dp_listing *dp_find_listing(const dp_library *library, const dp_full_name *name,
                                  const dp_pack *skipped, dp_pack **owner)
{
    for (dp_pack *pack = library->first; pack; pack = pack->next) {
        const dp_listing *listing = pack != skipped ? pack->kind->find(pack, name) : NULL;
        if (listing) {
            *owner = pack;
            return listing;
        }
    }
    return NULL;
}

void dp_enlist_pack(dp_library *library, dp_pack *pack, const dp_pack_kind *kind)
{
    dp_pack **end = &library->first;
    while (*end)
        end = &(*end)->next;
    *end = pack;
    pack->next = NULL;
    pack->library = library;
    pack->kind = kind;
    pack->version++;
}

const char *dp_pack_name(const dp_pack *pack)
{
    const char *name = pack->baked ? pack->baked->name : pack->arena.name;
    return name ? name : "";
}

dp_status dp_check_unmounted(const dp_pack *pack, dp_error *error)
{
    if (pack->library)
        return DP_FAIL(error, DP_REFERENCED, "the pack \"%s\" is already mounted",
                       dp_pack_name(pack));
    return DP_OK;
}

dp_status dp_fail_name_taken(const dp_pack *owner, dp_error *error)
{
    return DP_FAIL(error, DP_NAME_CLASH, "the pack \"%s\" already has a definition of this name",
                   dp_pack_name(owner));
}

dp_status dp_check_name_free(const dp_library *library, const dp_pack *skipped, const char *name,
                             dp_error *error)
{
    dp_pack *owner;
    dp_full_name whole = dp_whole_name(name);
    return dp_find_listing(library, &whole, skipped, &owner) ? dp_fail_name_taken(owner, error)
                                                             : DP_OK;
}

dp_status dp_fail_to_publish(const dp_manager *manager, dp_status status, dp_error *error)
{
    if (status == DP_FULL)
        return DP_FAIL(error, status, "the manager is full: it holds %zu dataports",
                       (size_t)manager->slot_rows.capacity);
    return DP_FAIL(error, status, "the manager already has a dataport of this name and type");
}
