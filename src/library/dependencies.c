#include "records.h"

typedef struct search {
    const dp_library *library;
    const dp_pack *holder;
    const dp_pack *changing;
    const dp_records_ *staying;
    dp_error *error;
    bool refers_out;
} search;

static dp_status visit_pack(search *with, dp_reference_visitor *visit)
{
    for (const dp_record *record = with->holder->records.first; record; record = record->next) {
        const dp_listing *listing = &record->listing;
        dp_status status =
            dp_visit_references(listing->type, listing->object, visit, with, with->error);
        if (status != DP_OK)
            return dp_in_definition(with->error, listing->name, status);
    }
    return DP_OK;
}

static dp_status refuse_leaving(void *context, const dp_type *type, void *slot)
{
    (void)type;
    const search *with = context;
    dp_definition target;
    if (!dp_definition_at(with->library, dp_load_pointer(slot), &target) ||
        target.pack != with->changing ||
        (with->staying && dp_records_keep(with->staying, target.cursor_)))
        return DP_OK;
    return DP_FAIL(with->error, DP_REFERENCED,
                   "\"%s\" cannot be removed or retyped while the pack \"%s\" refers to it",
                   target.name, dp_pack_name(with->holder));
}

dp_status dp_check_holder(const dp_pack *holder, const dp_pack *leaving, dp_records_ *staying,
                          dp_error *error)
{
    search with = {holder->library, holder, leaving, staying, error, false};
    return visit_pack(&with, refuse_leaving);
}

static dp_status stop_at_dependency(void *context, const dp_type *type, void *slot)
{
    (void)type;
    const search *with = context;
    dp_definition target;
    bool is_needed = dp_definition_at(with->library, dp_load_pointer(slot), &target) &&
                     (target.pack == with->changing || target.pack->is_dependent);
    return is_needed ? DP_REFERENCED : DP_OK;
}

void dp_mark_dependents(const dp_library *library, const dp_pack *changing)
{
    for (dp_pack *pack = library->first; pack; pack = pack->next)
        pack->is_dependent = false;
    /* Packs mostly need earlier ones, so the first round usually finds them all. */
    for (bool found_more = changing->library != NULL; found_more;) {
        found_more = false;
        for (dp_pack *pack = library->first; pack; pack = pack->next) {
            search with = {.library = library, .holder = pack, .changing = changing};
            if (pack != changing && pack->refers_out && !pack->is_dependent &&
                visit_pack(&with, stop_at_dependency) != DP_OK)
                found_more = pack->is_dependent = true;
        }
    }
}

dp_status dp_check_no_cycle(const dp_pack *changing, const dp_pack *owner, const char *name,
                            dp_error *error)
{
    if (!owner->is_dependent)
        return DP_OK;
    return DP_FAIL(error, DP_CYCLE,
                   "\"%s\" is in the pack \"%s\", which needs \"%s\"; packs cannot need each other",
                   name, dp_pack_name(owner), dp_pack_name(changing));
}

static dp_status check_reference(void *context, const dp_type *type, void *slot)
{
    search *with = context;
    dp_definition target;
    if (!dp_definition_at(with->library, dp_load_pointer(slot), &target))
        return DP_FAIL(with->error, DP_NOT_FOUND, "it points at no definition in this library");
    with->refers_out |= target.pack != with->changing;
    DP_TRY(dp_check_target(target.cursor_, type->item, with->error));
    return dp_check_no_cycle(with->changing, target.pack, target.name, with->error);
}

dp_status dp_check_references(const dp_library *library, const dp_pack *changing,
                              const dp_listing *value, bool *refers_out, dp_error *error)
{
    search with = {.library = library, .changing = changing, .error = error};
    DP_TRY(dp_visit_references(value->type, value->object, check_reference, &with, error));
    *refers_out |= with.refers_out;
    return DP_OK;
}
