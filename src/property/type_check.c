#include "type_check.h"

#include "../core/arena.h"
#include "../core/error.h"
#include "collection.h"
#include "fields.h"

static void report_slip(dp_type_checker *checker, dp_error *slip, const dp_type *type,
                        const dp_field_ *field)
{
    if (field)
        dp_error_in_key(slip, dp_field_key(field));
    dp_error_in_key(slip, dp_span_of(dp_type_name(type)));
    if (checker->status == DP_OK && checker->error)
        *checker->error = *slip;
    if (checker->status == DP_OK)
        checker->status = slip->status;
    if (checker->report)
        checker->report(checker->context, slip);
}

static void queue_type(dp_type_checker *checker, const dp_type *type)
{
    for (size_t at = 0; at < checker->count; at++)
        if (checker->types[at] == type)
            return;
    const dp_type **place = dp_arena_keep(checker->scratch, sizeof(void *), _Alignof(void *));
    if (place) {
        *place = type;
        checker->types = place - checker->count++;
    } else if (checker->status == DP_OK) {
        checker->status = dp_arena_fail(checker->scratch, checker->error);
    }
}

static void check_enum_names(dp_type_checker *checker, const dp_type *owner, const dp_field_ *field,
                             const dp_enum_value_ *values)
{
    for (const dp_enum_value_ *value = values; value->name; value++) {
        const dp_enum_value_ *first = values;
        while (!dp_span_is(dp_span_of(first->name), value->name))
            first++;
        if (first->bits == value->bits)
            continue;
        dp_error slip;
        (void)DP_FAIL(&slip, DP_DUPLICATE_KEY, "two values have the name \"%.*s\"",
                      DP_SPAN_ARGS(dp_span_of(value->name)));
        report_slip(checker, &slip, owner, field);
    }
}

/* Goes through collections to what they hold, and queues the types that have a name. */
static void check_held(dp_type_checker *checker, const dp_type *owner, const dp_field_ *field)
{
    for (const dp_type *type = field ? field->type : owner; type; type = dp_type_item(type)) {
        if (type->name && type != owner) {
            queue_type(checker, type);
            return;
        }
        const dp_type *shown = dp_shown_type(type);
        if (dp_type_is_among(shown, DP_KINDS(ENUM) | DP_KINDS(FLAGS)))
            check_enum_names(checker, owner, field, shown->as.scalar.values);
        if (type->kind == DP_KIND_POLYMORPHIC) {
            const dp_family *family = type->as.variant.family;
            for (const dp_member_ *member = family->members; member < family->end; member++)
                if (dp_type_is_a(member->type, type->item))
                    queue_type(checker, member->type);
        }
        if (dp_type_item(type) == owner)
            return;
    }
}

static void check_field_keys(dp_type_checker *checker, const dp_type *type, const dp_field_ *field)
{
    dp_error slip;
    if (dp_field_is_hidden(type, field)) {
        (void)DP_FAIL(
            &slip, DP_DUPLICATE_KEY,
            "two fields have this key, so one is never read or written; give it a DP_KEY");
        report_slip(checker, &slip, type, field);
    }
    const char *const *alias = field->notes ? field->notes->aliases : NULL;
    for (size_t ordinal; alias && *alias; alias++) {
        const dp_field_ *found = dp_find_field(type, dp_span_of(*alias), true, &ordinal);
        if (found == field)
            continue;
        (void)DP_FAIL(&slip, DP_DUPLICATE_KEY, "its alias \"%.*s\" already means \"%.*s\"",
                      DP_SPAN_ARGS(dp_span_of(*alias)), DP_SPAN_ARGS(dp_field_key(found)));
        report_slip(checker, &slip, type, field);
    }
}

typedef struct byte_run {
    size_t start;
    size_t size;
} byte_run;

/* A list that is a field has two parts, its items and its count. Accessors may share their bytes,
 * and so may a second view that is not saved. */
static byte_run bytes_of_field(const dp_field_ *field, size_t part)
{
    const dp_type *type = field->type;
    if (dp_type_is_tag(type))
        return (byte_run){type->shaping->offset, part == 0 ? type->item->size : 0};
    if (type->kind == DP_KIND_ACCESSOR || field->flags & DP_FIELD_NOT_SAVED_)
        return (byte_run){0, 0};
    if (type->kind == DP_KIND_OPTIONAL && part == 1 && !type->shaping->with.mask &&
        !dp_type_is_bit_field(type->as.optional.flag))
        return (byte_run){type->as.optional.flag_offset, type->as.optional.flag->size};
    if (type->kind == DP_KIND_OPTIONAL)
        return (byte_run){type->shaping->offset, part == 0 ? type->item->size : 0};
    if (!dp_type_shares_owner(type))
        return (byte_run){field->offset, part == 0 ? type->size : 0};
    if (part == 1)
        return (byte_run){type->as.list.count_offset, type->detail};
    return (byte_run){type->as.list.items_offset,
                      dp_type_is_in_arena(type)
                          ? sizeof(void *)
                          : (size_t)type->as.list.capacity * type->item->size};
}

/* The bits of one byte of its owner that a field has. */
static unsigned bits_of_field(const dp_field_ *field, size_t at)
{
    const dp_type *type = field->type;
    if (dp_type_is_bit_field(type) && !(field->flags & DP_FIELD_NOT_SAVED_))
        return at < type->size ? ((const uint8_t *)type->shaping->with.bits)[at] : 0;
    byte_run first = bytes_of_field(field, 0), second = bytes_of_field(field, 1);
    return at - first.start < first.size || at - second.start < second.size ? UINT8_MAX : 0;
}

static bool fields_overlap(const dp_field_ *left, const dp_field_ *right)
{
    const dp_type *narrow = dp_type_is_bit_field(left->type) ? left->type : right->type;
    for (size_t at = 0; dp_type_is_bit_field(narrow) && at < narrow->size; at++)
        if (((const uint8_t *)narrow->shaping->with.bits)[at] &&
            bits_of_field(left, at) & bits_of_field(right, at))
            return true;
    for (size_t parts = 0; parts < 4; parts++) {
        byte_run a = bytes_of_field(left, parts / 2), b = bytes_of_field(right, parts % 2);
        if (a.size > 0 && b.size > 0 && a.start < b.start + b.size && b.start < a.start + a.size)
            return true;
    }
    return false;
}

static void check_overlaps(dp_type_checker *checker, const dp_type *type, const dp_field_ *field)
{
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields) && fields.field != field;) {
        if (!fields_overlap(fields.field, field))
            continue;
        dp_error slip;
        (void)DP_FAIL(&slip, DP_BAD_VALUE,
                      "its member overlaps that of \"%.*s\", so reading one changes the other",
                      DP_SPAN_ARGS(dp_field_key(fields.field)));
        report_slip(checker, &slip, type, field);
    }
}

static void check_one_type(dp_type_checker *checker, const dp_type *type)
{
    if (type->kind != DP_KIND_OBJECT) {
        check_held(checker, type, NULL);
        return;
    }
    if (type->parent)
        queue_type(checker, type->parent);
    const dp_case_ *each =
        type == dp_unalias(type) && dp_type_is_union(type) ? type->shaping->with.cases : NULL;
    for (; each && each->type; each++)
        queue_type(checker, each->type);
    if (type->parent && dp_type_is_union(type->parent) && !dp_type_is_view(type)) {
        dp_error slip;
        (void)DP_FAIL(&slip, DP_UNSUPPORTED,
                      "a type that derives from a union has none of its cases");
        report_slip(checker, &slip, type, NULL);
    }
    for (dp_fields fields = dp_fields_of(type); dp_fields_next(&fields);) {
        const dp_field_ *field = fields.field;
        /* What is already wrong in the parent is reported there. */
        if (fields.owner == type) {
            check_field_keys(checker, type, field);
            check_overlaps(checker, type, field);
            check_held(checker, type, field);
        } else if (!dp_field_is_hidden(type->parent, field) && dp_field_is_hidden(type, field)) {
            check_field_keys(checker, type, field);
        }
    }
}

void dp_check_description(dp_type_checker *checker, const dp_type *type)
{
    size_t next = checker->count;
    for (queue_type(checker, type); next < checker->count; next++)
        check_one_type(checker, checker->types[next]);
}

dp_status dp_type_check(const dp_type *type, dp_arena *scratch, dp_error_hook *report,
                        void *context, dp_error *error)
{
    dp_mark before = dp_arena_mark(scratch);
    dp_type_checker checker = {
        .scratch = scratch, .report = report, .context = context, .error = error};
    dp_check_description(&checker, type);
    dp_arena_rewind(scratch, before);
    return checker.status;
}
