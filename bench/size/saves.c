/* A game that saves and loads, on a store. */
#include "profile.h"

typedef struct lap {
    char pilot[12];
    uint32_t ticks;
} lap;

typedef struct progress {
    float volume;
    uint8_t league;
    lap laps[2];
    uint8_t lap_count;
} progress;

DP_ENUM_NAMES(leagues, DP_VALUE(0, "venom"), DP_VALUE(1, "rapier"));
DP_STRUCT(lap, DP_FIELD(lap, pilot), DP_FIELD(lap, ticks, DP_RANGE(0, 99999)));
DP_STRUCT(progress, DP_FIELD(progress, volume), DP_FIELD(progress, league, DP_ENUM(leagues)),
          DP_LIST(progress, laps, lap_count, DP_AS(lap)));

static DP_ARENA(scratch, 1024);
static char sram[512];

static bool read_sram(void *context, size_t offset, void *into, size_t count)
{
    return __builtin_memcpy(into, (char *)context + offset, count);
}

static bool program_sram(void *context, size_t offset, const void *bytes, size_t count)
{
    return __builtin_memcpy((char *)context + offset, bytes, count);
}

bool profile_run(void)
{
    static const dp_device device = {
        .read = read_sram, .program = program_sram, .context = sram, .size = sizeof sram};
    static const progress saved = {0.5f, 1, {{"arial", 4100}}, 1};
    static progress loaded;
    static dp_store store;
    static dp_error error;
    return dp_store_open(&store, &device, &scratch, &error) == DP_OK &&
           dp_store_save(&store, "slot 1", DP_PROPERTY(progress, &saved), NULL, &error) == DP_OK &&
           dp_store_load(&store, "slot 1", DP_PROPERTY(progress, &loaded), NULL, NULL, &error) ==
               DP_OK &&
           loaded.league == 1 && loaded.laps[0].ticks == 4100;
}
