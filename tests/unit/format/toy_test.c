/* A whole format outside the library: `key = value` lines, with a `[name]` line before each
 * definition of a pack. */
#include "serial/token_reader.h"
#include "serial/writer.h"
#include "test.h"

/* Reading ------------------------------------------------------------------------------------- */

enum {
    BEFORE_OBJECT,
    BEFORE_MEMBER,
    BEFORE_TEXT
};

/* Takes up to `stop` or the end of the line, and then that mark. */
static dp_status take_until(dp_input *input, int stop)
{
    dp_input_release_text(input);
    DP_TRY(dp_input_spill(input, "", 0));
    for (int next; (next = dp_input_peek(input)) != stop;) {
        if (next == '\n' || next == DP_INPUT_END)
            return stop == '\n' ? DP_OK : dp_input_unexpected(input, "'=' or ']'");
        DP_TRY(dp_input_take_run(input, input->cursor + 1));
    }
    dp_input_advance(input);
    return DP_OK;
}

static dp_status toy_value(dp_lexer *lexer)
{
    bool is_text = lexer->state == BEFORE_TEXT;
    dp_input_blame_cursor(&lexer->input);
    lexer->state = BEFORE_MEMBER;
    lexer->token = is_text ? DP_TOKEN_STRING : DP_TOKEN_OBJECT;
    lexer->depth = (uint16_t)(lexer->depth + !is_text);
    DP_TRY(is_text ? take_until(&lexer->input, '\n') : DP_OK);
    lexer->input.text = dp_span_trim(lexer->input.text);
    return DP_OK;
}

static dp_status toy_next(dp_lexer *lexer)
{
    dp_input *input = &lexer->input;
    int next = dp_input_skip_blanks(input);
    dp_input_blame_cursor(input);
    if (next == DP_INPUT_END || (next == '[' && lexer->depth > 1)) {
        lexer->depth--;
        lexer->token = DP_TOKEN_END;
        return DP_OK;
    }
    lexer->token = DP_TOKEN_KEY;
    lexer->state = dp_input_take(input, "[") ? BEFORE_OBJECT : BEFORE_TEXT;
    DP_TRY(take_until(input, next == '[' ? ']' : '='));
    input->text = dp_span_trim(input->text);
    return DP_OK;
}

static dp_status take_nothing(dp_lexer *lexer)
{
    (void)lexer;
    return DP_OK;
}

static bool is_toy(dp_input *input)
{
    return text_contains(input->source->name, ".toy");
}

/* Writing ------------------------------------------------------------------------------------- */

static void toy_open(dp_emitter *out, const dp_label *label, dp_container container)
{
    (void)label, (void)container;
    if (out->depth++ > 0)
        DP_EMIT_FAIL(out, DP_UNSUPPORTED, "lines cannot nest");
}

static void toy_close(dp_emitter *out, const char *name, dp_role role, dp_container container)
{
    (void)name, (void)role, (void)container;
    out->depth--;
}

static void toy_scalar(dp_emitter *out, const dp_label *label, dp_span text, dp_spelling spelling)
{
    (void)spelling;
    dp_emit_text(out, out->has_members ? "\n" : "");
    dp_emit_text(out, label->name);
    dp_emit_text(out, " = ");
    dp_emit_bytes(out, text.bytes, text.length);
    out->has_members = true;
}

static const dp_format toy = {
    "toy",
    &(const dp_read_format){.syntax = &(const dp_syntax){.start = take_nothing,
                                                         .value = toy_value,
                                                         .next = toy_next,
                                                         .finish = take_nothing,
                                                         .skip = dp_lexer_skip_tokens},
                            .recognise = is_toy,
                            .begin = dp_tokens_begin,
                            .step = dp_tokens_step,
                            .text = dp_tokens_text,
                            .store = dp_tokens_store_text},
    &(const dp_write_format){.syntax = &(const dp_emit_syntax){toy_open, toy_close, toy_scalar},
                             .number = dp_write_decimal},
};

/* Using it ------------------------------------------------------------------------------------ */

typedef struct gun {
    int damage;
    char sound[12];
    const struct gun *next;
} gun;

DP_STRUCT(gun, DP_FIELD(gun, damage, DP_RANGE(0, 100)), DP_FIELD(gun, sound),
          DP_FIELD(gun, next, DP_REFERENCE(gun), DP_NOT_SAVED));
DP_FAMILY(guns, DP_POOLED(gun, 6));
static DP_MANAGER(ports, 4, 0);
static DP_LIBRARY(library, &ports, &guns);
static DP_PACK(pack, 4096);
static DP_ARENA(scratch, 1024);

static const dp_format *const toy_alone[] = {&toy, NULL};

static bool add_to_text(void *text, const char *bytes, size_t count)
{
    memcpy((char *)text + strlen(text), bytes, count);
    return true;
}

TEST(a_value_is_read_and_written)
{
    gun laser = {0};
    dp_source file = dp_source_from_text("laser.toy", "sound=zap zap\n\n  damage =  12");
    assert_ok(dp_read_as(toy_alone, DP_PROPERTY(gun, &laser), &file, &scratch, NULL, NULL));
    char text[64] = "";
    assert_ok(
        dp_write_as(&toy, DP_PROPERTY(gun, &laser), (dp_sink){add_to_text, text}, NULL, NULL));
    assert_string_equal(text, "damage = 12\nsound = zap zap\n");
}

TEST(it_gets_the_checks_and_the_errors_of_any_format)
{
    gun laser = {0};
    dp_error error;
    dp_source file = dp_source_from_text("laser.toy", "sound = zap\ndamage = 101\n");
    assert_status(dp_read_as(toy_alone, DP_PROPERTY(gun, &laser), &file, &scratch, NULL, &error),
                  DP_OUT_OF_RANGE);
    assert_int_equal(error.line, 2);
    assert_path(error, "damage");
    assert_string_equal(laser.sound, "");

    file = dp_source_from_text("laser.json", "{}");
    assert_status(dp_read_as(toy_alone, DP_PROPERTY(gun, &laser), &file, &scratch, NULL, &error),
                  DP_UNSUPPORTED);
}

TEST(a_pack_mixes_it_with_other_formats)
{
    static const dp_format *const formats[] = {&toy, &dp_xml, &dp_json, NULL};
    dp_source files[] = {
        dp_source_from_text("guns.toy", "[heavy]\n_extends = laser\nnext = laser\n"
                                        "[laser]\n_type = gun\ndamage = 5\nsound = zap\n"),
        dp_source_from_text("mod.xml", "<p><gun _name='laser' _patch='true' damage='7'/></p>"),
        dp_source_from_text("mod.json", "{\"heavy\": {\"_patch\": true, \"sound\": \"boom\"}}"),
    };
    assert_ok(dp_mount_as(formats, &library, &pack, files, COUNT_OF(files), NULL, NULL));
    const gun *heavy = NULL;
    assert_ok(dp_library_find(&library, "heavy", gun, &heavy));
    assert_int_equal(heavy->damage, 7);
    assert_string_equal(heavy->sound, "boom");
    assert_string_equal(heavy->next->sound, "zap");
    assert_ok(dp_reload_as(toy_alone, &library, &pack, files, 1, NULL, NULL));
    assert_int_equal(heavy->damage, 5);
    assert_ok(dp_unmount(&library, &pack, NULL));
}

RUN_TESTS(CASE(a_value_is_read_and_written), CASE(it_gets_the_checks_and_the_errors_of_any_format),
          CASE(a_pack_mixes_it_with_other_formats))
