/* Random mounts, reloads, unmounts, additions, sets and patches from other packs. The model is the
 * list of each pack's files: with what `tweaks` prints, they must mount to the live values,
 * and so must the files that `apply` makes of them. MODEL_RUNS asks for more seeds. */
#define _POSIX_C_SOURCE 200809L
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "world.h"

enum {
    PACKS = 4,
    NAMES = 4,
    MOST_FILES = 6,
    PACK_BYTES = 1 << 17
};

typedef struct model_pack {
    char *files[MOST_FILES + 1];
    size_t file_count;
    const char *prefix;
    bool has_added;
    unsigned patched;    /* a bit for each pack that its patches lie on */
    char *values_before; /* of the packs under it, while nothing else has changed them */
} model_pack;

static DP_MANAGER(ports, 64, 0);
static DP_MANAGER(fresh_ports, 64, 0);
static DP_LIBRARY(library, &ports, &units);
static DP_LIBRARY(fresh, &fresh_ports, &units);
static DP_CONSOLE(console, 2000, 1 << 17, DP_ALL_COMMANDS);
static DP_ARENA(scratch, 1 << 22);
static const char *const pack_names[PACKS] = {"p0", "p1", "p2", "p3"};
static dp_pack packs[PACKS], fresh_packs[PACKS];
static model_pack model[PACKS];
static size_t mounted;
static uint32_t seed;
static dp_error error;
static struct {
    size_t mounts, patches, sets, replaces, refusals, restores, restarts;
} seen;

/* Writing random text ------------------------------------------------------------------------- */

static char text[8192];

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...)
{
    size_t length = strlen(text);
    va_list values;
    va_start(values, format);
    assert_true(vsnprintf(text + length, sizeof text - length, format, values) >= 0);
    va_end(values);
}

static unsigned below(size_t limit)
{
    return random_below(&seed, (uint32_t)limit);
}

/* '#' is a digit, '@' a key, and '&' the name of a definition in a pack up to `last`. */
static void put_pattern(const char *pattern, size_t last)
{
    for (; *pattern; pattern++) {
        unsigned pack = below(last + 1);
        if (*pattern == '#')
            put("%u", 1 + below(4));
        else if (*pattern == '@')
            put("%c", 'a' + below(3));
        else if (*pattern == '&')
            put("%sd%u%u", pack == last ? "" : model[pack].prefix, pack, below(NAMES));
        else
            put("%c", *pattern);
    }
}

typedef struct choice {
    const char *key;
    const char *values[6];
} choice;

static const choice plain_keys[] = {
    {"mass", {"#", "#0"}},
    {"name", {"'@'", "'long @@@'"}},
    {"hold", {"{'size':#}", "{'marks':{'@':#}}", "{'marks':{'z':#,'@':#}}"}},
    {"laps", {"[]", "[#,#]"}},
    {"scores", {"{'@':#}", "{'z':#,'@':#}", "{}"}},
    {"bays", {"{'@':{'size':#}}", "{'z':{},'@':{'serial':#,'marks':{'@':#}}}"}},
    {"spares", {"[]", "[{'serial':#}]", "[{'size':#},{'marks':{'@':#}}]"}},
    {"aura",
     {"{'_type':'aura','power':#}", "{'_type':'blaze','marks':{'@':#}}", "{'_type':'blaze'}",
      "{'turns':#}", "{'power':#}", "null"}},
    {"ally", {"'&'", "null"}},
};

static const char *const kit_values[] = {
    "{'durability':#}",
    "{'durability':null,'spawn':null}",
    "{'spawn':{'x':#}}",
    "{'tier':#,'bias':-#}",
    "{'resist':{'ice':#}}",
    "{'cell':[#,#],'route':[[#,#]]}",
    "{'needs':['@',['@',#]]}",
    "{'effect':{'kind':'heal'}}",
    "{'effect':{'kind':'burn','heat':#}}",
    "{'effect':{'kind':'say','line':'@'}}",
    "{'effect':{'seconds':#}}",
    "{'tiles':[#],'extra':{'@':[#]}}",
    "{'extra':null,'tint':[#,1,1,1]}",
};

static const char *const directives[] = {
    "'_multiply':{'mass':#}",
    "'_add':{'mass':#,'hold':{'size':-#}}",
    "'_add':{'scores':{'z':#}}",
    "'_append':{'laps':[#]}",
    "'_remove':{'laps':[#],'scores':['@'],'spares':[{'size':#}]}",
    "'_remove':{'bays':{'@':{'marks':['@']}},'aura':{}}",
    "'_replace':{'scores':{'@':#}}",
    "'_replace':{'aura':null,'hold':{}}",
};

static void put_members(size_t pack, bool is_hero)
{
    for (size_t at = 0; at < COUNT_OF(plain_keys); at++) {
        const char *value = plain_keys[at].values[below(6)];
        if (!value || below(2) || (strstr(value, "{'turns") && below(4)) ||
            (strstr(value, "{'power") && below(4)))
            continue;
        put("'%s':", plain_keys[at].key);
        put_pattern(value, pack);
        put(",");
    }
    if (is_hero && below(2)) {
        put("'kit':");
        put_pattern(kit_values[below(COUNT_OF(kit_values))], pack);
        put(",");
    }
    if (below(3) == 0)
        put_pattern(directives[below(COUNT_OF(directives))], pack);
    put("},");
}

/* Each pack has an abstract definition, and its last is a hero. */
static char *random_definitions(size_t pack)
{
    text[0] = '\0';
    put("{'base%zu':{'_abstract':true,", pack);
    if (below(2))
        put_pattern(pack > 0 && below(2) ? "'_extends':'d00'," : "'_extends':'&',", pack);
    put_members(pack, false);
    for (unsigned name = 0; name < NAMES; name++) {
        put("'d%zu%u':{%s", pack, name, name >= NAMES - 2 ? "'_type':'hero'," : "");
        unsigned other = below(pack + 1), kind = below(4);
        if (kind == 0 && name > 0)
            put("'_extends':'base%u',", other == pack || !*model[other].prefix ? other : 0);
        else if (kind == 1 && name > 0)
            put("'_extends':'d%zu%u',", pack, below(name));
        else if (kind == 2 && other < pack)
            put("'_extends':'%sd%u%u',", model[other].prefix, other, below(name + 1));
        put_members(pack, name >= NAMES - 2);
    }
    put("}");
    return strdup(quoted(text));
}

static char *random_patches(size_t pack)
{
    text[0] = '\0';
    put("[");
    for (unsigned left = below(4); left > 0; left--) {
        put_pattern("{'_patch':true,'_name':'&',", pack);
        put_members(pack, false);
    }
    put("]");
    return strdup(quoted(text));
}

/* The model ----------------------------------------------------------------------------------- */

static dp_status load(dp_library *into, dp_pack *pack, const model_pack *from, const char *patch)
{
    dp_source files[MOST_FILES + 1];
    size_t count = 0;
    for (; count < from->file_count; count++)
        files[count] = dp_source_from_text("file", from->files[count]);
    if (patch)
        files[count++] = dp_source_from_text("tweaks", patch);
    dp_mount_options options = {.prefix = from->prefix, .default_type = DP_TYPE(unit)};
    return (dp_pack_is_mounted(pack) ? dp_reload : dp_mount)(into, pack, files, count, &options,
                                                             &error);
}

static void add_to(dp_library *into, dp_pack *pack)
{
    char name[16];
    assert_true(snprintf(name, sizeof name, "made/%s", dp_pack_name(pack)) > 0);
    assert_ok(dp_pack_add(into, pack, name, unit, &(unit){.mass = 4}, NULL));
}

static char *patch_of(size_t pack)
{
    text[0] = '\0';
    put("tweaks %s", pack_names[pack]);
    const char *patch = type_at(&console, text);
    assert_string_equal(strstr(patch, "error:") ? patch : "", "");
    seen.replaces += strstr(patch, "_replace") != NULL;
    char *copy = strdup(patch);
    for (char *quote = copy; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    return copy;
}

static void show_model(void)
{
    for (size_t pack = 0; pack < mounted; pack++) {
        for (size_t file = 0; file < model[pack].file_count; file++)
            printf("%s %s\n", pack_names[pack], model[pack].files[file]);
        char *patch = patch_of(pack);
        printf("%s tweaks %s", pack_names[pack], patch);
        free(patch);
    }
#if DP_CONFIG_MESSAGES
    printf("%s: %s\n", error.path, error.cause);
#endif
}

static void require_live_values(const char *expected)
{
    char *live = all_values(&library);
    size_t line = 0;
    for (size_t at = 0; live[at] && live[at] == expected[at]; at++)
        line = live[at] == '\n' ? at + 1 : line;
    if (strcmp(live, expected) != 0) {
        printf("live: %.*s\nexpected: %.*s\n", (int)strcspn(live + line, "\n"), live + line,
               (int)strcspn(expected + line, "\n"), expected + line);
        show_model();
        fail();
    }
    free(live);
}

/* The tool's files are a copy of the pack's, and then the patch. */
static const char *load_file(void *context, const char *path, dp_source *file)
{
    const model_pack *copy = context;
    file->bytes = copy->files[*path - '0'];
    file->size = strlen(file->bytes);
    return NULL;
}

static const char *replace_files(void *context, const dp_source *files, size_t count,
                                 size_t *failed)
{
    model_pack *copy = context;
    for (*failed = 0; *failed < count; ++*failed) {
        const dp_source *file = &files[*failed];
        char *edited = strndup(file->bytes, file->size);
        free(copy->files[*file->name - '0']);
        copy->files[*file->name - '0'] = edited;
    }
    return NULL;
}

static bool print_text(void *context, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, context) == count;
}

static dp_status load_applied(size_t pack, const char *patch)
{
    static char names[][2] = {"0", "1", "2", "3", "4", "5", "6"}, program[] = "tool",
                command[] = "apply";
    model_pack copy = model[pack];
    char *words[MOST_FILES + 3] = {program, command, names[copy.file_count]};
    for (size_t file = 0; file <= copy.file_count; file++)
        copy.files[file] = strdup(file < copy.file_count ? copy.files[file] : patch);
    for (size_t file = 0; file < copy.file_count; file++)
        words[3 + file] = names[file];
    dp_tool tool = {.library = &fresh,
                    .pack = &fresh_packs[pack],
                    .mount_options = {.prefix = copy.prefix, .default_type = DP_TYPE(unit)}};
    dp_tool_io io = {.output = {print_text, stdout},
                     .errors = {print_text, stdout},
                     .load = load_file,
                     .replace = replace_files,
                     .context = &copy,
                     .scratch = &scratch};
    bool is_applied =
        strcmp(patch, "{}\n") == 0 || dp_tool_run(&tool, &io, (int)copy.file_count + 3, words) == 0;
    dp_status status = is_applied ? load(&fresh, &fresh_packs[pack], &copy, NULL) : DP_BAD_VALUE;
    for (size_t file = 0; file <= copy.file_count; file++)
        free(copy.files[file]);
    return status;
}

static void require_exact_patches(bool applies)
{
    for (size_t pack = 0; pack < mounted; pack++) {
        char *patch = patch_of(pack);
        dp_status status = applies ? load_applied(pack, patch)
                                   : load(&fresh, &fresh_packs[pack], &model[pack], patch);
        if (status != DP_OK)
            show_model();
        assert_ok(status);
        if (model[pack].has_added)
            add_to(&fresh, &fresh_packs[pack]);
        free(patch);
    }
    char *expected = all_values(&fresh);
    require_live_values(expected);
    free(expected);
    unmount_all(&fresh);
}

static void forget_files(model_pack *pack)
{
    while (pack->file_count > 0)
        free(pack->files[--pack->file_count]);
}

static void forget_values(size_t from)
{
    for (; from < PACKS; from++) {
        free(model[from].values_before);
        model[from].values_before = NULL;
    }
}

/* The steps. Each is false if it was refused. ------------------------------------------------- */

/* A patch lies on the last pack before its own that defines or patches its target. */
static unsigned packs_under(size_t top)
{
    unsigned under = 0;
    for (const char *at = model[top].files[1]; (at = strstr(at, "_name\":\"")) != NULL;) {
        const char *name = strchr(at += strlen("_name\":\""), '"') - 3;
        size_t layer = (size_t)(name[1] - '0');
        for (size_t pack = layer + 1; pack < top; pack++) {
            char key[32];
            assert_true(snprintf(key, sizeof key, "_name\":\"%.*s", (int)(name + 3 - at), at) > 0);
            layer = strstr(model[pack].files[1], key) ? pack : layer;
        }
        under |= layer < top ? 1u << layer : 0;
    }
    return under;
}

static bool is_patched(size_t pack)
{
    for (size_t later = pack + 1; later < mounted; later++)
        if (model[later].patched >> pack & 1)
            return true;
    return false;
}

/* Mounts a new pack, or gives the last one new files. */
static bool load_new_files(size_t pack)
{
    model_pack old = model[pack], *new = &model[pack];
    new->prefix = pack < mounted ? old.prefix : pack > 0 && below(2) ? "dlc/" : "";
    new->files[0] = random_definitions(pack);
    new->files[1] = random_patches(pack);
    new->file_count = 2;
    char *before = pack == mounted ? all_values(&library) : NULL;
    if (load(&library, &packs[pack], new, NULL) != DP_OK) {
        forget_files(new);
        *new = old;
        free(before);
        return false;
    }
    forget_files(&old);
    new->values_before = before ? before : old.values_before;
    new->has_added = false;
    new->patched = packs_under(pack);
    mounted = pack + 1;
    seen.mounts++;
    seen.patches += new->patched != 0;
    return true;
}

static bool reload_same_files(size_t pack)
{
    dp_status status = load(&library, &packs[pack], &model[pack], NULL);
    if (is_patched(pack))
        assert_int_not_equal(status, DP_OK);
    if (status != DP_OK)
        return false;
    model[pack].has_added = false;
    forget_values(pack + 1);
    return true;
}

static bool unmount_last(void)
{
    size_t pack = below(mounted);
    if (is_patched(pack)) {
        assert_status(dp_unmount(&library, &packs[pack], NULL), DP_REFERENCED);
        seen.refusals++;
        return false;
    }
    assert_ok(dp_unmount(&library, &packs[--mounted], NULL));
    model_pack *gone = &model[mounted];
    if (gone->values_before) {
        require_live_values(gone->values_before);
        seen.restores += gone->patched != 0;
    }
    forget_files(gone);
    forget_values(mounted);
    return true;
}

/* Keeps the tweaks as each pack's next file, and starts again. */
static bool restart(void)
{
    for (size_t pack = 0; pack < mounted; pack++)
        if (model[pack].file_count == MOST_FILES)
            return false;
    char *before = all_values(&library);
    for (size_t pack = 0; pack < mounted; pack++)
        model[pack].files[model[pack].file_count++] = patch_of(pack);
    unmount_all(&library);
    for (size_t pack = 0; pack < mounted; pack++) {
        assert_ok(load(&library, &packs[pack], &model[pack], NULL));
        if (model[pack].has_added)
            add_to(&library, &packs[pack]);
    }
    require_live_values(before);
    assert_string_equal(type_at(&console, "tweaks"), "{}\n");
    assert_int_equal(dp_console_usage(&console).used, 0);
    free(before);
    forget_values(0);
    seen.restarts++;
    return true;
}

static bool set_something(void)
{
    static const char *const paths[] = {
        "scores.@ #",          "hold.marks.@ #", "laps[0] #",        "bays.@ {'size':#}",
        "bays.@.marks.@ #",    "bays.z.size #",  "spares[0].size #", "aura.power #",
        "aura.marks.@ #",      "mass #00",       "kit.spawn.y #",    "kit.resist.fire #",
        "kit.effect.amount #", "bays {}",        "mass 666"};
    unsigned pack = below(mounted), kind = below(4);
    const choice *key = &plain_keys[below(COUNT_OF(plain_keys))];
    const char *value = key->values[below(6)];
    text[0] = '\0';
    put("set %sd%u%u ", model[pack].prefix, pack, kind == 0 ? NAMES - 1 - below(2) : below(NAMES));
    if (kind < 3)
        put("%s ", kind == 0 ? "kit" : key->key);
    put_pattern(kind == 0   ? kit_values[below(COUNT_OF(kit_values))]
                : kind == 3 ? paths[below(COUNT_OF(paths))]
                : value     ? value
                            : key->values[0],
                pack);
    if (*type_at(&console, text))
        return false;
    forget_values(pack + 1);
    seen.sets++;
    return true;
}

static bool take_step(void)
{
    unsigned kind = mounted == 0 ? 0 : below(24);
    if (kind < 7)
        return load_new_files(mounted < PACKS && kind < 6 ? mounted : mounted - 1);
    if (kind == 7)
        return reload_same_files(below(mounted));
    if (kind == 8)
        return unmount_last();
    if (kind == 9)
        return below(2) && restart();
    size_t pack = below(mounted);
    if (kind > 10 || model[pack].has_added)
        return set_something();
    add_to(&library, &packs[pack]);
    model[pack].has_added = true;
    forget_values(pack + 1);
    return true;
}

TEST(tweaks_mount_to_the_live_values_after_every_step)
{
    static char memory[2][PACKS][PACK_BYTES];
    const char *asked = getenv("MODEL_RUNS");
    unsigned long runs = asked ? strtoul(asked, NULL, 10) : 3;
    listen_to(&console, &library, NULL);
    for (uint32_t run = 1; run <= runs; run++) {
        seed = run * 0x9e3779b1u;
        for (size_t pack = 0; pack < PACKS; pack++) {
            packs[pack] = dp_pack_over(pack_names[pack], memory[0][pack], PACK_BYTES);
            fresh_packs[pack] = dp_pack_over(pack_names[pack], memory[1][pack], PACK_BYTES);
        }
        for (int step = 0; step < 150; step++) {
            char *before = all_values(&library);
            if (take_step()) {
                require_exact_patches(false);
                require_exact_patches(true);
            } else {
                require_live_values(before);
            }
            free(before);
        }
        unmount_all(&library);
        forget_values(0);
        while (mounted > 0)
            forget_files(&model[--mounted]);
    }
    printf("%zu mounts, %zu with patches, %zu sets, %zu replaces, %zu refusals, %zu restores, %zu "
           "restarts\n",
           seen.mounts, seen.patches, seen.sets, seen.replaces, seen.refusals, seen.restores,
           seen.restarts);
    assert_true(seen.patches && seen.replaces && seen.refusals && seen.restarts && seen.sets > 100);
}

RUN_TESTS(CASE(tweaks_mount_to_the_live_values_after_every_step))
