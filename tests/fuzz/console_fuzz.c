/* The input is typed at a console over a pack and a game's own object. */
#include "harness.h"

static DP_MANAGER(ports, 24, 0);
static DP_LIBRARY(library, &ports, &fuzz_definitions);
static DP_PACK(base, 24 * 1024);
static DP_PACK(extra, 8 * 1024);
static sample game;

static bool has_error(const fuzz_text *reply)
{
    return strncmp(reply->bytes, "error:", 6) == 0 || strstr(reply->bytes, "\nerror:");
}

static fuzz_text whole_state(void)
{
    fuzz_text state = fuzz_library_state(&library, &ports);
    REQUIRE(dp_write_json_to(DP_PROPERTY(sample, &game), fuzz_sink(&state),
                             &(dp_write_options){.compact = true}, &fuzz_error) == DP_OK);
    return state;
}

static void empty(fuzz_text *text)
{
    text->length = 0;
    fuzz_append(text, "", 0);
}

static void require_json(const fuzz_text *reply)
{
    DP_ARENA(scratch, 8192);
    dp_source source = {.name = "reply", .bytes = reply->bytes, .size = reply->length};
    REQUIRE(dp_read_syntax(&source, &scratch, &(dp_read_options){.strict = true}, &fuzz_error) ==
            DP_OK);
}

/* Returns whether the line may have mounted, reloaded or unmounted a pack. */
static bool type_line(dp_console *console, fuzz_text *reply, fuzz_text *state, const char *line,
                      size_t length)
{
    empty(reply);
    dp_console_feed(console, line, length);
    fuzz_text after = whole_state();
    if (has_error(reply))
        REQUIRE(fuzz_same_text(state, &after));
    else if (length > 4 && memcmp(line, "get ", 4) == 0 && reply->length > 0)
        require_json(reply);
    free(state->bytes);
    *state = after;
    for (size_t at = 0; at + 5 <= length; at++)
        if (memcmp(line + at, "mount", 5) == 0 || memcmp(line + at, "eload", 5) == 0)
            return true;
    return false;
}

/* The pack's file and the patch that `tweaks` prints give the values that the game has now. */
static void require_true_patch(dp_console *console, fuzz_text *reply)
{
    empty(reply);
    dp_console_feed(console, "tweaks\n", 7);
    if (has_error(reply))
        return;
    fuzz_text tweaked = fuzz_dump(&library, NULL);
    dp_source files[] = {dp_source_from_text("base", fuzz_pack_text),
                         dp_source_from_text("tweaks", reply->bytes)};
    fuzz_unmount_all(&library);
    REQUIRE(dp_mount(&library, &base, files, 2, NULL, &fuzz_error) == DP_OK);
    fuzz_text patched = fuzz_dump(&library, NULL);
    REQUIRE(fuzz_same_text(&tweaked, &patched));
    free(tweaked.bytes);
    free(patched.bytes);
}

static void run_session(const char *bytes, size_t size, bool is_terminal)
{
    DP_CONSOLE(console, 128, 6000, DP_ALL_COMMANDS, dp_tuning_commands, dp_watch_commands);
    DP_LAYERED_CONSOLE(lean, 128, 6000, DP_EDITOR, dp_lean_commands, dp_tuning_commands,
                       dp_watch_commands);
    dp_pack *const packs[] = {&base, &extra, NULL};
    dp_console_options options = {.library = &library, .packs = packs, .is_terminal = is_terminal};
    dp_source file = dp_source_from_text("base", fuzz_pack_text);
    REQUIRE(dp_mount(&library, &base, &file, 1, NULL, &fuzz_error) == DP_OK);
    game = (sample){0};
    REQUIRE(dp_register(&ports, DP_NAME("game"), sample, &game) == DP_OK);

    fuzz_text reply = {0};
    dp_console_start(&lean, &ports, fuzz_sink(&reply), &options);
    dp_console_feed(&lean, bytes, size);
    (void)dp_console_frame(&lean, 1, 64);
    free(whole_state().bytes);
    game = (sample){0};

    fuzz_text state = whole_state();
    dp_console_start(&console, &ports, fuzz_sink(&reply), &options);
    bool may_have_loaded = is_terminal;
    if (is_terminal)
        dp_console_feed(&console, bytes, size);
    for (size_t start = 0, at = 0; !is_terminal && at < size; at++)
        if (bytes[at] == '\n' || bytes[at] == '\r' || at + 1 == size) {
            may_have_loaded |= type_line(&console, &reply, &state, bytes + start, at + 1 - start);
            start = at + 1;
        }
    (void)dp_console_frame(&console, 1, 64);
    dp_console_finish(&console);
    free(whole_state().bytes);

    dp_console_start(&console, &ports, fuzz_sink(&reply), &options);
    if (!may_have_loaded)
        require_true_patch(&console, &reply);
    REQUIRE(dp_deregister(&ports, DP_NAME("game"), sample) == DP_OK);
    fuzz_unmount_all(&library);
    free(state.bytes);
    free(reply.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    run_session((const char *)bytes, size, size % 4 == 0);
    return 0;
}
