/* Machines in a pack's arena. A reload reuses that memory, so a behaviour runs from its own copy.
 * Baking leaves out `prepare_`, and so a baked machine runs from ROM. */
#include "table.h"

size_t dp_machine_copy_size(const dp_machine *machine)
{
    size_t size = machine->name_count_ * sizeof(dp_text) + machine->table_size_ * sizeof(uint16_t);
    for (size_t at = 0; at < machine->name_count_; at++)
        size += dp_strlen(machine->names_[at]) + 1;
    return size;
}

static dp_status copy_tables(dp_machine *machine, dp_arena *arena, dp_error *error)
{
    dp_text *names = dp_arena_keep(arena, dp_machine_copy_size(machine), _Alignof(dp_text));
    if (!names)
        return dp_arena_fail(arena, error);
    size_t table_bytes = machine->table_size_ * sizeof(uint16_t);
    char *table = (char *)(names + machine->name_count_);
    char *text = table + table_bytes;
    for (size_t at = 0; at < machine->name_count_; at++) {
        size_t size = dp_strlen(machine->names_[at]) + 1;
        names[at] = dp_memcpy(text, machine->names_[at], size);
        text += size;
    }
    machine->table_ = dp_memcpy(table, machine->table_, table_bytes);
    machine->names_ = names;
    return DP_OK;
}

dp_status dp_machine_finish_(void *definition, dp_arena *arena, dp_error *error)
{
    dp_machine *machine = definition;
    DP_TRY(dp_machine_compile_(machine, arena, error));
    machine->prepare_ = copy_tables;
    return DP_OK;
}
