/* A small library and ways to load and inspect it. In every text here, ' stands for ". */
#ifndef LIBRARY_FIXTURES_H
#define LIBRARY_FIXTURES_H

#include <dataport/library.h>

#include "test.h"

typedef struct point {
    int16_t x, y;
} point;

typedef struct tally {
    const char *key;
    int32_t value;
} tally;

typedef struct gear {
    uint16_t mass;
} gear;

typedef struct gun {
    gear base;
    uint16_t damage;
} gun;

typedef struct craft {
    gear base;
    point pos;
    const char *text;
    const tally *scores;
    uint16_t score_count;
    const gun *guns[2];
    uint8_t gun_count;
    const struct craft *wingman;
} craft;

typedef struct seat {
    uint8_t row;
} seat;

/* It has required fields and a hook, and no base in common with the others. */
typedef struct pilot {
    char id[8];
    uint8_t rank;
    seat place;
    uint8_t pay; /* the hook makes it twice the rank, and refuses rank 13 */
} pilot;

DP_DECLARE(point);
DP_DECLARE(gear);
DP_DECLARE(gun);
DP_DECLARE(craft);
DP_DECLARE(pilot);

enum {
    POOL_SIZE = 6,
    PORT_COUNT = 12,
    PACK_SIZE = 576 * sizeof(void *)
};

extern const dp_family kit;
extern dp_manager ports;
extern dp_library library;
extern dp_pack base, extra;
extern dp_error error;
extern dp_mount_options options;

/* Sources called "1", "2" and "3" over the texts that are not NULL. Good until the next call. */
const dp_source *sources_of(const char *first, const char *second, const char *third,
                            size_t *count);

/* These use `options` and `error`. */
dp_status mount_files(dp_pack *pack, const char *first, const char *second, const char *third);
dp_status mount(dp_pack *pack, const char *text);
dp_status reload(dp_pack *pack, const char *text);

/* A definition as compact JSON, or every definition's name. Good until the next call. */
const char *json_of(const char *name);
const char *names_listed(void);

/* A digest of every definition, dataport, pool and arena. */
uint32_t state_digest(void);

/* Unmounts everything, checks that no room is left in use, and resets `options`. */
void clear_library(void);

#endif
