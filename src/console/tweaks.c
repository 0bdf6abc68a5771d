#include "tweaks.h"

#include "../formats/formats.h"
#include "../library/difference.h"
#include "../library/records.h"
#include "../property/value.h"
#include "console.h"
#include "owners.h"

typedef struct patching {
    dp_console *console;
    dp_pack *pack; /* whose files the patch will follow */
    dp_definition definition;
    bool is_reporting; /* of what a patch cannot say */
    bool has_changes;
    bool names_an_added_one;
    dp_writer writer;
} patching;

/* What the pack's files call a definition, or NULL if its prefix leads that name elsewhere. */
static const char *name_in_file(const dp_pack *pack, const dp_definition *definition)
{
    const char *name = definition->name;
    dp_span prefix = dp_span_of(dp_pack_prefix(pack));
    if (definition->pack == pack && dp_definition_is_from_file(definition))
        return name + prefix.length;
    dp_pack *owner;
    bool is_shadowed =
        prefix.length > 0 &&
        dp_find_row(pack->library, &(dp_full_name){prefix, dp_span_of(name)}, NULL, &owner);
    return is_shadowed ? NULL : name;
}

static const char *name_in_patch(void *context, const dp_type *type, const void *object)
{
    (void)type;
    patching *patch = context;
    dp_definition target;
    if (!dp_definition_at(patch->pack->library, object, &target))
        return NULL;
    patch->names_an_added_one |= target.pack == patch->pack && !dp_definition_is_from_file(&target);
    const char *name = name_in_file(patch->pack, &target);
    return name && *name ? name : NULL;
}

static void report_unsaid(const patching *patch, const char *name, const dp_field_ *field,
                          const char *what)
{
    if (!patch->is_reporting)
        return;
    dp_error *error = patch->console->session->error;
    (void)DP_FAIL(error, DP_UNSUPPORTED, "a patch cannot %s", what);
    if (field)
        DP_MESSAGE(dp_error_in_key(error, dp_field_key(field)));
    DP_MESSAGE(dp_error_in_key(error, dp_span_of(name)));
    dp_console_report(patch->console, DP_UNSUPPORTED);
}

static void report_field(void *context, const dp_field_ *field, const char *what)
{
    const patching *patch = context;
    report_unsaid(patch, patch->definition.name, field, what);
}

static bool is_reserved_in_pack(void *context, dp_span key)
{
    return dp_pack_may_reserve(((const patching *)context)->pack, key);
}

/* Only the nearest ancestor that is not abstract matters: its own patch makes it what it is now. */
static void find_parent_change(const dp_definition *definition, dp_difference *difference)
{
    dp_definition child = *definition, parent;
    for (;; child = parent) {
        if (!dp_definition_parent(&child, &parent))
            return;
        difference->has_directives |= dp_definition_may_have_directives(&child);
        /* A reload may have given the parent a tweak that the child lacks, or taken one away. */
        if (dp_pack_version(parent.pack) > dp_pack_version(child.pack) &&
            (dp_definition_may_hold_a_tweak(&child) || dp_definition_may_hold_a_tweak(&parent))) {
            difference->parent_type = parent.type;
            return;
        }
        if (!parent.is_abstract)
            break;
    }
    const dp_pack *layer = dp_top_layer(parent.pack, child.pack, parent.object);
    const dp_tweak *tweak = dp_find_tweak(layer, parent.object);
    if (dp_definition_inherited_a_tweak(&child)) {
        /* What it copied is known only while the parent stays as it was then. */
        if (!tweak || tweak->changed_at >= (dp_pack_version(child.pack) & DP_CLOCK_MASK))
            difference->parent_type = parent.type;
    } else if (tweak) {
        difference->parent_type = parent.type;
        difference->parent_now = dp_layer_value(layer, parent.object);
        difference->parent_before = dp_tweak_original(tweak, parent.type);
    }
}

static void write_definition(patching *patch)
{
    const dp_definition *definition = &patch->definition;
    const dp_pack *pack = patch->pack;
    const dp_tweak *tweak = dp_find_tweak(pack, definition->object);
    const void *now = dp_layer_value(pack, definition->object);
    dp_difference difference = {.type = definition->type,
                                .now = now,
                                .before = tweak ? dp_tweak_original(tweak, definition->type) : now,
                                .is_abstract = definition->is_abstract,
                                .doubts_references = tweak && tweak->is_doubtful,
                                .is_reserved = is_reserved_in_pack,
                                .report = report_field,
                                .context = patch};
    if (definition->pack == pack)
        find_parent_change(definition, &difference);
    if (!tweak && !difference.parent_type)
        return;
    const char *name = name_in_file(pack, definition), *unsaid = NULL;
    if (definition->pack == pack && !dp_definition_is_from_file(definition))
        unsaid = "change a definition that was made at run time";
    else if (!name || DP_CONSOLE_READING->syntax->is_metadata(dp_span_of(name)))
        unsaid = "name it";
    if (unsaid) {
        if (!dp_values_equal(definition->type, now, difference.before, 0))
            report_unsaid(patch, definition->name, NULL, unsaid);
        return;
    }
    patch->names_an_added_one = false;
    patch->has_changes |= dp_write_difference(&patch->writer, &difference, name,
                                              dp_pack_patch_key(pack), dp_pack_replace_key(pack));
    if (patch->names_an_added_one)
        report_unsaid(patch, definition->name, NULL,
                      "refer to a definition that was made at run time");
}

static dp_status write_patch(patching *patch, dp_sink sink)
{
    dp_session_ *session = patch->console->session;
    dp_write_options options = {
        .compact = !session->options.is_terminal, .name_of = name_in_patch, .context = patch};
    dp_writer_start(&patch->writer, DP_CONSOLE_WRITING, sink, &options, session->error);
    patch->writer.writes_unsaved = true;
    patch->writer.hides_secrets = true;
    dp_writer_open_object(&patch->writer);
    patch->has_changes = false;
    for (patch->definition = (dp_definition){0}; dp_pack_next(patch->pack, &patch->definition);)
        write_definition(patch);
    for (const dp_patch *each = patch->pack->records.patches; each; each = each->next)
        if (dp_definition_at(patch->pack->library, each->row->object, &patch->definition))
            write_definition(patch);
    dp_writer_close(&patch->writer);
    return dp_writer_finish(&patch->writer);
}

static void report_others(const patching *patch)
{
    dp_console *console = patch->console;
    for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, NULL, &each);)
        if (dp_was_set(console, &each))
            report_unsaid(patch, *each.name ? each.name : dp_type_name(each.type), NULL,
                          "change a dataport that is no definition");
}

/* Steps to the next mounted pack, or to the one of that name. */
static dp_pack *next_pack(const dp_console *console, const dp_pack *after, const char *name)
{
    const dp_library *library = console->session->options.library;
    dp_pack *pack = library ? dp_library_next_pack(library, after) : NULL;
    while (pack && name && !dp_span_is(dp_span_of(name), dp_pack_name(pack)))
        pack = pack->next;
    return pack;
}

dp_status dp_print_tweaks(dp_console *console, void *context)
{
    (void)context;
    const char *name = dp_console_word(console);
    if (name && !next_pack(console, NULL, name))
        return DP_FAIL(console->session->error, DP_NOT_FOUND, "no pack \"%s\" is mounted", name);
    dp_sweep_owners(console);
    patching patch = {.console = console};
    bool is_empty = true;
    while ((patch.pack = next_pack(console, patch.pack, name)) != NULL) {
        DP_TRY(write_patch(&patch, (dp_sink){0}));
        if (!patch.has_changes)
            continue;
        is_empty = false;
        DP_TRY(write_patch(&patch, dp_console_sink(console)));
        if (console->session->is_mid_line)
            dp_console_print(console, "\n");
    }
    if (is_empty)
        dp_console_print(console, "{}\n");

    patch.is_reporting = true;
    while ((patch.pack = next_pack(console, patch.pack, name)) != NULL)
        (void)write_patch(&patch, (dp_sink){0});
    if (!name)
        report_others(&patch);
    return DP_OK;
}
