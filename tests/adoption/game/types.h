#ifndef TYPES_H
#define TYPES_H

#include <dataport/dataport.h>

typedef struct weapon {
    int32_t damage;
    float range;
} weapon;
DP_DECLARE(weapon);

#ifdef __cplusplus
extern "C" {
#endif
extern dp_manager ports;
extern dp_library library;
extern dp_pack base;
#ifdef __cplusplus
}
#endif

#endif
