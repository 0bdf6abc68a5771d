/* Checked stores of strings, and through accessors. */
#include "../core/utf8.h"
#include "collection.h"
#include "describe.h"

void *dp_keep_or_fail(dp_arena *arena, size_t size, size_t align, dp_error *error)
{
    if (!arena) {
        (void)DP_FAIL(error, DP_FULL, "this value needs an arena, and none was given");
        return NULL;
    }
    void *kept = dp_arena_keep(arena, size, align);
    if (!kept)
        (void)dp_arena_fail(arena, error);
    return kept;
}

static dp_status fail_too_long(const dp_type *type, dp_span text, dp_error *error)
{
    return DP_FAIL(error, DP_TOO_LONG, "the text has %zu bytes, and at most %zu fit", text.length,
                   (size_t)type->size - 1);
}

dp_status dp_store_clean_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                                dp_error *error)
{
    char *copy = data;
    size_t size = type->size;
    if (dp_type_is_in_arena(type)) {
        if (text.length == 0) {
            dp_put_pointer(data, "");
            return DP_OK;
        }
        size = text.length + 1;
        copy = dp_keep_or_fail(arena, size, 1, error);
        if (!copy)
            return DP_FULL;
        dp_put_pointer(data, copy);
    } else if (text.length >= size) {
        return fail_too_long(type, text, error);
    }
    if (text.length > 0)
        dp_memmove(copy, text.bytes, text.length);
    dp_memset(copy + text.length, 0, size - text.length);
    return DP_OK;
}

dp_status dp_check_string(const dp_type *type, dp_span text, dp_error *error)
{
    for (size_t at = 0, width; at < text.length; at += width) {
        uint8_t byte = (uint8_t)text.bytes[at];
        if (byte == 0)
            return DP_FAIL(error, DP_BAD_VALUE, "a string cannot hold a NUL");
        width = byte < 0x80 ? 1 : dp_utf8_width(text.bytes + at, text.length - at);
        if (width == 0)
            return DP_FAIL(error, DP_BAD_ENCODING, "the text is not valid UTF-8");
    }
    if (!dp_type_is_in_arena(type) && text.length >= type->size)
        return fail_too_long(type, text, error);
    return DP_OK;
}

dp_status dp_store_string(const dp_type *type, void *data, dp_span text, dp_arena *arena,
                          dp_error *error)
{
    DP_TRY(dp_check_string(type, text, error));
    return dp_store_clean_string(type, data, text, arena, error);
}

dp_status dp_store_shown(const dp_type *type, void *data, const dp_shown *shown, dp_error *error)
{
    /* A setter that refuses should leave its object alone. For a small one that is made sure of. */
    char before[16];
    size_t saved = type->size <= sizeof before ? type->size : 0;
    dp_memcpy(before, data, saved);
    if (type->as.accessor.set(data, shown))
        return DP_OK;
    dp_memcpy(data, before, saved);
    dp_error_set(error, DP_BAD_VALUE);
    DP_MESSAGE(dp_explain_refusal(type->item, shown, error));
    return DP_BAD_VALUE;
}

static dp_status store_direct(const dp_type *type, void *data, dp_span text, bool strict,
                              dp_arena *arena, dp_error *error)
{
    if (type->kind == DP_KIND_STRING)
        return dp_store_string(type, data, text, arena, error);
    if (!dp_type_is_number(type))
        return DP_FAIL(error, DP_WRONG_TYPE, "%s cannot be set from text", dp_describe_type(type));
    return dp_store_text(type, data, text, strict, error);
}

DP_NOINLINE static dp_status store_through(const dp_type *type, void *data, dp_span text,
                                           bool strict, dp_arena *arena, dp_error *error)
{
    /* A setter keeps no pointer, so the text of a `const char *` is needed only for the call. It
     * lies behind the pointer when it fits there. */
    dp_shown shown = {{0}};
    dp_arena behind = {.name = "accessor",
                       .bytes = shown.bytes + sizeof shown.text,
                       .size = sizeof shown - sizeof shown.text};
    if (text.length < behind.size || !arena)
        arena = &behind;
    size_t kept = arena->kept;
    dp_status status = store_direct(type->item, &shown, text, strict, arena, error);
    if (status == DP_OK)
        status = dp_store_shown(type, data, &shown, error);
    arena->kept = kept;
    return status;
}

dp_status dp_store_scalar(const dp_type *type, void *data, dp_span text, bool strict,
                          dp_arena *arena, dp_error *error)
{
    if (type->kind == DP_KIND_ACCESSOR)
        return store_through(type, data, text, strict, arena, error);
    return store_direct(type, data, text, strict, arena, error);
}
