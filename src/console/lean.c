/* `get`, `list` and `set` for small parts: no reader, no writer and no library. */
#include "../core/arena.h"
#include "../core/error.h"
#include "../property/store.h"
#include "../type/shapes.h"
#include "blocks.h"
#include "change.h"
#include "console.h"
#include "show.h"
#include "target.h"

static dp_status run_lean_get(dp_console *console, void *context)
{
    (void)context;
    dp_property value;
    DP_TRY(dp_take_shown_value(console, &value));
    dp_console_show(console, value.type, value.data);
    return DP_OK;
}

/* The text of a `const char *` follows it, and stays while the object points at that. */
typedef struct dp_lean_text_ {
    struct dp_lean_text_ *next;
    dp_dataport owner;
} lean_text;

static bool is_in_use(const dp_console *console, lean_text *text)
{
    const dp_dataport *owner = &text->owner;
    /* An object that is no longer registered cannot be read, and may still be using it. */
    if (!dp_find_object(console, owner->type, owner->object, &(dp_dataport){0}))
        return true;
    for (size_t at = 0; at + sizeof(void *) <= owner->type->size; at++)
        if (dp_load_pointer((const char *)owner->object + at) == text + 1)
            return true;
    return false;
}

static void give_unused_texts(dp_console *console)
{
    for (lean_text **place = &console->session->texts, *text; (text = *place) != NULL;) {
        if (is_in_use(console, text)) {
            place = &text->next;
        } else {
            *place = text->next;
            dp_block_give(console, text);
        }
    }
}

/* Turns a JSON string, or a list of flags, into the bare text that it stands for. */
static bool decode_in_place(dp_span *value, bool is_flags)
{
    dp_span rest = *value;
    char *to = dp_unconst(value->bytes);
    bool in_quotes = false;
    while (rest.length > 0) {
        char byte = rest.bytes[0];
        size_t width = 1;
        if (in_quotes && byte != '"') {
            width = dp_take_character(&rest, to);
            if (width == 0)
                return false;
        } else {
            rest = (dp_span){rest.bytes + 1, rest.length - 1};
            in_quotes ^= byte == '"';
            if (!in_quotes && !is_flags && rest.length > 0)
                return false;
            *to = byte;
            width = byte != '"' && byte != '[' && byte != ']';
        }
        to += width;
    }
    value->length = (size_t)(to - value->bytes);
    return !in_quotes;
}

static dp_status store_lean(dp_console *console, const dp_dataport *owner, dp_property target,
                            dp_span value)
{
    dp_session_ *session = console->session;
    if (target.type->kind == DP_KIND_OPTIONAL) {
        dp_set_present(target.type, target.data, !dp_span_is(value, "null"));
        if (!dp_unwrap(&target.type, &target.data))
            return DP_OK;
    }
    const dp_type *shown = dp_shown_type(target.type);
    bool is_flags = shown->kind == DP_KIND_FLAGS;
    if (!dp_type_is_number_or_text(shown))
        return DP_FAIL(session->error, DP_WRONG_TYPE, "this console sets only scalars and strings");
    if ((value.bytes[0] == '"' || (is_flags && value.bytes[0] == '[')) && !dp_type_is_raw(shown) &&
        !decode_in_place(&value, is_flags))
        return DP_FAIL(session->error, DP_BAD_SYNTAX, "bad quotes or escapes");
    dp_arena arena = {0};
    if (dp_type_is_in_arena(shown)) {
        /* Room for a raw value's quotes too. */
        size_t size = value.length + 3;
        lean_text *text = dp_block_take(console, sizeof *text + size, 1);
        if (!text)
            return dp_block_fail(console);
        *text = (lean_text){session->texts, *owner};
        session->texts = text;
        arena = dp_arena_over("console", text + 1, size);
    }
    return dp_store_scalar(target.type, target.data, value, false, &arena, session->error);
}

static dp_status stage_lean_set(dp_console *console)
{
    dp_error *error = console->session->error;
    dp_assignment line;
    dp_staged *staged;
    dp_path_end end;
    DP_TRY(dp_take_assignment(console, &line));
    dp_dataport copy = line.dataport;
    dp_span path = dp_span_of(line.path);
    DP_TRY(dp_console_stage(console, &copy, &staged));
    DP_TRY(dp_follow_to_write(console, &copy, path, &end));
    dp_status status = store_lean(console, &line.dataport, end.property, line.value);
    if (status == DP_OK) {
        dp_staged_insist(staged, end.property.type, end.property.data);
        return DP_OK;
    }
    if (end.is_secret)
        DP_MESSAGE(dp_error_hide_secret(error));
    dp_error_in_path(error, path);
    return status;
}

static dp_status run_lean_set(dp_console *console, void *context)
{
    (void)context;
    /* The copies in an open change may point at texts that their objects do not. */
    if (!console->session->is_changing || !console->session->staged)
        give_unused_texts(console);
    return dp_console_settle(console, stage_lean_set(console));
}

const dp_command dp_lean_commands[] = {
    {"get", "NAME [PATH]", "print a value as JSON", run_lean_get},
    {"list", "[PREFIX]", "list the dataports", dp_run_list},
    {"set", "NAME [PATH] VALUE...", "change a scalar or a string", run_lean_set},
    {0},
};
