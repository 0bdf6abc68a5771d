/* Every field of Warzone 2100's weapons file. */
#ifndef WEAPON_TYPES_H
#define WEAPON_TYPES_H

#include <dataport/dataport.h>

typedef struct {
    int16_t build_points;
    int16_t build_power;
    int32_t damage;
    bool designable;
    int16_t effect_size;
    const char *explosion_wav;
    bool face_in_flight;
    bool face_player;
    bool fire_on_move;
    int16_t fire_pause;
    uint8_t flags;
    const char *flight_gfx;
    int16_t flight_speed;
    const char *hit_gfx;
    int16_t hitpoints;
    char id[24];
    bool light_world;
    int16_t long_hit;
    int16_t long_range;
    int16_t max_elevation;
    int16_t min_elevation;
    int16_t min_range;
    int16_t minimum_damage;
    const char *miss_gfx;
    const char *model;
    const char *mount_model;
    uint8_t movement;
    const char *muzzle_gfx;
    const char *name;
    int16_t num_attack_runs;
    int16_t num_explosions;
    int16_t num_rounds;
    bool penetrate;
    int16_t periodical_damage;
    int16_t periodical_damage_radius;
    int16_t periodical_damage_time;
    uint8_t periodical_damage_weapon_class;
    uint8_t periodical_damage_weapon_effect;
    uint8_t periodical_damage_weapon_sub_class;
    int16_t radius;
    int16_t radius_damage;
    int16_t radius_life;
    int16_t recoil_value;
    int16_t reload_time;
    int16_t rotate;
    int16_t short_hit;
    int16_t short_range;
    const char *water_gfx;
    uint8_t weapon_class;
    uint8_t weapon_effect;
    uint8_t weapon_sub_class;
    const char *weapon_wav;
    int16_t weight;
} weapon;
DP_DECLARE(weapon);

typedef struct named_weapon {
    const char *key;
    weapon value;
} named_weapon;

typedef struct armoury {
    const named_weapon *weapons;
    uint32_t count;
} armoury;
DP_DECLARE(armoury);

#endif
