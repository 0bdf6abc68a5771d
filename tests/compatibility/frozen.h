/* A program written against release 1.0 that uses every public function and macro. Games rely on
 * what it relies on, so no file here but build.mk is edited to suit a later change. It does not
 * depend on the wording of messages, on hashes or on how many bytes anything takes.
 *
 * types.c is C. The other sources are built as both C and C++. */
#ifndef FROZEN_H
#define FROZEN_H

#include <dataport/dataport.h>
#include <string.h>

// clang-format off
typedef struct { uint16_t weight; } item;
typedef struct { item base; uint8_t damage; int32_t reach; const char *sound; } sword;
typedef struct { item base; float dose; } potion;
typedef struct { int serial; } token;

typedef enum { BEAST, UNDEAD } breed;
enum { FLIES = 1, SWIMS = 2 };
typedef uint8_t percent;
typedef struct { uint8_t red, green; } colour;
typedef struct { char key[8]; int16_t value; } score;
typedef struct { const char *key; double value; } chance;
typedef struct { char language[4]; char text[24]; } motto;

typedef int8_t cell[2];
typedef struct { uint8_t items[3]; uint8_t count; } dice;
typedef struct { const uint16_t *items; uint8_t count; } route;
typedef struct { score entries[2]; uint8_t count; } tally;
typedef struct { const chance *entries; uint8_t count; } odds;

typedef struct monster {
    char title[16];
    breed breed_of;
    uint8_t moves;
    bool is_boss;
    int64_t gold;
    uint64_t seed;
    percent armour;
    uint8_t half_speed;
    colour tint;
    motto cry;
    const sword *wields;
    const struct monster *rival;
    DP_VARIANT(item) loot;
    cell lair[2];
    int16_t rolls[3]; uint8_t roll_count;
    const dp_text *taunts; uint8_t taunt_count;
    score scores[2]; uint8_t score_count;
    const chance *drops; uint8_t drop_count;
    dice attack;
    route patrol;
    tally kills;
    odds moods;
    uint16_t level;
    uint16_t power;
} monster;

typedef struct { DP_MACHINE_INSTANCE(3) mind; int calls; bool is_brave; } actor;
typedef struct { int number; } turn;
// clang-format on

DP_DECLARE(item);
DP_DECLARE(sword);
DP_DECLARE(potion);
DP_DECLARE(token);
DP_DECLARE(percent);
DP_DECLARE(monster);
DP_DECLARE(actor);
DP_DECLARE(turn);

#ifdef __cplusplus
extern "C" {
#endif

extern const dp_family definitions, things, enlisting;
extern const dp_machine door;
extern const dp_baked_pack frozen_pack;
extern int things_alive;

/* How a game shares its storage. */
typedef struct {
    dp_manager *manager;
    dp_holders *holders;
    dp_library *library;
    dp_entry_table *table;
    dp_behaviour *behaviour;
} shared_storage;

#ifdef __cplusplus
}
#endif

/* From main.c. */
extern const dp_sink out;
void check(bool holds, const char *file, int line);
dp_source data_file(const char *name);

#define CHECK(condition) check(condition, __FILE__, __LINE__)
#define GIVES(status, call) CHECK((call) == (status))
#define OK(call) GIVES(DP_OK, call)
#define SAME(text, expected) CHECK(strcmp(text, expected) == 0)

void use_core(void);
void use_types(void);
void use_dataports(void);
void use_pools(void);
void use_properties(void);
void use_text(void);
void use_entries(void);
void use_machines(void);
void use_packs(void);
void use_console(void);
void use_tool(void);

#endif
