/* What the ways of binding a behaviour share. */
#ifndef DP_MACHINE_BEHAVIOUR_H
#define DP_MACHINE_BEHAVIOUR_H

#include "table.h"

/* The bytes that a compiled machine needs for links and event columns. */
DP_INLINE size_t dp_behaviour_own_size(const dp_behaviour *behaviour, const uint16_t *table)
{
    return table[DP_HEAD_ENTRIES] * sizeof(dp_entry_link_) +
           behaviour->event_count * sizeof(uint16_t);
}

/* Fills the behaviour's empty arena for the machine, with every entry point unbound. After a
 * failure, call dp_behaviour_forget. */
dp_status dp_behaviour_lay_out(dp_behaviour *behaviour, const dp_machine *machine, dp_error *error);

/* Whether `entry` may be the entry point at `index`, from 0, of that compiled machine. */
dp_status dp_behaviour_check(const dp_behaviour *behaviour, const uint16_t *table,
                             const dp_text *names, size_t index, const dp_entry *entry,
                             dp_error *error);

/* Attaches each entry point that the manager has and the behaviour lacks. It stops at one that does
 * not suit, which stays unbound. */
dp_status dp_behaviour_link_entries(dp_behaviour *behaviour, dp_error *error);

/* Detaches every link, and leaves the behaviour with no machine. */
void dp_behaviour_forget(dp_behaviour *behaviour);

#endif
