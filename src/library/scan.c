/* The one pass through a file that finds its definitions and patches. */
#include "../xml/xml.h"
#include "heading.h"

/* A definition while its keys are being read. */
typedef struct scanning {
    dp_heading heading;
    dp_mark before;     /* its name, or its place in the list */
    dp_mark before_key; /* the key that was met last */
    dp_draft *spare;    /* left from an early read that gave up */
    dp_status fault;    /* recorded, and reported once the name is known */
    size_t fault_at;
    bool has_odd_element; /* its XML element names no type */
} scanning;

static dp_status take_text(dp_load *load, dp_heading *heading, dp_reserved_key key)
{
    const dp_lexer *lexer = &load->reader.lexer;
    if (lexer->token == DP_TOKEN_NULL)
        return DP_OK;
    if (key == DP_RESERVED_TYPE)
        return dp_heading_type(load, heading, lexer->input.text);
    if (key == DP_RESERVED_NAME)
        return dp_heading_name(load, heading, lexer->input.text);
    heading->extends_at = lexer->input.token_offset;
    return dp_heading_extends(load, heading, lexer->input.text);
}

/* Keeps the first fault that leaves the lexer fit to go on. */
static void note_fault(dp_load *load, scanning *scan, dp_status status)
{
    if (scan->fault == DP_OK) {
        scan->fault = status;
        scan->fault_at = load->reader.lexer.input.token_offset;
    }
}

static dp_status take_key(dp_load *load, scanning *scan, dp_reserved_key key)
{
    dp_reader *reader = &load->reader;
    dp_heading *heading = &scan->heading;
    if (scan->fault != DP_OK && (key != DP_RESERVED_NAME || heading->record))
        return dp_lexer_skip(&reader->lexer);
    if (heading->keys >> key & 1)
        return DP_FAIL(load->error, DP_DUPLICATE_KEY, "\"%s\" is given twice",
                       load->keys[key].bytes);
    heading->keys |= 1u << key;
    bool is_flag = key == DP_RESERVED_ABSTRACT || key == DP_RESERVED_PATCH;
    bool *flag = key == DP_RESERVED_PATCH ? &heading->is_patch : &heading->is_abstract;
    dp_status status = is_flag ? dp_read_value(reader, DP_TYPE(bool), flag) : dp_read_text(reader);
    if (status != DP_OK) {
        DP_MESSAGE(dp_error_in_key(load->error, load->keys[key]));
        return status;
    }
    status = is_flag ? DP_OK : take_text(load, heading, key);
    if (key != DP_RESERVED_TYPE)
        return status;
    note_fault(load, scan, status);
    return DP_OK;
}

/* Takes underscore keys, up to the first other member or the end. */
static dp_status take_keys(dp_load *load, scanning *scan)
{
    dp_lexer *lexer = &load->reader.lexer;
    for (;;) {
        scan->before_key = dp_lexer_mark(lexer);
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END || lexer->token == DP_TOKEN_TEXT)
            return DP_OK;
        dp_reserved_key key = dp_classify_key(load, lexer->input.text);
        if (key == DP_RESERVED_COUNT)
            return DP_OK;
        DP_TRY(take_key(load, scan, key));
    }
}

static bool names_unknown_type(const dp_load *load, const scanning *scan)
{
    return scan->has_odd_element && !scan->heading.text.type && !load->options->default_type;
}

/* Whether all that it needs is known, so far as its first keys tell. */
static bool may_read_early(const dp_load *load, const scanning *scan)
{
    const dp_heading *heading = &scan->heading;
    if (scan->fault != DP_OK || !heading->record || heading->record->draft || heading->is_patch ||
        names_unknown_type(load, scan))
        return false;
    const dp_draft *parent = heading->extends ? heading->extends->draft : NULL;
    if (heading->extends ? !parent || !parent->is_read || parent->text.next
                         : !heading->text.type && !load->options->default_type)
        return false;
    return !load->library->first ||
           dp_check_name_free(load->library, load->pack, heading->record->listing.name, NULL) ==
               DP_OK;
}

static dp_status read_early(dp_load *load, scanning *scan)
{
    dp_draft *draft = scan->spare = dp_load_stage(load, sizeof *draft, _Alignof(dp_draft));
    if (!draft)
        return DP_FULL;
    dp_start_draft(draft, &scan->heading);
    if (draft->extends) {
        draft->record->parent = draft->extends;
        draft->parent = &draft->extends->listing;
        draft->has_placeholders = draft->extends->draft->has_placeholders;
    }
    DP_TRY(dp_place_draft(load, draft));
    if (draft->parent)
        DP_TRY(dp_inherit(load, draft));
    /* A key that is also a field's goes to the reader, and would pass unseen if it came late. */
    unsigned shared_keys = draft->outline->shared_keys;
    if (shared_keys & ~scan->heading.keys)
        return DP_UNSUPPORTED;
    if (shared_keys)
        DP_TRY(dp_reopen_part(load, &draft->text));
    else
        dp_lexer_rewind(&load->reader.lexer, &scan->before_key);
    load->reader.resolve = dp_resolve_early;
    size_t staged = load->scratch->staged;
    dp_status status = dp_read_rest(load, draft, shared_keys ? scan->heading.keys : 0);
    load->scratch->staged = staged;
    return status;
}

/* Reads a definition on the guess that it has no more underscore keys. A failure says nothing,
 * since a later key may put it right; if not, the build step meets it again. */
static bool try_reading_early(dp_load *load, scanning *scan)
{
    dp_error *error = load->error;
    size_t kept = load->arena.kept;
    load->error = load->reader.lexer.input.error = NULL;
    dp_status status = read_early(load, scan);
    load->error = load->reader.lexer.input.error = error;
    dp_draft *draft = scan->spare;
    if (status == DP_OK) {
        draft->is_read = true;
        dp_list_draft(load, draft);
        dp_queue_draft(load, draft);
        return true;
    }
    if (draft) {
        dp_unplace_draft(draft);
        /* The records behind placeholders are in the tree for good. */
        if (!draft->has_placeholders)
            load->arena.kept = kept;
    }
    return false;
}

/* Takes what the member that holds a definition says about it, and opens the definition. */
static dp_status open_definition(dp_load *load, scanning *scan)
{
    dp_lexer *lexer = &load->reader.lexer;
    dp_heading *heading = &scan->heading;
    heading->text.start = lexer->input.token_offset;
    heading->is_keyed = lexer->token == DP_TOKEN_KEY;
    if (heading->is_keyed) {
        DP_TRY(dp_heading_name(load, heading, lexer->input.text));
    } else if (lexer->token == DP_TOKEN_CHILD) {
        heading->text.type = dp_load_type_named(load, lexer->input.text);
        scan->has_odd_element = !heading->text.type && !dp_span_is(lexer->input.text, "item");
    }
    bool is_item = lexer->token == DP_TOKEN_ITEM;
    DP_TRY(dp_lexer_value(lexer));
    heading->text.value = lexer->input.token_offset;
    if (is_item)
        heading->text.start = heading->text.value;
    if (lexer->token != DP_TOKEN_OBJECT && lexer->token != DP_TOKEN_ELEMENT)
        return DP_FAIL(load->error, DP_WRONG_TYPE, "expected a definition, which is an object");
    return DP_OK;
}

static dp_status scan_definition(dp_load *load, scanning *scan)
{
    dp_lexer *lexer = &load->reader.lexer;
    DP_TRY(open_definition(load, scan));
    DP_TRY(take_keys(load, scan));
    bool is_tried = may_read_early(load, scan);
    if (is_tried && try_reading_early(load, scan))
        return DP_OK;
    if (lexer->input.has_failed)
        return DP_FAIL(load->error, DP_IO_FAILED, "the file could not be read");
    if (is_tried) {
        dp_lexer_rewind(lexer, &scan->before_key);
        DP_TRY(take_keys(load, scan));
    }
    while (lexer->token != DP_TOKEN_END) {
        DP_TRY(dp_lexer_skip(lexer));
        DP_TRY(take_keys(load, scan));
    }

    if (scan->fault != DP_OK) {
        lexer->input.token_offset = scan->fault_at;
        return scan->fault;
    }
    if (names_unknown_type(load, scan)) {
        dp_lexer_rewind(lexer, &scan->before);
        DP_TRY(dp_lexer_next(lexer));
        return dp_heading_type(load, &scan->heading, lexer->input.text);
    }
    dp_status status = dp_declare(load, &scan->heading, scan->spare);
    if (status != DP_OK)
        lexer->input.token_offset = scan->heading.text.start;
    return status;
}

/* Reports a bad definition and steps over it. False if the rest of the file is out of reach. */
static bool recover(dp_load *load, const scanning *scan, dp_status status)
{
    dp_lexer *lexer = &load->reader.lexer;
    dp_load_report(load, status, scan->heading.text.file, lexer->input.token_offset,
                   scan->heading.record);
    if (load->has_stopped || lexer->input.has_failed)
        return false;
    dp_declare_bad(load, &scan->heading);
    dp_lexer_rewind(lexer, &scan->before);
    return dp_lexer_next(lexer) == DP_OK && dp_lexer_skip(lexer) == DP_OK;
}

/* Skipping any attribute would make an empty pack of a definition that lacks its wrapper. */
static dp_status skip_root_attribute(dp_load *load)
{
    dp_span name = load->reader.lexer.input.text;
    if (load->options->skip_unknown || (DP_CONFIG_XML && dp_xml_is_plumbing(name)))
        return dp_lexer_skip(&load->reader.lexer);
    return DP_FAIL(load->error, DP_UNKNOWN_KEY,
                   "unknown attribute \"%.*s\": the root element only holds the definitions",
                   DP_SPAN_ARGS(name));
}

/* A failure is one that is not yet reported. */
static dp_status scan_members(dp_load *load, const dp_source *file)
{
    dp_lexer *lexer = &load->reader.lexer;
    bool is_xml = lexer->token == DP_TOKEN_ELEMENT;
    dp_dialect dialect = {lexer->input.encoding, is_xml};
    load->grammars[is_xml] = load->reader.grammar;
    for (;;) {
        scanning scan = {.heading.text = {.file = file, .dialect = dialect},
                         .before = dp_lexer_mark(lexer)};
        DP_TRY(dp_lexer_next(lexer));
        if (lexer->token == DP_TOKEN_END)
            return dp_lexer_finish(lexer);
        if (lexer->token == DP_TOKEN_TEXT)
            return DP_FAIL(load->error, DP_WRONG_TYPE, "expected a definition, and found text");
        if (lexer->token == DP_TOKEN_KEY && (is_xml || dp_span_is(lexer->input.text, "$schema"))) {
            DP_TRY(is_xml ? skip_root_attribute(load) : dp_lexer_skip(lexer));
            continue;
        }
        dp_status status = scan_definition(load, &scan);
        if (status != DP_OK && !recover(load, &scan, status)) {
            load->lost_names = true;
            return DP_OK;
        }
    }
}

static dp_status scan_file(dp_load *load, const dp_source *file)
{
    dp_lexer *lexer = &load->reader.lexer;
    DP_TRY(dp_load_open(load, file));
    DP_TRY(dp_lexer_value(lexer));
    if (lexer->token > DP_TOKEN_ELEMENT)
        return DP_FAIL(load->error, DP_WRONG_TYPE, "a pack is an object or a list of definitions");
    return scan_members(load, file);
}

void dp_scan_file(dp_load *load, const dp_source *file)
{
    dp_status status = scan_file(load, file);
    if (status != DP_OK) {
        load->lost_names = true;
        dp_load_report(load, status, file, load->reader.lexer.input.token_offset, NULL);
    }
}
