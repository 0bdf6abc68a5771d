/* Putting a load's definitions in place of the pack's live ones, at one moment. */
#ifndef DP_LIBRARY_PUBLISH_H
#define DP_LIBRARY_PUBLISH_H

#include "load.h"
#include "records.h"

DP_INLINE bool dp_is_new(const dp_draft *draft)
{
    return !draft->is_abstract && draft->data == draft->record->row.object;
}

DP_INLINE bool dp_is_dropped(const dp_load *load, const dp_row *old)
{
    return !dp_is_abstract(old) && !dp_records_keep(&load->records, old);
}

/* All or nothing. Sets *culprit if the failure is a draft's. */
dp_status dp_publish_drafts(const dp_load *load, dp_draft **culprit);

#endif
