#include "client/demo/header.hpp"

#include "client/demo/enum_tables.hpp"
#include "content/bundle.hpp"
#include "content/limits.hpp"
#include "engine/state/stored.hpp"
#include "engine/text.hpp"

namespace shrapnel::client::demo {
namespace {

// Tuning values are stored by name, so that later versions can add and remove keys.
using Numbers = std::vector<std::pair<std::string, std::int32_t>>;

template <typename Visit>
void each_number(game::Tuning& tuning, const Visit& visit) {
    tuning.sections([&](const char* section, auto& fields) {
        auto field = [&](const char* key, std::int32_t& value, std::int32_t min, std::int32_t max,
                         auto... /*need*/) { visit(fmt::format("{}.{}", section, key), value, min, max); };
        fields.fields(field);
    });
}

struct Fields {
    MatchView match;
    Numbers tuning;
    Bytes bundle;

    void serialize(auto& stream) {
        stream.text(match.server_name, protocol::max_title_bytes);
        stream.text(match.map_name, protocol::max_title_bytes);
        stream.word(match.mode, game::all_modes);
        stream.flags(match.friendly_fire);
        stream.list(tuning, 4096, [&](auto& entry) {
            stream.text(entry.first, 100);
            stream.number(entry.second, INT32_MIN, INT32_MAX);
        });
        stream.text(bundle, content::max_bundle_bytes);
    }
};

}  // namespace

Bytes encode_header(const Header& header) {
    Fields fields{header.match, {}, header.level->bundle};
    each_number(fields.match.tuning, [&](const std::string& name, std::int32_t value, std::int32_t,
                                         std::int32_t) { fields.tuning.emplace_back(name, value); });
    Bytes bytes;
    stored::Writer writer{bytes};
    fields.serialize(writer);
    return bytes;
}

Result<Header> decode_header(ByteView bytes) {
    Fields fields;
    stored::Reader reader{bytes};
    fields.serialize(reader);
    if (!reader.ok()) return fail("the demo is damaged: its map cannot be read");

    each_number(fields.match.tuning,
                [&](const std::string& name, std::int32_t& value, std::int32_t min, std::int32_t max) {
                    const auto entry = std::ranges::find(fields.tuning, name, &Numbers::value_type::first);
                    value = entry == fields.tuning.end() ? min : std::clamp(entry->second, min, max);
                });
    for (std::string* title : {&fields.match.server_name, &fields.match.map_name})
        *title = clean_line(*title, protocol::max_title_characters, protocol::max_title_bytes);
    auto level = content::read_bundle(fields.match.map_name, std::move(fields.bundle));
    if (!level) return fail("the demo is damaged: its map cannot be read: {}", level.error());
    return Header{fields.match, std::make_shared<const content::Level>(std::move(*level))};
}

}  // namespace shrapnel::client::demo
