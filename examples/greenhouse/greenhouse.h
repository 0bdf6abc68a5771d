/* A greenhouse controller's types, shared by the firmware, its tool and its baked pack. */
#ifndef GREENHOUSE_H
#define GREENHOUSE_H

#include <dataport/dataport.h>

typedef int16_t celsius; /* in 256ths of a degree */

/* Definitions, from crops.json. */
typedef struct {
    uint16_t watts;
} heater;

typedef struct {
    celsius coldest;
    const heater *heater;
} crop;

/* What the grower may change, and the firmware saves. */
typedef struct {
    char site[16];
    celsius margin;
} settings;

typedef struct {
    celsius shut_at, open_at;
    celsius sensor_offset;
} vents;

typedef struct {
    char network[16];
    char password[24];
} radio;

/* What the control loop writes. */
typedef struct {
    uint8_t vent_percent;
    uint32_t loops;
} outputs;

typedef struct {
    DP_LINK(const crop) crop;
    DP_MACHINE_INSTANCE(2) thermostat;
} bed;

DP_DECLARE(celsius);
DP_DECLARE(heater);
DP_DECLARE(crop);
DP_DECLARE(settings);
DP_DECLARE(vents);
DP_DECLARE(radio);
DP_DECLARE(outputs);
DP_DECLARE(bed);

extern const dp_family definitions;
extern const dp_baked_pack crops;

#endif
