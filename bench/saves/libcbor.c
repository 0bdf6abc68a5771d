/* libcbor's streaming calls, which allocate nothing, driven by code written for these structs. It
 * writes no keys and checks no ranges. */
#include <cbor.h>
#include <string.h>

#include "../../src/core/arena.h"
#include "codec.h"

static uint8_t *cursor, *end;

#define PUT(what, ...) (cursor += cbor_encode_##what(__VA_ARGS__, cursor, (size_t)(end - cursor)))

static void put_text(const char *text)
{
    size_t length = strlen(text);
    PUT(string_start, length);
    memcpy(cursor, text, length); // NOLINT(bugprone-not-null-terminated-result): CBOR has no NUL
    cursor += length;
}

static size_t write_libcbor(const fleet *ships, uint8_t *bytes, size_t size)
{
    cursor = bytes;
    end = bytes + size;
    PUT(map_start, ships->count);
    for (const named_ship *each = ships->ships; each < ships->ships + ships->count; each++) {
        const ship *from = &each->value;
        put_text(each->key);
        PUT(array_start, 13);
        put_text(from->title);
        put_text(from->description);
        PUT(uint, from->hull);
        PUT(bool, from->playable);
        PUT(uint, from->mass);
        PUT(uint, from->price);
        if (from->shield < 0)
            PUT(negint, (uint64_t)~from->shield);
        else
            PUT(uint, (uint64_t)from->shield);
        PUT(single, from->max_speed);
        PUT(single, from->acceleration);
        PUT(single, from->turn_rate);
        PUT(array_start, 3);
        PUT(single, from->camera.x);
        PUT(single, from->camera.y);
        PUT(single, from->camera.z);
        PUT(array_start, 3);
        for (size_t at = 0; at < 3; at++)
            PUT(uint, from->colour[at]);
        PUT(array_start, from->gun_count);
        for (const gun *arm = from->guns; arm < from->guns + from->gun_count; arm++) {
            PUT(array_start, 3);
            put_text(arm->model);
            PUT(uint, arm->damage);
            PUT(single, arm->range);
        }
    }
    return (size_t)(cursor - bytes);
}

/* The last item that was decoded. */
static struct {
    int64_t number;
    float real;
    cbor_data text;
} item;
static const uint8_t *next, *last;
static struct cbor_callbacks callbacks;

#define ON(name, T, keep) \
    static void on_##name(void *context, T value) \
    { \
        (void)context; \
        keep; \
    }
ON(uint8, uint8_t, item.number = value)
ON(uint16, uint16_t, item.number = value)
ON(uint32, uint32_t, item.number = value)
ON(negint8, uint8_t, item.number = ~(int64_t)value)
ON(negint16, uint16_t, item.number = ~(int64_t)value)
ON(negint32, uint32_t, item.number = ~(int64_t)value)
ON(boolean, bool, item.number = value)
ON(count, size_t, item.number = (int64_t)value)
ON(float4, float, item.real = value)

static void on_string(void *context, cbor_data text, size_t length)
{
    (void)context;
    item.text = text;
    item.number = (int64_t)length;
}

static int64_t take(void)
{
    next += cbor_stream_decode(next, (size_t)(last - next), &callbacks, NULL).read;
    return item.number;
}

static float take_real(void)
{
    take();
    return item.real;
}

static const char *take_text(dp_arena *memory, char *into)
{
    size_t length = (size_t)take();
    into = into ? into : dp_arena_keep(memory, length + 1, 1);
    into[length] = '\0';
    return memcpy(into, item.text, length);
}

static void take_ship(ship *to, dp_arena *memory)
{
    take();
    to->title = take_text(memory, NULL);
    to->description = take_text(memory, NULL);
    to->hull = (uint8_t)take();
    to->playable = take();
    to->mass = (uint16_t)take();
    to->price = (uint32_t)take();
    to->shield = (int32_t)take();
    to->max_speed = take_real();
    to->acceleration = take_real();
    to->turn_rate = take_real();
    take();
    to->camera.x = take_real();
    to->camera.y = take_real();
    to->camera.z = take_real();
    take();
    for (size_t at = 0; at < 3; at++)
        to->colour[at] = (uint8_t)take();
    to->gun_count = (uint8_t)take();
    for (gun *arm = to->guns; arm < to->guns + to->gun_count; arm++) {
        take();
        take_text(memory, arm->model);
        arm->damage = (uint16_t)take();
        arm->range = take_real();
    }
}

static bool read_libcbor(fleet *ships, const uint8_t *bytes, size_t length, dp_arena *memory)
{
    callbacks = (struct cbor_callbacks){.uint8 = on_uint8,
                                        .uint16 = on_uint16,
                                        .uint32 = on_uint32,
                                        .negint8 = on_negint8,
                                        .negint16 = on_negint16,
                                        .negint32 = on_negint32,
                                        .boolean = on_boolean,
                                        .float4 = on_float4,
                                        .string = on_string,
                                        .array_start = on_count,
                                        .map_start = on_count};
    next = bytes;
    last = bytes + length;
    ships->count = (uint32_t)take();
    named_ship *each = dp_arena_keep(memory, ships->count * sizeof *each, _Alignof(named_ship));
    for (ships->ships = each; each < ships->ships + ships->count; each++) {
        each->key = take_text(memory, NULL);
        take_ship(&each->value, memory);
    }
    return next == last;
}

const codec libcbor_codec = {"libcbor", write_libcbor, read_libcbor};
