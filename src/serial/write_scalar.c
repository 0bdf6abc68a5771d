/* Choosing the text of a number, a name, a string or a reference. */
#include "write_steps.h"

_Static_assert(DP_SCALAR_TEXT_SIZE >= DP_EMIT_BARE_MAX && DP_NUMBER_TEXT_MAX <= DP_EMIT_BARE_MAX,
               "the emitters copy numbers in one piece");

DP_INLINE void emit(dp_writer *writer, const dp_label *label, dp_span text, dp_spelling spelling)
{
    writer->format->syntax->scalar(&writer->out, label, text, spelling);
}

void dp_writer_string(dp_writer *writer, const dp_label *label, const char *text)
{
    emit(writer, label, dp_span_of(text), DP_SPELLING_STRING);
}

void dp_writer_null(dp_writer *writer, const dp_label *label)
{
    emit(writer, label, (dp_span){"", 0}, DP_SPELLING_NULL);
}

bool dp_writer_check_length(dp_writer *writer, const dp_type *type, dp_span text)
{
    if (dp_type_is_in_arena(type) || text.length < type->size)
        return true;
    DP_EMIT_FAIL(&writer->out, DP_TOO_LONG, "the text fills all %zu bytes, with no NUL",
                 text.length);
    return false;
}

static void write_number(dp_writer *writer, const dp_label *label, const dp_type *type,
                         uint64_t bits)
{
    char text[DP_SCALAR_TEXT_SIZE];
    size_t length = dp_format_bits(type, bits, text);
    if (length != 0)
        emit(writer, label, (dp_span){text, length}, DP_SPELLING_BARE);
    else if (DP_CONFIG_FLOATS)
        DP_EMIT_FAIL(&writer->out, DP_BAD_VALUE, "NaN and infinity cannot be written");
    else
        DP_EMIT_FAIL(&writer->out, DP_UNSUPPORTED, "this build has no floats");
}

/* A reader trims names and splits flags, so a value with such a name is written as a number. */
static bool survives_trimming(const char *name)
{
    return (uint8_t)name[0] > ' ' && (uint8_t)name[dp_strlen(name) - 1] > ' ';
}

static bool survives_splitting(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == '|' || *at == ',')
            return false;
    return survives_trimming(name);
}

static void write_flags(dp_writer *writer, const dp_label *label, const dp_type *type,
                        uint64_t bits)
{
    static const dp_label item = {"", 0, DP_ROLE_ITEM};
    if (!dp_writer_may_nest(writer))
        return;
    const dp_emit_syntax *syntax = writer->format->syntax;
    syntax->open(&writer->out, label, DP_SHAPE_FLAG_ROW);
    for (uint64_t left = bits, before = bits;; before = left) {
        const char *name = dp_take_flag(type, &left);
        if (!name)
            break;
        if (survives_splitting(name)) {
            dp_writer_string(writer, &item, name);
            bits ^= before ^ left;
        }
    }
    if (bits != 0)
        write_number(writer, &item, type, bits);
    syntax->close(&writer->out, label->name, label->role, DP_SHAPE_FLAG_ROW);
}

static void write_reference(dp_writer *writer, const dp_label *label, const dp_type *type,
                            const void *target)
{
    if (!target) {
        dp_writer_null(writer, label);
        return;
    }
    const dp_write_options *options = &writer->options;
    const char *name =
        options->name_of ? options->name_of(options->context, type->item, target) : NULL;
    if (!name || !*name)
        DP_EMIT_FAIL(&writer->out, DP_NOT_FOUND, "the %s that it refers to has no name%s",
                     dp_type_name(type->item), options->name_of ? "" : ": set `name_of`");
    else if (writer->format->trims_names && !survives_trimming(name))
        DP_EMIT_FAIL(&writer->out, DP_BAD_VALUE, "XML would lose the space around \"%.*s\"",
                     DP_SPAN_ARGS(dp_span_of(name)));
    else
        dp_writer_string(writer, label, name);
}

void dp_writer_scalar(dp_writer *writer, const dp_label *label, const dp_type *type,
                      const void *data)
{
    dp_shown shown;
    if (type->kind == DP_KIND_ACCESSOR) {
        data = dp_show(type, data, &shown);
        type = type->item;
    }
    if (dp_type_is_number(type)) {
        uint64_t bits = dp_load_bits(type, data);
        const char *name = type->kind == DP_KIND_ENUM ? dp_enum_name(type, bits) : NULL;
        if (name && (!writer->format->trims_names || survives_trimming(name)))
            dp_writer_string(writer, label, name);
        else if (type->kind == DP_KIND_FLAGS)
            write_flags(writer, label, type, bits);
        else
            write_number(writer, label, type, bits);
    } else if (type->kind == DP_KIND_STRING) {
        dp_span text = dp_load_string(type, data);
        if (dp_writer_check_length(writer, type, text))
            emit(writer, label, text, DP_SPELLING_STRING);
    } else if (type->kind == DP_KIND_REFERENCE) {
        write_reference(writer, label, type, dp_load_pointer(data));
    } else {
        DP_EMIT_FAIL(&writer->out, DP_UNSUPPORTED, "%s is opaque", dp_type_name(type));
    }
}
