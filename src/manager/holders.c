/* The optional record of where each link was attached. A link keeps its row's number and nothing
 * points at the link, so it stays free to move. */
#include "slots.h"

static void record(dp_holders *holders, dp_link_ *link, const char *site)
{
    uint16_t slot = (uint16_t)(link->slot - link->manager->table + 1);
    if (holders->rows.used == holders->rows.capacity)
        return;
    size_t row = dp_rows_take(&holders->rows, &holders->records->slot, sizeof(dp_holder_row_));
    holders->records[row - 1] = (dp_holder_row_){site, link->stamp, slot};
    link->marks |= (uint32_t)row << 16;
}

static void forget(dp_holders *holders, size_t row)
{
    dp_holder_row_ *held = &holders->records[row - 1];
    /* Only a copied link comes here twice, and it must not put the row on the free list twice. */
    if (!held->site)
        return;
    held->site = NULL;
    dp_rows_give(&holders->rows, row, &held->slot);
}

static void update(dp_holders *holders, size_t old_row, dp_link_ *link, const char *site)
{
    if (old_row > 0)
        forget(holders, old_row);
    if (site)
        record(holders, link, site);
}

dp_status dp_manager_track(dp_manager *manager, dp_holders *holders)
{
    dp_port_lock_state before = dp_port_lock();
    bool is_free = !manager->holders && !holders->update;
    if (is_free) {
        holders->update = update;
        manager->holders = holders;
    }
    dp_status status = manager->holders == holders ? DP_OK : DP_WRONG_OWNER;
    dp_port_unlock(before);
    return status;
}

static bool describe_holder(const dp_manager *manager, const dp_holder_row_ *held,
                            dp_holder *holder)
{
    if (!held->site || dp_slot_at(manager, held->slot)->stamp != held->stamp)
        return false;
    holder->site = held->site;
    dp_describe_slot(dp_slot_at(manager, held->slot), &holder->dataport);
    return true;
}

bool dp_manager_next_holder(dp_manager *manager, dp_holder *holder)
{
    bool found = false;
    bool at_end = false;
    while (!found && !at_end) {
        dp_port_lock_state before = dp_port_lock();
        const dp_holders *holders = manager->holders;
        at_end = !holders || holder->cursor_ >= holders->rows.peak;
        found = !at_end && describe_holder(manager, &holders->records[holder->cursor_++], holder);
        dp_port_unlock(before);
    }
    return found;
}

dp_usage dp_manager_holder_usage(const dp_manager *manager)
{
    return manager->holders ? dp_rows_usage(&manager->holders->rows) : (dp_usage){0};
}
