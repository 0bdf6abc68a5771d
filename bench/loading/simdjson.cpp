/* On-demand, with a parser that is kept between files and keys that are not unescaped. */
#include <memory>
#include <simdjson.h>

#include "peer_text.h"

using node = simdjson::ondemand::value;

static inline text as_text(node from)
{
    std::string_view view = from.get_string();
    return {view.data(), view.size()};
}

static inline int32_t as_integer(node from)
{
    return static_cast<int32_t>(int64_t(from));
}

static inline float as_float(node from)
{
    return static_cast<float>(double(from));
}

static inline bool as_bool(node from)
{
    return bool(from);
}

static inline bool is_list(node from)
{
    return from.type() == simdjson::ondemand::json_type::array;
}

/* The value's own token starts after the key's closing quote. */
static inline text key_of(simdjson::ondemand::field &field)
{
    const char *key = field.key().raw();
    const char *end = field.value().raw_json_token().data();
    while (*--end != '"') {
    }
    return {key, static_cast<size_t>(end - key)};
}

#define EACH_MEMBER(object, key, child) \
    for (simdjson::ondemand::field field_##key : (object).get_object()) \
        if (text key = key_of(field_##key); true) \
            if (node child = field_##key.value(); true)
#define EACH_ITEM(list, child) for (node child : (list).get_array())

#include "fill.h"

static std::unique_ptr<simdjson::ondemand::parser> parser;

template <auto fill> static auto read_with(const char *bytes, size_t size)
{
    if (!parser)
        parser = std::make_unique<simdjson::ondemand::parser>();
    simdjson::ondemand::document document = parser->iterate(bytes, size, size + FILE_PADDING);
    return fill(document.get_value());
}

/* On-demand parses nothing that is not asked for, so this is the DOM. */
static bool parse(const char *bytes, size_t size)
{
    static simdjson::dom::parser dom;
    return dom.parse(bytes, size, false).error() == simdjson::SUCCESS;
}

const loader simdjson_loader = {"simdjson",
                                read_with<fill_fleet>,
                                read_with<fill_armoury>,
                                read_with<fill_sheet>,
                                parse,
                                [] { parser.reset(); },
                                nullptr};
