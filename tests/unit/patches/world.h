/* Definitions with every way of nesting, and a console on them. In every text here, ' stands for ".
 */
#ifndef PATCHES_WORLD_H
#define PATCHES_WORLD_H

#include "../../sample/item_type.h"
#include "test.h"

typedef struct mark {
    const char *key;
    int16_t value;
} mark;

typedef struct bay {
    int16_t size;
    int16_t serial; /* read-only */
    const mark *marks;
    uint16_t mark_count;
} bay;

typedef struct named_bay {
    const char *key;
    bay value;
} named_bay;

typedef struct aura {
    int16_t power;
} aura;

typedef struct blaze {
    aura base;
    int16_t turns;
    const mark *marks;
    uint16_t mark_count;
} blaze;

typedef struct unit {
    int16_t mass;
    const char *name;
    bay hold;
    const int16_t *laps;
    uint16_t lap_count;
    const mark *scores;
    uint16_t score_count;
    const named_bay *bays;
    uint16_t bay_count;
    bay spares[3];
    uint8_t spare_count;
    DP_VARIANT(aura) aura;
    const struct unit *ally;
    int32_t doubled;      /* the hook makes it twice the mass, and refuses 666 */
    const int16_t *scale; /* the hook points it at the mass */
} unit;

typedef struct hero {
    unit base;
    item kit;
} hero;

DP_DECLARE(bay);
DP_DECLARE(unit);
DP_DECLARE(hero);
extern const dp_family units;

/* Called by the hook, unless it is NULL. */
extern void (*on_finish)(void);

/* A copy with its quotes changed, which lasts for the next few calls. */
char *quoted(const char *text);
dp_source source_of(const char *text);

/* Types lines at a console that `listen_to` has started, and gives the reply. */
void listen_to(dp_console *console, dp_library *library, dp_pack *const *packs);
const char *type_at(dp_console *console, const char *text);

/* Every definition's name and value, a line each. The caller frees it. */
char *all_values(dp_library *library);

void unmount_all(dp_library *library);

#endif
