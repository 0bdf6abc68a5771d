/* Each ship is a message with its length in front. Copying to and from nanopb's own structs is part
 * of the work, as it would be in a game. */
#include <pb_decode.h>
#include <pb_encode.h>

#include "../../src/core/arena.h"
#include "codec.h"
#include "ships.pb.h"

static void copy_text(char *to, const char *from)
{
    memcpy(to, from, strlen(from) + 1);
}

static size_t write_nanopb(const fleet *ships, uint8_t *bytes, size_t size)
{
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, size);
    pb_encode_varint(&stream, ships->count);
    for (const named_ship *each = ships->ships; each < ships->ships + ships->count; each++) {
        const ship *from = &each->value;
        PbShip to;
        copy_text(to.key, each->key);
        copy_text(to.title, from->title);
        copy_text(to.description, from->description);
        to.hull = from->hull;
        to.playable = from->playable;
        to.mass = from->mass;
        to.price = from->price;
        to.shield = from->shield;
        to.max_speed = from->max_speed;
        to.acceleration = from->acceleration;
        to.turn_rate = from->turn_rate;
        to.has_camera = true;
        to.camera = (PbPoint){from->camera.x, from->camera.y, from->camera.z};
        memcpy(to.colour, from->colour, sizeof to.colour);
        to.guns_count = from->gun_count;
        for (size_t at = 0; at < from->gun_count; at++) {
            memcpy(to.guns[at].model, from->guns[at].model, sizeof to.guns[at].model);
            to.guns[at].damage = from->guns[at].damage;
            to.guns[at].range = from->guns[at].range;
        }
        if (!pb_encode_ex(&stream, PbShip_fields, &to, PB_ENCODE_DELIMITED))
            return 0;
    }
    return stream.bytes_written;
}

static const char *keep_text(dp_arena *memory, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(dp_arena_keep(memory, size, 1), text, size);
}

static bool read_nanopb(fleet *ships, const uint8_t *bytes, size_t length, dp_arena *memory)
{
    pb_istream_t stream = pb_istream_from_buffer(bytes, length);
    if (!pb_decode_varint32(&stream, &ships->count))
        return false;
    named_ship *each = dp_arena_keep(memory, ships->count * sizeof *each, _Alignof(named_ship));
    for (ships->ships = each; each < ships->ships + ships->count; each++) {
        PbShip from;
        if (!pb_decode_ex(&stream, PbShip_fields, &from, PB_DECODE_DELIMITED))
            return false;
        ship *to = &each->value;
        each->key = keep_text(memory, from.key);
        to->title = keep_text(memory, from.title);
        to->description = keep_text(memory, from.description);
        to->hull = (uint8_t)from.hull;
        to->playable = from.playable;
        to->mass = (uint16_t)from.mass;
        to->price = from.price;
        to->shield = from.shield;
        to->max_speed = from.max_speed;
        to->acceleration = from.acceleration;
        to->turn_rate = from.turn_rate;
        to->camera = (point){from.camera.x, from.camera.y, from.camera.z};
        memcpy(to->colour, from.colour, sizeof to->colour);
        to->gun_count = (uint8_t)from.guns_count;
        for (size_t at = 0; at < from.guns_count; at++) {
            memcpy(to->guns[at].model, from.guns[at].model, sizeof to->guns[at].model);
            to->guns[at].damage = (uint16_t)from.guns[at].damage;
            to->guns[at].range = from.guns[at].range;
        }
    }
    return true;
}

const codec nanopb_codec = {"nanopb", write_nanopb, read_nanopb};
