/* Packs, the console and the tool. */
#include <dataport/tool_stdio.h>
#include <stdio.h>

#include "frozen.h"

static DP_MANAGER(ports, 32, 0);
static DP_LIBRARY(library, &ports, &definitions);
static DP_PACK(base, 1 << 16);
static DP_PACK(spare, 1 << 16);
static DP_ARENA(scratch, 1 << 20);

static void mount_text(void)
{
    dp_source files[] = {data_file("dungeon.json"), data_file("dungeon.xml"),
                         data_file("patch.json")};
    OK(dp_mount(&library, &base, files, 3, NULL, NULL));
}

/* Writes a line for each of the pack's definitions, abstract ones included. */
static void describe(const dp_pack *pack, bool is_baked, char *text, size_t size)
{
    dp_write_options options = {0};
    options.compact = true;
    options.name_of = dp_library_reference_name;
    options.context = &library;
    size_t used = 0;
    for (dp_definition each = {0}; dp_pack_next(pack, &each);) {
        static char value[2048];
        CHECK(each.pack == pack && each.is_baked == is_baked);
        OK(dp_write_json(dp_definition_property(&each), value, sizeof value, NULL, &options, NULL));
        used += (size_t)snprintf(text + used, size - used, "%s%s %s %s\n",
                                 each.is_abstract ? "abstract " : "", dp_type_name(each.type),
                                 each.name, value);
    }
}

static void count_error(void *context, const dp_error *error)
{
    *(int *)context += error->status == DP_MISSING;
}

/* A file that was written for another loader, over the baked pack. */
static void use_mount_options(dp_pack *pack)
{
    int errors = 0;
    dp_mount_options options = {0};
    options.prefix = "extra/";
    options.default_type = DP_TYPE(sword);
    options.strict = true;
    options.skip_unknown = true;
    options.type_key = "type";
    options.name_key = "id";
    options.extends_key = "copy-from";
    options.abstract_key = "abstract";
    options.patch_key = "mend";
    options.scratch = &scratch;
    options.on_error = count_error;
    options.context = &errors;

    dp_source bad = dp_source_from_text("bad", "{\"a\": {\"copy-from\": \"blank\"}, \"b\": {}}");
    GIVES(DP_MISSING, dp_mount(&library, pack, &bad, 1, &options, NULL));
    CHECK(errors == 2 && !dp_pack_is_mounted(pack));

    const monster *wight = NULL;
    dp_source file = data_file("foreign.json");
    OK(dp_mount(&library, pack, &file, 1, &options, NULL));
    OK(dp_library_find(&library, "extra/wight", monster, &wight));
    CHECK(wight && wight->power == 70 && wight->wields->damage == 2);
    CHECK(dp_pack_usage(pack).used > 0);
}

static void use_additions(dp_pack *pack)
{
    const sword *found = NULL;
    const sword stick = {{1}, 1, 0, "tap"};
    OK(dp_pack_add(&library, pack, "stick", sword, &stick, NULL));
    GIVES(DP_NAME_CLASH, dp_pack_add_any(&library, pack, "stick", DP_TYPE(sword), &stick, NULL));
    OK(dp_library_find(&library, "stick", sword, &found));
    SAME(dp_library_name_of(&library, found), "stick");
    CHECK(dp_library_reference_find(&library, "stick", DP_TYPE(item)) == found);

    dp_definition each = {0};
    CHECK(dp_library_next(&library, DP_TYPE(potion), &each));
    SAME(each.name, "tonic");
    OK(dp_library_find_any(&library, "stick", &each));
    CHECK(each.object == found);
}

void use_packs(void)
{
    static char loaded[1 << 14], baked[1 << 14], bytes[1 << 16];
    mount_text();
    describe(&base, false, loaded, sizeof loaded);
    fputs(loaded, stdout);
    OK(dp_unmount(&library, &base, NULL));

    static dp_pack rom;
    OK(dp_mount_baked(&library, &rom, &frozen_pack, NULL));
    describe(&rom, true, baked, sizeof baked);
    SAME(baked, loaded);

    dp_pack extra = dp_pack_over("extra", bytes, sizeof bytes);
    use_mount_options(&extra);
    use_additions(&extra);
    SAME(dp_pack_name(&extra), "extra");
    CHECK(dp_library_next_pack(&library, &rom) == &extra);
    GIVES(DP_REFERENCED, dp_unmount(&library, &rom, NULL));
    OK(dp_unmount(&library, &extra, NULL));
    OK(dp_unmount(&library, &rom, NULL));
}

static dp_status greet(dp_console *console, void *context)
{
    const char *name = dp_console_word(console);
    if (!name)
        return dp_console_fail(console, DP_MISSING, "nobody is here");
    dp_sink sink = dp_console_sink(console);
    sink.write(sink.context, name, strlen(name));
    dp_console_print(console, context == &library ? ", well met\n" : "\n");
    return DP_OK;
}

static void print_memory(dp_console *console, void *context)
{
    dp_usage usage = {1, 2, 3};
    dp_console_print_usage(console, "queue", context ? "moat" : "", usage);
}

static bool find_moat(void *context, const char *bytes, size_t count)
{
    for (size_t at = 0; at + 4 <= count; at++)
        *(bool *)context |= memcmp(bytes + at, "moat", 4) == 0;
    return true;
}

static const dp_command greetings[] = {{"greet", "[NAME]", "say hello", greet}, {0}};
static DP_CONSOLE(console, 128, 1 << 14, DP_ALL_COMMANDS, greetings);
static DP_CONSOLE(terminal, 128, 1 << 14, dp_get_commands, dp_set_commands, dp_inspect_commands,
                  dp_pack_commands);

void use_console(void)
{
    static dp_pack *const packs[] = {&spare, NULL};
    static const dp_family *const families[] = {&things, NULL};
    static dp_mount_options mounting;
    mounting.default_type = DP_TYPE(sword);
    dp_console_options options = {0};
    options.context = &library;
    options.library = &library;
    options.packs = packs;
    options.mount_options = &mounting;
    options.families = families;
    options.print_memory = print_memory;

    mount_text();
    dp_source typed = data_file("typed.txt");
    dp_console_start(&console, &ports, out, &options);
    CHECK(dp_console_feed(&console, (const char *)typed.bytes, typed.size));
    dp_console_finish(&console);
    CHECK(dp_console_usage(&console).peak > 0);

    bool has_moat = false;
    dp_sink watcher = {find_moat, &has_moat};
    options.is_terminal = true;
    options.prompt = "? ";
    dp_console_start(&terminal, &ports, watcher, &options);
    CHECK(!dp_console_feed(&terminal, "memory\rquit\r", 12) && has_moat);
    OK(dp_unmount(&library, &base, NULL));
}

static const char *load(void *context, const char *path, dp_source *file)
{
    (void)context;
    *file = data_file(path);
    return NULL;
}

static size_t type_once(void *context, char *into, size_t capacity)
{
    const char **text = (const char **)context;
    if (capacity == 0 || **text == '\0')
        return 0;
    *into = *(*text)++;
    return 1;
}

static bool drop(void *context, const char *bytes, size_t count)
{
    (void)context;
    return bytes || count == 0;
}

/* `io` is NULL for the standard streams. */
static int run_tool(const dp_tool_io *io, const char *line)
{
    static const dp_type *const roots[] = {DP_TYPE(percent), NULL};
    static const char *const headers[] = {"frozen.h", NULL};
    dp_tool tool = {0};
    tool.library = &library;
    tool.pack = &base;
    tool.name = "frozen";
    tool.mount_options.default_type = DP_TYPE(sword);
    tool.roots = roots;
    tool.headers = headers;
    tool.commands = greetings;
    tool.context = &library;

    char words[128];
    char *argv[16] = {0};
    int argc = 0;
    snprintf(words, sizeof words, "tool %s", line);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    return io ? dp_tool_run(&tool, io, argc, argv) : dp_tool_main(&tool, argc, argv);
}

void use_tool(void)
{
    const char *typed = "greet tool\n";
    dp_sink nowhere = {drop, NULL};
    dp_tool_io io = {0};
    io.output = out;
    io.errors = nowhere;
    io.load = load;
    io.read = type_once;
    io.context = &typed;
    io.scratch = &scratch;
    io.input_is_terminal = false;
    io.errors_to_terminal = false;
    CHECK(run_tool(&io, "check dungeon.json dungeon.xml patch.json") == 0);
    CHECK(run_tool(&io, "check --strict dungeon.json dungeon.xml") == 1);
    CHECK(run_tool(&io, "check --root percent patch.json") == 1);
    CHECK(run_tool(&io, "check --no-such-option") == 2);
    CHECK(run_tool(&io, "syntax dungeon.xml") == 0);
    CHECK(run_tool(&io, "dump --prefix my/ --skip-unknown small.json") == 0);
    CHECK(run_tool(&io, "dump --to xml small.json") == 0);
    CHECK(run_tool(&io, "trace small.json lever pull pull push") == 0);
    CHECK(run_tool(&io, "console small.json") == 0);

    io.output = nowhere;
    CHECK(run_tool(&io, "dump --compact small.json") == 0);
    CHECK(run_tool(&io, "graph small.json lever") == 0);
    CHECK(run_tool(&io, "schema") == 0);
    CHECK(run_tool(&io, "bake --name again --include <stdint.h> small.json") == 0);
    CHECK(run_tool(NULL, "check data/small.json") == 0);
}
