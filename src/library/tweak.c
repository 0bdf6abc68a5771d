#include "records.h"

const char *dp_definition_given(const dp_definition *definition)
{
    return ((const dp_listing *)definition->cursor_)->given;
}

bool dp_definition_parent(const dp_definition *definition, dp_definition *parent)
{
    const dp_record *found =
        definition->is_baked ? NULL : ((const dp_record *)definition->cursor_)->parent;
    if (found)
        dp_describe_listing(definition->pack, &found->listing, parent);
    return found != NULL;
}

const char *dp_pack_prefix(const dp_pack *pack)
{
    return pack->records.prefix ? pack->records.prefix : "";
}

const char *dp_pack_patch_key(const dp_pack *pack)
{
    return pack->records.patch_key ? pack->records.patch_key : "_patch";
}

dp_status dp_library_resolve(const dp_library *library, dp_pack *holder, dp_span name,
                             const dp_type *base, const void **target, dp_error *error)
{
    dp_pack *owner = NULL;
    dp_full_name full = {dp_span_of(holder ? dp_pack_prefix(holder) : ""), name};
    const dp_listing *listing = dp_find_listing(library, &full, NULL, &owner);
    if (!listing && full.prefix.length > 0) {
        full.prefix.length = 0;
        listing = dp_find_listing(library, &full, NULL, &owner);
    }
    if (!listing)
        return DP_FAIL(error, DP_NOT_FOUND, "there is no definition named \"%.*s\"",
                       DP_SPAN_ARGS(name));
    DP_TRY(dp_check_target(listing, base, error));
    if (holder && !holder->baked && owner != holder) {
        dp_mark_dependents(library, holder);
        DP_TRY(dp_check_no_cycle(holder, owner, listing->name, error));
        holder->refers_out = true;
    }
    *target = listing->object;
    return DP_OK;
}

bool dp_definition_is_from_file(const dp_definition *definition)
{
    return definition->is_baked || !((const dp_record *)definition->cursor_)->is_added;
}
