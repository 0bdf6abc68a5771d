/* What each implementation gives the benchmark, and the storage that the peers fill. */
#ifndef LOADER_H
#define LOADER_H

#include "../../tests/corpus/weapon_types.h"
#include "sheet.h"
#include "ships.h"

DP_BEGIN_C_

/* Every file has a NUL and this much readable memory after it. */
#define FILE_PADDING 64
#define FILE_MAX (SHIP_COUNT * 1200)
#define WEAPON_MAX (SHIP_COUNT < 128 ? 1 : 128)
#define STRINGS_MAX (SHIP_COUNT * 256)

/* A result lasts until the next call of any loader, and is empty after a failure. */
typedef struct loader {
    const char *name;
    fleet (*read_ships)(const char *text, size_t size);
    armoury (*read_weapons)(const char *text, size_t size); /* NULL for XML */
    sheet (*read_sheet)(const char *text, size_t size);
    bool (*parse)(const char *text, size_t size); /* into its own tree or tokens, and no further */
    /* Frees the heap memory that reading left in use. NULL if it takes none. */
    void (*release)(void);
    size_t (*static_memory)(void); /* that the last read used; or NULL */
} loader;

/* It lasts until the same saver's next call. */
typedef struct saved {
    const char *text;
    size_t size;
} saved;

typedef struct saver {
    const char *name;
    saved (*write_ships)(const fleet *ships, bool compact);
} saver;

/* Peers are weak, so one whose package is missing has a null address. */
#define PEER extern __attribute__((weak))
extern const loader dataport_json_loader, dataport_xml_loader;
PEER const loader simdjson_loader, rapidjson_loader, cjson_loader, jsmn_loader;
PEER const loader rapidxml_loader, pugixml_loader;
extern const saver dataport_saver;
PEER const saver rapidjson_saver;

typedef struct corpus_file {
    const char *name; /* NULL ends the list */
    const dp_type *type;
} corpus_file;

PEER const corpus_file corpus_files[];

/* Mounts ships as a pack, and unmounts them. Mounting returns how many there are. */
uint32_t mount_ships(const char *text, size_t size);
void unmount_ships(void);

/* Whether the mounted ships are the same as these. */
bool mounted_ships_are(const fleet *ships);

/* Reads any described value, of at most this size. */
#define ANY_VALUE_MAX 1024
void read_any(const dp_type *type, const char *text, size_t size);

/* The most that Dataport's last read took beyond what it kept. */
size_t dataport_scratch(void);

extern named_ship peer_ships[SHIP_COUNT];
extern named_weapon peer_weapons[WEAPON_MAX];
extern char peer_strings[STRINGS_MAX];
extern sheet_room peer_sheet;

/* Peers reach a weapon's 53 fields through a hash table that is made before timing. */
#define WEAPON_SLOTS 1024
extern const dp_field_ *weapon_slots[WEAPON_SLOTS];
void index_weapon_fields(void);

static inline size_t weapon_slot_of(const char *key, size_t length)
{
    return (length * 67 + (size_t)key[0] * 13 + (size_t)key[length / 2] * 5 +
            (size_t)key[length - 1]) %
           WEAPON_SLOTS;
}

DP_END_C_

#endif
