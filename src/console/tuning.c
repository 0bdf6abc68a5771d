/* Changing several fields as one, going back to the defaults, and printing what differs from them.
 */
#include "../core/error.h"
#include "../core/whole.h"
#include "../property/collection.h"
#include "../property/store.h"
#include "../property/value.h"
#include "../type/shapes.h"
#include "blocks.h"
#include "change.h"
#include "console.h"
#include "show.h"
#include "target.h"

/* `begin`, `commit` and `cancel` --------------------------------------------------------------- */

static dp_status run_begin(dp_console *console, void *context)
{
    (void)context;
    dp_session_ *session = console->session;
    if (session->is_changing)
        return DP_FAIL(session->error, DP_REFERENCED, "a change is open: commit or cancel it");
    dp_console_unstage(console);
    session->is_changing = true;
    session->has_failed = false;
    return DP_OK;
}

static dp_status run_cancel(dp_console *console, void *context)
{
    (void)context;
    console->session->is_changing = false;
    dp_console_unstage(console);
    return DP_OK;
}

/* Any failure counts, since a `set` that lost bytes on the line may look like anything. */
static dp_status may_commit(const dp_console *console)
{
    const dp_session_ *session = console->session;
    if (!session->is_changing)
        return DP_FAIL(session->error, DP_NOT_FOUND, "no change is open");
    if (session->has_failed)
        return DP_FAIL(session->error, DP_BAD_VALUE, "a line failed, so nothing has changed");
    for (const dp_staged *each = session->staged; each; each = each->next)
        if (!dp_find_object(console, each->type, each->live, &(dp_dataport){0}))
            return DP_FAIL(session->error, DP_STALE, "a dataport is gone, so nothing has changed");
    return DP_OK;
}

static dp_status run_commit(dp_console *console, void *context)
{
    (void)context;
    dp_status status = may_commit(console);
    console->session->is_changing = false;
    return dp_console_settle(console, status);
}

/* `resize` ------------------------------------------------------------------------------------- */

static bool is_inline_list(const dp_type *type)
{
    return type->kind == DP_KIND_LIST && !dp_type_is_in_arena(type);
}

static void resize_list(const dp_type *type, void *data, size_t count)
{
    char *items = dp_list_items(type, data);
    for (size_t at = dp_list_count(type, data); at < count; at++)
        dp_apply_defaults(type->item, items + at * type->item->size);
    dp_list_put(type, data, items, count);
}

/* Stages the dataport that the next word names, and follows the word after it in the copy. */
static dp_status stage_target(dp_console *console, dp_staged **staged, dp_span *path,
                              dp_path_end *end)
{
    dp_dataport dataport;
    DP_TRY(dp_take_target(console, &dataport, path));
    DP_TRY(dp_console_stage(console, &dataport, staged));
    return dp_follow_to_write(console, &dataport, *path, end);
}

static dp_status stage_resize(dp_console *console)
{
    dp_error *error = console->session->error;
    dp_staged *staged;
    dp_span path;
    dp_path_end end;
    uint32_t count;
    DP_TRY(stage_target(console, &staged, &path, &end));
    DP_TRY(dp_store_number(DP_TYPE(uint32_t), &count, dp_span_of(dp_console_word(console)), error));
    const dp_type *type = end.property.type;
    void *data = end.property.data;
    if (type->kind == DP_KIND_OPTIONAL && (count <= 1 || is_inline_list(type->item))) {
        dp_set_present(type, data, count > 0 || is_inline_list(type->item));
        if (!dp_unwrap(&type, &data) || !is_inline_list(type))
            return DP_OK;
    }
    if (!is_inline_list(type))
        return DP_FAIL(error, DP_WRONG_TYPE, "it is no list that lies in its struct");
    if (count > type->as.list.capacity)
        return dp_fail_list_full(type, error);
    resize_list(type, data, count);
    return DP_OK;
}

static dp_status run_resize(dp_console *console, void *context)
{
    (void)context;
    return dp_console_settle(console, stage_resize(console));
}

/* `defaults` ----------------------------------------------------------------------------------- */

/* Copies all but the kept and read-only fields, and the members that nothing describes. */
static DP_NOINLINE dp_status copy_defaults(const dp_type *type, char *to, const char *defaults,
                                           dp_error *error)
{
    dp_light_walk walk;
    for (dp_light_walk_start(&walk, type, defaults); dp_light_walk_next(&walk);) {
        const dp_child *at = &walk.at;
        bool stays = at->type->kind == DP_KIND_OPAQUE;
        if (at->field) {
            /* A tag that stays has its own case, where the default case's fields have no place. */
            const dp_type *owner = walk.open.fields.owner;
            stays |= at->field->flags & (DP_FIELD_KEPT_ | DP_FIELD_READ_ONLY_) ||
                     (dp_type_is_view(owner) &&
                      dp_live_type(owner->parent, to + (walk.open.base - defaults)) != owner);
        }
        if (walk.step == DP_STEP_CLOSE || (!stays && dp_type_is_divisible(at->type)))
            continue;
        if (!stays)
            dp_copy_shallow(at->type, to + ((const char *)at->data - defaults), at->data);
        dp_light_walk_skip(&walk);
    }
    return dp_light_walk_end(&walk, DP_OK, error);
}

static dp_status stage_defaults(dp_console *console)
{
    dp_error *error = console->session->error;
    dp_staged *staged;
    dp_span path;
    dp_path_end end, fresh;
    DP_TRY(stage_target(console, &staged, &path, &end));
    if (end.field_flags & DP_FIELD_KEPT_)
        return DP_FAIL(error, DP_READ_ONLY, "the field is kept");
    const dp_type *type = end.property.type;
    void *defaults = dp_block_take(console, staged->type->size, dp_type_align(staged->type));
    if (!defaults)
        return dp_block_fail(console);
    dp_apply_defaults(staged->type, defaults);
    /* What the whole's defaults lack, such as an item of a list, has its own. */
    if (dp_follow_path((dp_property){staged->type, defaults, false}, path, &fresh, NULL) != DP_OK ||
        fresh.property.type != type) {
        fresh.property.data = defaults;
        dp_apply_defaults(type, defaults);
    }
    dp_status status = copy_defaults(type, end.property.data, fresh.property.data, error);
    dp_block_give(console, defaults);
    return status;
}

static dp_status run_defaults(dp_console *console, void *context)
{
    (void)context;
    return dp_console_settle(console, stage_defaults(console));
}

/* `diff` ---------------------------------------------------------------------------------------
 *
 * It walks a copy of the value beside one of the defaults. Each command that changes the shape is
 * also carried out on the second, which so stays what a fresh device would have by then. */

typedef struct differences {
    dp_console *console;
    const dp_dataport *dataport;
    bool has_begun;
    bool must_print; /* the value of an optional that was absent */
    dp_light_walk walk;
} differences;

static DP_NOINLINE void print_diff_path(const differences *diff)
{
    dp_console *console = diff->console;
    bool is_first = true;
    for (size_t depth = 1; depth <= diff->walk.depth; depth++) {
        dp_children container;
        dp_child step;
        dp_light_walk_find(&diff->walk, depth, &container, &step);
        if (container.fields.type->kind == DP_KIND_OPTIONAL)
            continue;
        if (!step.key.bytes) {
            dp_console_say(console, "[%zu]", step.index);
        } else if (dp_needs_quotes(step.key, " \"\\.[]")) {
            dp_console_print(console, "[");
            dp_console_quote(console, step.key);
            dp_console_print(console, "]");
        } else {
            dp_console_write(console, ".", !is_first);
            dp_console_write(console, step.key.bytes, step.key.length);
        }
        is_first = false;
    }
    dp_console_print(console, is_first ? ". " : " ");
}

static void begin_diff_line(differences *diff, const char *command)
{
    dp_console_say(diff->console, "%s%s ", diff->has_begun ? "" : "begin\n", command);
    diff->has_begun = true;
    dp_console_print_dataport(diff->console, diff->dataport);
    dp_console_print(diff->console, " ");
    print_diff_path(diff);
}

/* Returns whether the twin differed, and makes it the same. */
static DP_NOINLINE bool match_twin(const dp_type *type, const void *data, void *twin)
{
    if (dp_type_is_counted(type))
        return dp_list_count(type, data) + dp_list_count(type, twin) > 0;
    if (type->kind == DP_KIND_POLYMORPHIC)
        return dp_load_variant(data).data != dp_load_variant(twin).data;
    if (dp_leaves_equal(type, data, twin))
        return false;
    dp_copy_shallow(type, twin, data);
    return true;
}

static bool has_no_text(const dp_type *type, const void *data)
{
    return type->kind == DP_KIND_FLOAT &&
           !(DP_CONFIG_FLOATS && dp_float_is_finite(type->size, dp_load_bits(type, data)));
}

static void diff_step(differences *diff, void *twin)
{
    dp_light_walk *walk = &diff->walk;
    const dp_type *type = walk->at.type;
    const void *data = walk->at.data;
    bool is_shown = !dp_walk_is_at_unshown(walk) &&
                    !(walk->at.field && walk->at.field->flags & DP_FIELD_READ_ONLY_);
    bool differs = diff->must_print;
    size_t count = 1;
    diff->must_print = false;
    if (is_shown && dp_type_is_divisible(type))
        return;
    if (is_shown && is_inline_list(type)) {
        count = dp_list_count(type, data);
        differs |= count != dp_list_count(type, twin);
        resize_list(type, twin, count);
    } else if (is_shown && type->kind == DP_KIND_OPTIONAL && walk->step == DP_STEP_OPEN) {
        bool was_absent = !dp_live_type(type, twin);
        dp_set_present(type, twin, true);
        differs = was_absent && dp_type_is_divisible(type->item);
        diff->must_print = was_absent && !differs;
    } else {
        dp_light_walk_skip(walk);
        if (type->kind == DP_KIND_OPTIONAL)
            differs |= dp_live_type(type, twin) != NULL;
        else if (is_shown || dp_type_is_tag(type))
            differs |= match_twin(type, data, twin);
    }
    if (!differs || !is_shown || type->kind == DP_KIND_OPAQUE)
        return;
    if (walk->step == DP_STEP_OPEN) {
        begin_diff_line(diff, "resize");
        dp_console_say(diff->console, "%zu", count);
    } else {
        begin_diff_line(diff, has_no_text(type, data) ? "# set" : "set");
        dp_console_show(diff->console, type, data);
    }
    dp_console_print(diff->console, "\n");
}

static dp_status diff_dataport(dp_console *console, const dp_dataport *dataport)
{
    const dp_type *type = dataport->type;
    char *now = dp_block_take(console, 2 * (size_t)type->size, dp_type_align(type));
    if (!now)
        return dp_block_fail(console);
    dp_port_lock_state before = dp_port_lock();
    dp_copy_whole(now, dataport->object, type->size);
    dp_port_unlock(before);
    dp_apply_defaults(type, now + type->size);

    differences diff = {.console = console, .dataport = dataport};
    for (dp_light_walk_start(&diff.walk, type, now); dp_light_walk_next(&diff.walk);)
        if (diff.walk.step != DP_STEP_CLOSE)
            diff_step(&diff, (char *)diff.walk.at.data + type->size);
    dp_status status = dp_light_walk_end(&diff.walk, DP_OK, console->session->error);
    if (diff.has_begun)
        dp_console_print(console, status == DP_OK ? "commit\n" : "cancel\n");
    dp_block_give(console, now);
    return status;
}

/* Definitions are read-only dataports, and so are left to `tweaks`. */
static dp_status run_diff(dp_console *console, void *context)
{
    (void)context;
    const char *prefix = dp_console_word(console);
    for (dp_dataport each = {0}; dp_manager_next(console->session->manager, NULL, prefix, &each);)
        if (!each.read_only && each.type->kind != DP_KIND_OPAQUE)
            DP_TRY(diff_dataport(console, &each));
    return DP_OK;
}

const dp_command dp_tuning_commands[] = {
    {"begin", NULL, "hold back changes until commit", run_begin},
    {"commit", NULL, "check them, and make them as one", run_commit},
    {"cancel", NULL, "drop them", run_cancel},
    {"resize", "NAME PATH COUNT", "drop or add a list's last items", run_resize},
    {"defaults", "NAME [PATH]", "go back to the defaults", run_defaults},
    {"diff", "[PREFIX]", "print what differs from them, as commands", run_diff},
    {0},
};
