#include "tweak.h"

#include "../type/type.h"

dp_tweak *dp_tweak_find(const dp_console *console, const void *object, const dp_type *type)
{
    for (dp_block *block = console->session->blocks; block; block = block->next)
        if (block->use == DP_BLOCK_TWEAK && block->owner == object && block->type == type)
            return dp_block_bytes(block);
    return NULL;
}

dp_tweak *dp_tweak_begin(dp_console *console, const dp_dataport *dataport, const dp_pack *pack)
{
    size_t size = pack ? dataport->type->size : 0;
    size_t mask = pack ? dp_type_align(dataport->type) - 1 : 0;
    dp_tweak *tweak = dp_block_take(console, sizeof *tweak + mask + size, _Alignof(dp_tweak));
    if (!tweak)
        return NULL;
    char *original = (char *)(tweak + 1) + ((0 - (uintptr_t)(tweak + 1)) & mask);
    dp_memcpy(original, dataport->object, size);
    *tweak = (dp_tweak){pack, pack ? dp_pack_version(pack) : 0, original};
    dp_block_assign(console, tweak, dataport, DP_BLOCK_TWEAK);
    return tweak;
}

static bool is_stale(const dp_session_ *session, dp_block *block)
{
    const dp_tweak *tweak = dp_block_bytes(block);
    const dp_library *library = session->options.library;
    dp_definition now;
    if (!tweak->pack)
        return dp_object_poll(session->manager, block->owner) == DP_NOT_FOUND;
    /* Until the pack is found to be mounted, its memory may be gone. */
    return library && (!dp_definition_at(library, block->owner, &now) || now.pack != tweak->pack ||
                       dp_pack_version(now.pack) != tweak->version);
}

void dp_tweak_forget_stale(dp_console *console)
{
    for (dp_block *block = console->session->blocks; block; block = block->next) {
        if (block->use != DP_BLOCK_TWEAK || !is_stale(console->session, block))
            continue;
        const dp_tweak *tweak = dp_block_bytes(block);
        /* A game's own object outlives its dataport, and may still use its strings and lists. */
        if (tweak->pack)
            dp_block_collect(console, block->owner, block->type, 0);
        dp_block_give(console, tweak);
    }
}
