#include <dataport/library.h>

#include "../json/json.h"
#include "../manager/pinned.h"
#include "../pool/pool.h"
#include "../serial/reader.h"

typedef struct dp_record_ {
    struct dp_record_ *older;
    const dp_member_ *member;
    const char *name;
    void *object;
} definition;

typedef struct mounting {
    dp_reader reader;
    dp_library *library;
    dp_pack *pack;
    const dp_type *default_type;
} mounting;

/* Looks ahead for "_type", which may come after the fields, on a copy of the lexer. */
static dp_status find_type_name(dp_lexer *lexer, dp_span *name)
{
    for (;;) {
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            break;
        if (dp_span_is(lexer->input.text, "_type")) {
            DP_TRY(dp_lexer_value(lexer));
            *name = lexer->token == DP_TOKEN_STRING ? lexer->input.text : (dp_span){0};
            break;
        }
        DP_TRY(dp_lexer_skip(lexer));
    }
    if (!name->bytes)
        return DP_FAIL(lexer->input.error, DP_MISSING,
                       "expected \"_type\" with the name of a type");
    return DP_OK;
}

static dp_status skip_type(dp_reader *reader, dp_span key)
{
    return dp_span_is(key, "_type") ? dp_lexer_skip(&reader->lexer) : DP_UNKNOWN_KEY;
}

static dp_status choose_member(mounting *mount, const dp_member_ **member)
{
    dp_lexer *lexer = &mount->reader.lexer;
    dp_lexer opened = *lexer;
    dp_span name =
        mount->default_type ? dp_span_of(dp_type_name(mount->default_type)) : (dp_span){0};
    DP_TRY(find_type_name(lexer, &name));
    *member = dp_family_member_named(mount->library->family, name);
    if (!*member || !(*member)->pool || (*member)->type->kind != DP_KIND_OBJECT)
        return DP_FAIL(lexer->input.error, DP_WRONG_TYPE,
                       "there can be no definition of type \"%.*s\"", DP_SPAN_ARGS(name));
    *lexer = opened;
    return DP_OK;
}

static dp_status read_definition(mounting *mount, const char *name)
{
    dp_lexer *lexer = &mount->reader.lexer;
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token != DP_TOKEN_OBJECT)
        return DP_FAIL(lexer->input.error, DP_WRONG_TYPE, "a definition is an object");
    const dp_member_ *member;
    DP_TRY(choose_member(mount, &member));

    definition *made = dp_arena_keep(&mount->pack->arena, sizeof *made, _Alignof(definition));
    if (!made)
        return dp_arena_fail(&mount->pack->arena, lexer->input.error);
    *made = (definition){mount->pack->records.last, member, name, dp_pool_take(member)};
    if (!made->object)
        return DP_FAIL(lexer->input.error, DP_FULL, "the pool of %s is full: it holds %zu",
                       dp_type_name(member->type), (size_t)member->capacity);
    dp_status status = dp_pin(mount->library->manager, name, member->type, made->object);
    if (status != DP_OK) {
        dp_pool_give(member, made->object);
        return DP_FAIL(lexer->input.error, status, "cannot publish it: %s", dp_status_text(status));
    }
    mount->pack->records.last = made;
    dp_apply_defaults(member->type, made->object);
    return dp_read_members(&mount->reader, member->type, made->object);
}

static dp_status read_file(mounting *mount, const dp_source *file)
{
    dp_lexer *lexer = &mount->reader.lexer;
    DP_TRY(dp_reader_open(&mount->reader, file, &dp_json_grammar));
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token != DP_TOKEN_OBJECT)
        return DP_FAIL(lexer->input.error, DP_WRONG_TYPE, "a pack is an object of definitions");
    for (;;) {
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            return dp_lexer_finish(lexer);
        dp_text name;
        DP_TRY(dp_store_string(DP_TYPE(dp_text), &name, lexer->input.text, &mount->pack->arena,
                               lexer->input.error));
        dp_status status = read_definition(mount, name);
        if (status != DP_OK) {
            DP_MESSAGE(dp_error_in_key(lexer->input.error, dp_span_of(name)));
            return status;
        }
    }
}

static void discard(dp_library *library, dp_pack *pack)
{
    for (; pack->records.last; pack->records.last = pack->records.last->older) {
        dp_unpin(library->manager, pack->records.last->object);
        dp_pool_give(pack->records.last->member, pack->records.last->object);
    }
    dp_arena_clear(&pack->arena);
}

dp_status dp_mount(dp_library *library, dp_pack *pack, const dp_source *files, size_t file_count,
                   const dp_mount_options *options, dp_error *error)
{
    static const dp_mount_options defaults = {0};
    options = options ? options : &defaults;
    if (pack->library)
        return DP_FAIL(error, DP_REFERENCED, "the pack \"%s\" is already mounted",
                       pack->arena.name);
    mounting mount = {
        .reader = {.lexer = {.input = {.scratch = &pack->arena, .error = error},
                             .strict = options->strict},
                   .arena = &pack->arena,
                   .skip_unknown = options->skip_unknown,
                   .reserved = skip_type},
        .library = library,
        .pack = pack,
        .default_type = options->default_type,
    };
    for (size_t at = 0; at < file_count; at++) {
        dp_status status = read_file(&mount, &files[at]);
        if (status != DP_OK) {
            status = dp_input_locate(&mount.reader.lexer.input, status);
            discard(library, pack);
            return status;
        }
    }
    pack->library = library;
    return DP_OK;
}
