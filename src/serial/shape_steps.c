#include "shape_steps.h"

const dp_reader_steps dp_shape_steps = {dp_frame_open,   dp_frame_close,   dp_list_add,
                                        dp_object_give,  dp_object_report, dp_read_reference,
                                        dp_read_mismatch};

dp_status dp_shape_take(dp_reader *reader, dp_slot *slot, unsigned token)
{
    for (const dp_type *last = NULL; slot->type && slot->type != last;) {
        last = slot->type;
        const dp_adapter *adapter = dp_adapter_of(last);
        if (adapter->take)
            DP_TRY(adapter->take(&dp_shape_steps, reader, slot, token));
    }
    return DP_OK;
}
