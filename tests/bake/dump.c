#include "dump.h"

#include "board.h"
#include "library/records.h"
#include "serial/writer.h"
#include "json/json_writer.h"

static const char *name_of(void *library, const dp_type *type, const void *object)
{
    (void)type;
    return dp_library_name_of(library, object);
}

int dump_pack(dp_library *library, const dp_pack *pack)
{
    static dp_writer writer;
    dp_error error;
    dp_write_options options = {.name_of = name_of, .context = library};
    dp_writer_start(&writer, &dp_json_writing, board_sink(), &options, &error);
    writer.writes_unsaved = true;
    dp_writer_open_pack(&writer);
    for (dp_definition each = {0}; dp_pack_next(pack, &each);) {
        dp_definition found;
        if (dp_library_find_any(library, each.name, &found) != DP_OK ||
            found.object != each.object) {
            board_print("a definition is not found by its name\n");
            return 1;
        }
        dp_writer_open_definition(&writer, each.name, each.type);
        if (each.is_abstract)
            dp_writer_entry(&writer, "_given", DP_TYPE(dp_text),
                            &(dp_text){dp_definition_given(&each)});
        dp_writer_fields(&writer, each.type, each.object);
        dp_writer_close(&writer);
    }
    dp_writer_close(&writer);
    if (dp_writer_finish(&writer) == DP_OK)
        return 0;
    dp_error_print(&error, board_sink());
    return 1;
}
