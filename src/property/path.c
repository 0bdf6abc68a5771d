#include "path.h"

#include "../core/error.h"
#include "../core/scan.h"
#include "collection.h"

typedef struct path_step {
    dp_span text; /* as written, less any brackets and quotes */
    bool is_quoted;
    bool has_escapes;
} path_step;

static void drop(dp_span *text, size_t count)
{
    text->bytes += count;
    text->length -= count;
}

static bool take_byte(dp_span *text, char wanted)
{
    bool is_there = text->length > 0 && text->bytes[0] == wanted;
    drop(text, is_there);
    return is_there;
}

/* The four digits after \u, or UINT32_MAX. */
static uint32_t take_code_unit(dp_span *text)
{
    if (!take_byte(text, 'u') || text->length < 4)
        return UINT32_MAX;
    uint32_t unit = 0;
    for (size_t left = 4; left > 0; left--, drop(text, 1)) {
        unsigned digit = dp_hex_value(text->bytes[0]);
        if (digit > 15)
            return UINT32_MAX;
        unit = unit * 16 + digit;
    }
    return unit;
}

size_t dp_take_character(dp_span *text, char *bytes)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    bytes[0] = text->bytes[0];
    drop(text, 1);
    if (bytes[0] != '\\')
        return 1;
    for (size_t at = 0; letters[at] != '\0'; at++)
        if (take_byte(text, letters[at])) {
            bytes[0] = meanings[at];
            return 1;
        }
    uint32_t point = take_code_unit(text);
    if (point >> 11 == 0xd800 >> 11 &&
        !(take_byte(text, '\\') && dp_join_surrogates(&point, take_code_unit(text))))
        return 0;
    return point == UINT32_MAX ? 0 : dp_utf8_encode(point, bytes);
}

static dp_status take_quoted_key(dp_span *path, path_step *taken, dp_error *error)
{
    *taken = (path_step){*path, true, false};
    for (char bytes[4]; !take_byte(path, '"');) {
        if (path->length == 0)
            return DP_FAIL(error, DP_BAD_SYNTAX, "a key in the path has no closing quote");
        taken->has_escapes |= path->bytes[0] == '\\';
        if (dp_take_character(path, bytes) == 0)
            return DP_FAIL(error, DP_BAD_SYNTAX, "a key in the path has a bad escape");
    }
    taken->text.length -= path->length + 1;
    return DP_OK;
}

static dp_status take_bare(dp_span *path, path_step *taken, dp_error *error)
{
    *taken = (path_step){{path->bytes, 0}, false, false};
    for (; path->length > 0; drop(path, 1), taken->text.length++)
        if (path->bytes[0] == '.' || path->bytes[0] == '[' || path->bytes[0] == ']')
            break;
    if (taken->text.length == 0)
        return DP_FAIL(error, DP_BAD_SYNTAX, "expected a key or an index in the path");
    return DP_OK;
}

static dp_status take_step(dp_span *path, path_step *taken, dp_error *error)
{
    bool is_bracketed = take_byte(path, '[');
    DP_TRY(is_bracketed && take_byte(path, '"') ? take_quoted_key(path, taken, error)
                                                : take_bare(path, taken, error));
    if (is_bracketed && !take_byte(path, ']'))
        return DP_FAIL(error, DP_BAD_SYNTAX, "expected ] after \"%.*s\" in the path",
                       DP_SPAN_ARGS(taken->text));
    if (take_byte(path, '.')) {
        if (path->length == 0 || path->bytes[0] == '[')
            return DP_FAIL(error, DP_BAD_SYNTAX, "expected a key after the dot in the path");
    } else if (path->length > 0 && path->bytes[0] != '[') {
        return DP_FAIL(error, DP_BAD_SYNTAX, "expected . or [ before \"%.*s\" in the path",
                       DP_SPAN_ARGS(*path));
    }
    return DP_OK;
}

dp_status dp_path_take_key(dp_span *path, char *room, dp_span *key)
{
    path_step taken;
    DP_TRY(take_step(path, &taken, NULL));
    *key = (dp_span){room, taken.has_escapes ? 0 : taken.text.length};
    dp_memcpy(room, taken.text.bytes, key->length);
    while (taken.has_escapes && taken.text.length > 0)
        key->length += dp_take_character(&taken.text, room + key->length);
    return DP_OK;
}

static bool names(const path_step *taken, dp_span key)
{
    if (!taken->has_escapes)
        return dp_spans_equal(taken->text, key);
    for (dp_span text = taken->text; text.length > 0;) {
        char bytes[4];
        size_t width = dp_take_character(&text, bytes);
        if (width > key.length || dp_memcmp(bytes, key.bytes, width) != 0)
            return false;
        drop(&key, width);
    }
    return key.length == 0;
}

static dp_status find_item(dp_children *items, const path_step *taken, dp_child *child,
                           dp_error *error)
{
    uint32_t index = 0;
    for (size_t at = 0; at < taken->text.length || at == 0; at++) {
        if (taken->is_quoted || taken->text.bytes[at] < '0' || taken->text.bytes[at] > '9')
            return DP_FAIL(error, DP_WRONG_TYPE, "a list takes an index such as [0], not \"%.*s\"",
                           DP_SPAN_ARGS(taken->text));
        uint32_t digit = (uint32_t)(taken->text.bytes[at] - '0');
        bool fits =
            index < UINT32_MAX / 10 || (index == UINT32_MAX / 10 && digit <= UINT32_MAX % 10);
        index = fits ? index * 10 + digit : UINT32_MAX;
    }
    if (index >= items->count)
        return DP_FAIL(error, DP_NOT_FOUND, "there is no item %.*s: it has %zu, counted from 0",
                       DP_SPAN_ARGS(taken->text), (size_t)items->count);
    items->taken = index;
    (void)dp_children_next(items, child);
    return DP_OK;
}

static void suggest_child(dp_children children, dp_span key, dp_error *error)
{
    dp_nearest nearest = dp_nearest_to(key);
    for (dp_child child; dp_children_next(&children, &child);)
        if (child.key.bytes)
            dp_nearest_offer(&nearest, child.key);
    dp_nearest_suggest(&nearest, error);
}

static dp_status find_keyed(const dp_children *container, const path_step *taken, dp_child *child,
                            dp_error *error)
{
    const dp_type *type = container->fields.type;
    if (type->kind == DP_KIND_OBJECT && !taken->has_escapes) {
        size_t ordinal;
        const dp_field_ *field = dp_find_field(type, taken->text, false, &ordinal);
        if (field && field->type) {
            *child = (dp_child){field->type, container->base + field->offset, field,
                                dp_field_key(field), 0};
            return DP_OK;
        }
    }
    for (dp_children children = *container; dp_children_next(&children, child);)
        if (child->key.bytes &&
            (names(taken, child->key) ||
             (dp_type_is_indexed(type) && dp_span_is_folded(taken->text, child->key.bytes))))
            return DP_OK;
    (void)DP_FAIL(error, DP_NOT_FOUND, "there is no %s \"%.*s\"",
                  type->kind == DP_KIND_OBJECT ? "field" : "key", DP_SPAN_ARGS(taken->text));
    DP_MESSAGE(suggest_child(*container, taken->text, error));
    return DP_NOT_FOUND;
}

dp_status dp_path_step(const dp_type *type, const void *data, dp_span *path, dp_child *child,
                       dp_error *error)
{
    path_step taken;
    DP_TRY(take_step(path, &taken, error));
    if (type->kind == DP_KIND_REFERENCE) {
        data = dp_load_pointer(data);
        type = type->item;
    }
    void *inside = dp_unconst(data);
    data = data && dp_unwrap(&type, &inside) ? inside : NULL;
    if (!data || (type->kind == DP_KIND_POLYMORPHIC && !dp_load_variant(data).type))
        return DP_FAIL(error, DP_NOT_FOUND, "it is null, so it has no \"%.*s\"",
                       DP_SPAN_ARGS(taken.text));
    dp_children children;
    if (!dp_children_open(&children, type, data))
        return DP_FAIL(error, DP_WRONG_TYPE, "it is %s, so it has no \"%.*s\"",
                       dp_describe_type(type), DP_SPAN_ARGS(taken.text));
    bool is_name = dp_type_is_indexed(type) && (taken.is_quoted || !dp_is_digit(*taken.text.bytes));
    if (dp_type_is_sequence(type) && !is_name)
        return find_item(&children, &taken, child, error);
    return find_keyed(&children, &taken, child, error);
}

dp_status dp_follow_path(dp_property root, dp_span path, dp_path_end *end, dp_error *error)
{
    *end = (dp_path_end){.property = root};
    dp_property *at = &end->property;
    for (dp_span rest = path; rest.length > 0;) {
        dp_span from = rest;
        dp_child child;
        dp_status status = dp_path_step(at->type, at->data, &rest, &child, error);
        if (status != DP_OK) {
            if (end->is_secret)
                DP_MESSAGE(dp_error_hide_secret(error));
            dp_error_in_path(error, (dp_span){path.bytes, path.length - from.length});
            return status;
        }
        if (at->type->kind == DP_KIND_REFERENCE) {
            dp_property target = {at->type->item, dp_load_pointer(at->data), true};
            *end = (dp_path_end){
                .property = target, .is_secret = end->is_secret, .referent = target, .rest = from};
        }
        const dp_type *left = at->type->kind == DP_KIND_OPTIONAL ? at->type->item : at->type;
        end->in_arena |= dp_type_is_in_arena(left) || left->kind == DP_KIND_POLYMORPHIC;
        if (child.field)
            end->field_flags |= child.field->flags;
        end->is_secret |= (end->field_flags & DP_FIELD_SECRET_) != 0;
        at->type = child.type;
        at->data = child.data;
        at->read_only |= (end->field_flags & DP_FIELD_READ_ONLY_) != 0;
    }
    return DP_OK;
}
