#include "tweaks.h"

#include "../formats/formats.h"
#include "../library/records.h"
#include "../property/collection.h"
#include "../property/value.h"
#include "../serial/writer.h"
#include "console.h"
#include "owners.h"

/* `tweaks`: the difference between each definition and its original, as a patch file.
 *
 * A patch reaches a definition's children and `set` does not. So where a child may have inherited
 * a value that its parent no longer has, the patch gives the child's own. */

/* One place in four values. Any but the first is NULL where that value has no such place. */
enum {
    NOW,
    BEFORE,
    PARENT_NOW,
    PARENT_BEFORE,
    VERSIONS
};
typedef struct versions_at {
    const char *in[VERSIONS];
} versions_at;

typedef struct patch_level {
    dp_children children;
    versions_at at;
    const char *key;
} patch_level;

typedef struct patching {
    dp_console *console;
    dp_definition definition;
    const dp_type *parent_type;
    bool is_reporting; /* of what a patch cannot say */
    bool has_changes;
    size_t depth;
    size_t opened; /* the levels that the writer has, which are those with a change in them */
    patch_level levels[DP_CONFIG_MAX_DEPTH];
    dp_writer writer;
} patching;

static const char *name_in_file(const dp_definition *definition)
{
    return definition->name + dp_strlen(dp_pack_prefix(definition->pack));
}

/* A name that the pack's own prefix would lead elsewhere is of no use. */
static const char *name_in_patch(void *context, const dp_type *type, const void *object)
{
    patching *patch = context;
    const dp_library *library = patch->console->session->options.library;
    dp_pack *pack = patch->definition.pack;
    dp_definition target;
    const void *found = NULL;
    if (!dp_definition_at(library, object, &target))
        return NULL;
    const char *name = target.pack == pack ? name_in_file(&target) : target.name;
    (void)dp_library_resolve(library, pack, dp_span_of(name), type, &found, NULL);
    return found == object ? name : NULL;
}

static void report_unsaid(patching *patch, const char *key, const char *what)
{
    if (!patch->is_reporting)
        return;
    dp_error *error = patch->console->session->error;
    (void)DP_FAIL(error, DP_UNSUPPORTED, "a patch cannot %s", what);
    DP_MESSAGE(dp_error_in_key(error, dp_span_of(key)));
    for (size_t depth = patch->depth; depth-- > 0;)
        DP_MESSAGE(dp_error_in_key(error, dp_span_of(patch->levels[depth].key)));
    dp_console_report(patch->console, DP_UNSUPPORTED);
}

static void write_change(patching *patch, const dp_child *child)
{
    static const bool yes = true;
    dp_writer *writer = &patch->writer;
    patch->has_changes = true;
    for (; patch->opened < patch->depth; patch->opened++) {
        dp_writer_open_member(writer, patch->levels[patch->opened].key, DP_ROLE_ENTRY);
        if (patch->opened == 0)
            dp_writer_entry(writer, dp_pack_patch_key(patch->definition.pack), DP_TYPE(bool), &yes);
    }
    dp_writer_entry(writer, child->key.bytes, child->type, child->data);
}

static dp_span key_at(const dp_type *type, const char *dict, size_t index)
{
    return dp_entry_key(type, dp_list_items(type, dict) + index * type->item->size);
}

/* Most keys keep their index, so a large dictionary is not searched for each. */
static const char *find_like_entry(const dp_type *type, const char *dict, const dp_child *like)
{
    if (like->index >= dp_list_count(type, dict) ||
        !dp_spans_equal(key_at(type, dict, like->index), like->key))
        return dp_dict_find(type, dict, like->key);
    return dp_list_items(type, dict) + like->index * type->item->size +
           dp_dict_value_field(type)->offset;
}

/* Merging only ever adds keys, at the end. */
static void check_keys(patching *patch, const dp_child *dict, const versions_at *at)
{
    const dp_type *type = dict->type;
    size_t count = dp_list_count(type, at->in[BEFORE]);
    bool is_kept = count <= dp_list_count(type, at->in[NOW]);
    for (size_t index = 0; is_kept && index < count; index++)
        is_kept =
            dp_spans_equal(key_at(type, at->in[BEFORE], index), key_at(type, at->in[NOW], index));
    if (!is_kept)
        report_unsaid(patch, dict->key.bytes, "remove or reorder keys");

    count = at->in[PARENT_NOW] ? dp_list_count(type, at->in[PARENT_NOW]) : 0;
    for (size_t index = 0; patch->is_reporting && index < count; index++) {
        dp_child entry = {.key = key_at(type, at->in[PARENT_NOW], index), .index = index};
        if (!find_like_entry(type, at->in[NOW], &entry) &&
            !dp_dict_find(type, at->in[BEFORE], entry.key)) {
            report_unsaid(patch, dict->key.bytes, "keep it from inheriting its parent's new keys");
            break;
        }
    }
}

static versions_at place_of(const patching *patch, const patch_level *around, const dp_child *child)
{
    const dp_fields *fields = &around->children.fields;
    size_t versions = VERSIONS;
    versions_at at = {{child->data}};
    if (patch->depth == 1 && !dp_type_is_a(patch->parent_type, fields->owner))
        versions = PARENT_NOW;
    for (size_t version = BEFORE; version < versions; version++) {
        const char *container = around->at.in[version];
        if (container)
            at.in[version] = child->field ? container + child->field->offset
                                          : find_like_entry(fields->type, container, child);
    }
    return at;
}

static bool is_same(const dp_type *type, const char *left, const char *right)
{
    return left && right && dp_values_equal(type, left, right, DP_FIELD_READ_ONLY_);
}

static void enter_level(patching *patch, const dp_type *type, const char *key,
                        const versions_at *at)
{
    patch_level *inner = &patch->levels[patch->depth++];
    dp_children_open(&inner->children, type, at->in[NOW]);
    inner->at = *at;
    inner->key = key;
}

/* A polymorphic value merges as an object does while its type stays. Then this steps inside. */
static const dp_type *enter_versions(const dp_type *type, versions_at *at)
{
    const dp_type *held = dp_load_variant(at->in[NOW]).type;
    versions_at inside = {{NULL}};
    for (size_t version = NOW; version < VERSIONS; version++) {
        dp_variant variant =
            at->in[version] ? dp_load_variant(at->in[version]) : (dp_variant){NULL, held};
        if (!held || variant.type != held)
            return type;
        inside.in[version] = variant.data;
    }
    *at = inside;
    return held;
}

static void compare(patching *patch, const dp_child *child, versions_at *at)
{
    const dp_type *type = child->type;
    const char *const *in = at->in;
    bool has_changed = !is_same(type, in[NOW], in[BEFORE]);
    if (!in[PARENT_NOW] || is_same(type, in[PARENT_NOW], in[PARENT_BEFORE])) {
        if (!has_changed)
            return;
        at->in[PARENT_NOW] = at->in[PARENT_BEFORE] = NULL;
    }
    if (type->kind == DP_KIND_POLYMORPHIC)
        type = enter_versions(type, at);
    bool merges = type->kind == DP_KIND_OBJECT || type->kind == DP_KIND_DICT;
    if (merges && in[BEFORE] && patch->depth < DP_CONFIG_MAX_DEPTH) {
        if (type->kind == DP_KIND_DICT)
            check_keys(patch, child, at);
        enter_level(patch, type, child->key.bytes, at);
    } else if (type->kind == DP_KIND_POLYMORPHIC && !dp_load_variant(in[NOW]).data) {
        report_unsaid(patch, child->key.bytes, "unset it");
    } else if (has_changed || type->kind == DP_KIND_POLYMORPHIC ||
               is_same(type, in[BEFORE], in[PARENT_BEFORE])) {
        write_change(patch, child);
    }
}

static void compare_definition(patching *patch, const versions_at *at)
{
    enter_level(patch, patch->definition.type, name_in_file(&patch->definition), at);
    while (patch->depth > 0) {
        patch_level *top = &patch->levels[patch->depth - 1];
        dp_child child;
        if (!dp_children_next(&top->children, &child)) {
            if (patch->opened > --patch->depth) {
                dp_writer_close(&patch->writer);
                patch->opened--;
            }
        } else if (child.type->kind != DP_KIND_OPAQUE &&
                   !(child.field && child.field->flags & DP_FIELD_READ_ONLY_)) {
            versions_at inner = place_of(patch, top, &child);
            compare(patch, &child, &inner);
        }
    }
}

/* Only the nearest ancestor that can be set matters: the patch gives it its present values. */
static void visit_definition(patching *patch)
{
    const dp_definition *definition = &patch->definition;
    const dp_tweak *tweak = dp_find_tweak(definition->pack, definition->object);
    versions_at at = {{definition->object,
                       tweak ? dp_tweak_original(tweak, definition->type) : definition->object}};
    dp_definition ancestor = *definition;
    patch->parent_type = definition->type;
    for (dp_definition parent; dp_definition_parent(&ancestor, &parent); ancestor = parent) {
        if (parent.is_abstract)
            continue;
        const dp_tweak *inherited = dp_find_tweak(parent.pack, parent.object);
        if (inherited) {
            at.in[PARENT_NOW] = parent.object;
            at.in[PARENT_BEFORE] = dp_tweak_original(inherited, parent.type);
            patch->parent_type = parent.type;
        }
        break;
    }
    if (!tweak && !at.in[PARENT_NOW])
        return;
    if (dp_definition_is_from_file(definition))
        compare_definition(patch, &at);
    else if (!is_same(definition->type, at.in[NOW], at.in[BEFORE]))
        report_unsaid(patch, definition->name, "change a definition that was made at run time");
}

static dp_status write_patch(patching *patch, const dp_pack *pack, dp_sink sink)
{
    dp_session_ *session = patch->console->session;
    dp_write_options options = {!session->options.is_terminal, name_in_patch, patch};
    dp_writer_start(&patch->writer, DP_CONSOLE_WRITING, sink, &options, session->error);
    patch->writer.writes_unsaved = true;
    dp_writer_open_object(&patch->writer);
    patch->has_changes = false;
    for (patch->definition = (dp_definition){0}; dp_pack_next(pack, &patch->definition);)
        if (!patch->definition.is_abstract)
            visit_definition(patch);
    dp_writer_close(&patch->writer);
    return dp_writer_finish(&patch->writer);
}

static void report_others(patching *patch)
{
    dp_console *console = patch->console;
    for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, NULL, &each);) {
        if (dp_was_set(console, &each))
            report_unsaid(patch, *each.name ? each.name : dp_type_name(each.type),
                          "change a dataport that is no definition");
    }
}

/* Steps to the next mounted pack, or to the one of that name. */
static const dp_pack *next_pack(const dp_console *console, const dp_pack *pack, const char *name)
{
    const dp_library *library = console->session->options.library;
    do
        pack = library ? dp_library_next_pack(library, pack) : NULL;
    while (pack && name && !dp_span_is(dp_span_of(name), dp_pack_name(pack)));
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
    for (const dp_pack *pack = NULL; (pack = next_pack(console, pack, name));) {
        DP_TRY(write_patch(&patch, pack, (dp_sink){0}));
        if (!patch.has_changes)
            continue;
        is_empty = false;
        DP_TRY(write_patch(&patch, pack, dp_console_sink(console)));
        if (console->session->is_mid_line)
            dp_console_print(console, "\n");
    }
    if (is_empty)
        dp_console_print(console, "{}\n");

    patch.is_reporting = true;
    for (const dp_pack *pack = NULL; (pack = next_pack(console, pack, name));)
        (void)write_patch(&patch, pack, (dp_sink){0});
    if (!name)
        report_others(&patch);
    return DP_OK;
}
