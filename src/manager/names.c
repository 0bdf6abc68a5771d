/* The room for names that a manager copies. */
#include "table.h"

const char *dp_copy_name_(dp_manager *manager, const char *text, size_t length)
{
    dp_rows_ *rows = &manager->name_rows;
    if (length == 0) {
        size_t index = (size_t)((uintptr_t)text - (uintptr_t)manager->names) / DP_NAME_ROW_;
        if (index < rows->capacity)
            dp_rows_give(rows, index + 1, dp_unconst(text));
        return NULL;
    }
    if (rows->used == rows->capacity)
        return NULL;
    size_t number = dp_rows_take(rows, manager->names, DP_NAME_ROW_);
    return dp_memcpy((char *)manager->names + (number - 1) * DP_NAME_ROW_, text, length + 1);
}

const char *dp_copy_no_name_(dp_manager *manager, const char *text, size_t length)
{
    (void)manager;
    (void)text;
    (void)length;
    return NULL;
}
