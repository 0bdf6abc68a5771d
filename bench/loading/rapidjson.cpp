/* The DOM with exact numbers, vector scanning and no check of UTF-8, and both writers. */
#ifdef __SSE4_2__
#define RAPIDJSON_SSE42
#endif
#include <memory>
#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>

#include "peer_text.h"

using node = const rapidjson::Value &;

static inline text as_text(node from)
{
    return {from.GetString(), from.GetStringLength()};
}

static inline int32_t as_integer(node from)
{
    return from.GetInt();
}

static inline float as_float(node from)
{
    return from.GetFloat();
}

static inline bool as_bool(node from)
{
    return from.GetBool();
}

static inline bool is_list(node from)
{
    return from.IsArray();
}

#define EACH_MEMBER(object, key, child) \
    for (const auto &member_##key : (object).GetObject()) \
        if (text key = as_text(member_##key.name); true) \
            if (node child = member_##key.value; true)
#define EACH_ITEM(list, child) for (node child : (list).GetArray())

#include "fill.h"

static std::unique_ptr<rapidjson::Document> document;

static bool parse(const char *bytes, size_t)
{
    document = std::make_unique<rapidjson::Document>();
    return !document->Parse<rapidjson::kParseFullPrecisionFlag>(bytes).HasParseError();
}

template <auto fill> static auto read_with(const char *bytes, size_t size)
{
    return parse(bytes, size) ? fill(*document) : decltype(fill(*document)){};
}

const loader rapidjson_loader = {"RapidJSON",
                                 read_with<fill_fleet>,
                                 read_with<fill_armoury>,
                                 read_with<fill_sheet>,
                                 parse,
                                 [] { document.reset(); },
                                 nullptr};

#define KEY(literal) out.Key(literal, sizeof(literal) - 1)

template <typename Writer> static void write_gun(Writer &out, const gun &from)
{
    out.StartObject();
    KEY("model"), out.String(from.model);
    KEY("damage"), out.Uint(from.damage);
    KEY("range"), out.Double(from.range);
    out.EndObject();
}

template <typename Writer> static void write_ship(Writer &out, const ship &from)
{
    out.StartObject();
    KEY("title"), out.String(from.title);
    KEY("description"), out.String(from.description);
    KEY("hull"), out.String(hull_names[from.hull]);
    KEY("playable"), out.Bool(from.playable);
    KEY("mass"), out.Uint(from.mass);
    KEY("price"), out.Uint(from.price);
    KEY("shield"), out.Int(from.shield);
    KEY("max_speed"), out.Double(from.max_speed);
    KEY("acceleration"), out.Double(from.acceleration);
    KEY("turn_rate"), out.Double(from.turn_rate);
    KEY("camera"), out.StartObject();
    KEY("x"), out.Double(from.camera.x);
    KEY("y"), out.Double(from.camera.y);
    KEY("z"), out.Double(from.camera.z);
    out.EndObject();
    KEY("colour"), out.StartArray();
    for (uint8_t channel : from.colour)
        out.Uint(channel);
    out.EndArray();
    KEY("guns"), out.StartArray();
    for (size_t at = 0; at < from.gun_count; at++)
        write_gun(out, from.guns[at]);
    out.EndArray();
    out.EndObject();
}

template <typename Writer> static void write_fleet(Writer &out, const fleet &from)
{
    out.StartObject();
    for (size_t at = 0; at < from.count; at++) {
        out.Key(from.ships[at].key);
        write_ship(out, from.ships[at].value);
    }
    out.EndObject();
}

/* Its own buffer, kept between calls, is the stream that the writers are tuned for. */
static saved write_ships(const fleet *ships, bool compact)
{
    static rapidjson::StringBuffer buffer;
    buffer.Clear();
    if (compact) {
        rapidjson::Writer<rapidjson::StringBuffer> out(buffer);
        write_fleet(out, *ships);
    } else {
        rapidjson::PrettyWriter<rapidjson::StringBuffer> out(buffer);
        out.SetIndent(' ', 2);
        write_fleet(out, *ships);
    }
    return {buffer.GetString(), buffer.GetSize()};
}

const saver rapidjson_saver = {"RapidJSON", write_ships};
