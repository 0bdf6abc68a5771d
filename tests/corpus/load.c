/* load TYPE FILE    loads a game's file into structs, and prints them as JSON
 * load --bits FILE  reads each line as a float and as a double, and prints their bits */
#include <dataport/reader.h>
#include <dataport/writer.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "../../src/json/json_writer.h"
#include "../../src/property/scalar.h"
#include "../../src/property/value.h"
#include "../../src/serial/writer.h"
#include "board.h"
#include "weapon_types.h"

DP_DECLARE(font);
DP_DECLARE(gltf);
DP_DECLARE(ldtk_project);
DP_DECLARE(sprite_sheet);
DP_DECLARE(tiled_level);
DP_DECLARE(tiled_map);
DP_FAMILY(roots, DP_MEMBER(armoury), DP_MEMBER(font), DP_MEMBER(ldtk_project),
          DP_MEMBER(sprite_sheet), DP_MEMBER(tiled_map), DP_MEMBER(tiled_level), DP_MEMBER(gltf));

typedef struct root_value {
    _Alignas(max_align_t) char bytes[2048];
} root_value;

static DP_ARENA(arena, 4 << 20);
static char file[1 << 20];
static char written[1 << 20];
static dp_error error;

static bool put(void *stream, const char *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count;
}

static bool succeeds(dp_status status)
{
    if (status != DP_OK)
        dp_error_print(&error, (dp_sink){put, stderr});
    return status == DP_OK;
}

static bool read_part(void *context, size_t offset, void *into, size_t count)
{
    memcpy(into, (const char *)context + offset, count);
    return true;
}

static bool loads_the_same(dp_property expected, dp_source source)
{
    root_value again = {{0}};
    if (!succeeds(
            dp_read((dp_property){expected.type, &again, false}, &source, &arena, NULL, &error)))
        return false;
    bool is_same = dp_values_equal(expected.type, expected.data, &again, 0);
    if (!is_same)
        (void)fprintf(stderr, "other values come from %s\n", source.name);
    return is_same;
}

/* Base64 is printed as its numbers, so that a wrong decoding cannot be encoded right again. */
static bool print_loaded(dp_property value)
{
    dp_write_format numbers = dp_json_writing;
    numbers.shapes &= (uint8_t)~DP_WRITES_BASE64;
    return succeeds(dp_write_to_sink(&numbers, &value, (dp_sink){put, stdout}, NULL, &error));
}

static bool load(const dp_type *type, dp_source source)
{
    root_value root = {{0}};
    dp_property value = {type, &root, false};
    dp_source in_pieces = {"a callback", NULL, source.size, read_part, file, 61};
    return dp_type_size(type) <= sizeof root &&
           succeeds(dp_read(value, &source, &arena, NULL, &error)) &&
           loads_the_same(value, in_pieces) &&
           succeeds(dp_write_xml(value, written, sizeof written, NULL, NULL, &error)) &&
           loads_the_same(value, dp_source_from_text("its XML", written)) &&
           succeeds(dp_write_json(value, written, sizeof written, NULL, NULL, &error)) &&
           loads_the_same(value, dp_source_from_text("its JSON", written)) && print_loaded(value);
}

/* The shortest text must give the same bits again. */
static void print_bits(const dp_type *type, const char *line)
{
    uint64_t storage = 0;
    dp_property value = {type, &storage, false};
    dp_source source = dp_source_from_text("number", line);
    dp_status status = dp_read_json(value, &source, &arena, NULL, NULL);
    if (status != DP_OK)
        printf("%s ", status == DP_OUT_OF_RANGE ? "refused" : dp_status_text(status));
    else if (succeeds(dp_write_json(value, written, sizeof written, NULL, NULL, &error)) &&
             loads_the_same(value, dp_source_from_text("its JSON", written)))
        printf("%0*" PRIX64 " ", 2 * (int)dp_type_size(type), dp_load_bits(type, &storage));
}

int main(int count, char **arguments)
{
    dp_source source = {.name = arguments[count - 1], .bytes = file};
    if (count != 3 || !board_read_file(source.name, file, sizeof file - 1, &source.size))
        return 2;
    const dp_type *type = dp_family_find(&roots, arguments[1]);
    if (type)
        return !load(type, source);
    if (strcmp(arguments[1], "--bits") != 0)
        return 2;
    for (const char *line = strtok(file, "\n"); line; line = strtok(NULL, "\n")) {
        print_bits(DP_TYPE(float), line);
        print_bits(DP_TYPE(double), line);
        putchar('\n');
    }
    return 0;
}
