/* Putting a pack that is fully built in place of its live copy, if it has one. */
#include "load.h"

static bool is_new(const dp_draft *draft)
{
    return !draft->is_abstract && draft->body == draft->record->listing.object;
}

static bool is_dropped(const dp_load *load, const dp_listing *old)
{
    return !dp_is_abstract(old) && !dp_records_keep(&load->records, old);
}

/* Whether another dataport has this name and root type, and is not one that the reload drops. */
static bool is_taken(const dp_load *load, const dp_listing *listing)
{
    const dp_manager *manager = load->library->manager;
    size_t number;
    if (dp_find_slot(manager, dp_name_borrowed(listing->name), dp_type_root(listing->type),
                     &number) != DP_OK)
        return false;
    dp_full_name name = dp_whole_name(listing->name);
    const dp_record *old = dp_record_find(&load->pack->records, &name);
    return !old || old->listing.name != dp_slot_at(manager, number)->name;
}

/* Sets *culprit if the failure is a draft's. */
static dp_status check_manager(const dp_load *load, dp_draft **culprit)
{
    const dp_manager *manager = load->library->manager;
    size_t room = (size_t)manager->slot_rows.capacity - manager->slot_rows.used;
    for (const dp_record *old = load->pack->records.first; old; old = old->next) {
        if (is_dropped(load, &old->listing)) {
            DP_TRY(dp_check_detached(manager, &old->listing, load->error));
            room++;
        }
    }
    for (dp_draft *draft = load->drafts; draft; draft = draft->next) {
        if (is_new(draft) && (room-- == 0 || is_taken(load, &draft->record->listing))) {
            *culprit = draft;
            return dp_fail_to_publish(manager, room == SIZE_MAX ? DP_FULL : DP_NAME_CLASH,
                                      load->error);
        }
    }
    return DP_OK;
}

static void publish(const dp_load *load)
{
    dp_manager *manager = load->library->manager;
    for (const dp_record *old = load->pack->records.first; old; old = old->next)
        if (is_dropped(load, &old->listing))
            dp_unpin(manager, old->listing.object);
    for (const dp_draft *draft = load->drafts; draft; draft = draft->next) {
        const dp_listing *listing = &draft->record->listing;
        if (is_new(draft)) {
            (void)dp_pin(manager, listing->name, listing->type, listing->object);
        } else if (!draft->is_abstract) {
            dp_memcpy(dp_unconst(listing->object), draft->body, listing->type->size);
            dp_repin(manager, listing->name, listing->object);
        }
    }
}

static void hand_over(dp_load *load)
{
    dp_pack *pack = load->pack;
    for (const dp_record *old = pack->records.first; old; old = old->next)
        if (is_dropped(load, &old->listing))
            dp_release_listing(load->library, &old->listing);
    for (dp_draft *draft = load->drafts; draft; draft = draft->next) {
        if (!draft->is_abstract && !is_new(draft))
            dp_pool_give(draft->outline->member, draft->body);
        dp_record_append(&load->records, draft->record);
    }
    pack->records = load->records;
    pack->refers_out = load->refers_out;
    if (pack->library)
        pack->version++;
    else
        dp_enlist_pack(load->library, pack, &dp_loaded_kind);
}

void dp_commit_drafts(dp_load *load)
{
    dp_draft *culprit = NULL;
    dp_status status =
        load->pack->library ? dp_check_unneeded(load->pack, &load->records, load->error) : DP_OK;
    if (status == DP_OK) {
        dp_port_lock_state before = dp_port_lock();
        status = check_manager(load, &culprit);
        if (status == DP_OK)
            publish(load);
        dp_port_unlock(before);
    }
    if (status == DP_OK)
        hand_over(load);
    else if (culprit)
        dp_draft_report(load, culprit, status);
    else
        dp_load_report(load, status, NULL, 0, NULL);
}
