// Targets for what people type, and for the files that they write and share.
#include <fstream>

#include "client/joining/known_servers.hpp"
#include "content/bundle.hpp"
#include "content/tiled/loader.hpp"
#include "content/tuning_file.hpp"
#include "content/visuals/image_header.hpp"
#include "content/visuals/render.hpp"
#include "engine/console/console.hpp"
#include "engine/text.hpp"
#include "fuzz/scripted_peers.hpp"
#include "game/ball/pitch.hpp"
#include "net/invite.hpp"
#include "support/sample_maps.hpp"

namespace shrapnel::fuzz {
namespace {

std::string project_file(const std::string& path) {
    std::ifstream stream{SHRAPNEL_TESTS_DIR "/../" + path, std::ios::binary};
    require(stream.is_open());
    return {std::istreambuf_iterator<char>{stream}, {}};
}

void fuzz_text(ByteView input, Milestones& reached) {
    const std::string bytes{text_of(input)};
    const std::string line = clean_line(bytes, 16, 63);
    require(line.size() <= 63 && without_controls(line) == line);
    skeleton(bytes);
    if (const auto invite = net::parse_invite(bytes)) {
        require(net::parse_endpoint(bytes) == invite->endpoints.front());
        require(net::parse_invite(invite->text()) == invite);
    }
    if (const auto endpoint = net::parse_endpoint(bytes)) {
        reached.note("address read");
        require(net::parse_endpoint(endpoint->text()) == endpoint);
    }
    reached.note("servers read",
                 !bytes.empty() && client::KnownServers::parse("shrapnel servers 1\n" + bytes));

    test::MemoryFiles files;
    files.files["a"] = bytes;
    test::MemoryLog log;
    server::Settings settings;
    Console console{log, files};
    console.add(settings.variables());
    console.run_file("a");
    reached.note("variable set", *settings.max_per_ip != *server::Settings{}.max_per_ip);
    console.complete(bytes);
}

Seeds text_seeds() {
    return {{"example-config", copy_of(project_file("config/server.cfg"))},
            {"config",
             copy_of("\ufeffset sv_max_per_ip 3; sv_name \"Zoë's \\\"den\\\"\" // A comment.\r\nexec a\n")},
            {"servers", copy_of("[::1]:9 " + std::string(64, 'a') + " A server\n")},
            {"link", copy_of("[here](<shrapnel://%5Bfe80::1%25eth0%5D:9/?a>).")},
            {"address", copy_of("「１９２。0.2.1：4000」")}};
}

void fuzz_tuning(ByteView input, Milestones& reached) {
    reached.note("loaded", content::parse_tuning(text_of(input), "a").has_value());
}

Seeds tuning_seeds() {
    return {{"built-in", copy_of(project_file("assets/tuning.toml"))},
            {"other-toml",
             copy_of("format = 1\nplayer = {speed = 0xb4, 'radius' = 1e1}\na.\"b\" = [1979-05-27T07:32:00Z, "
                     "true]\n[[c]]\nd = \"\"\"\n\\u00e9\"\"\"\n")}};
}

void draw_and_walk(const content::Level& level, Milestones& reached) {
    reached.note("loaded");
    content::render_preview(level, std::vector<Bitmap>(level.visuals.images.size(), {{1, 1}, {Color{}}}),
                            {8, 8});
    if (level.map->walls.size() <= 10'000)
        reached.note("pitch",
                     game::ball::Pitch::of(level.map, match_of(game::ModeId::ball).tuning.ball).has_value());
}

// The input is a map, and after each zero byte a file that it may name: "t", then "o". The image is "i". What
// loads must come out of its bundle whole.
void fuzz_map(ByteView input, Milestones& reached) {
    test::MemoryFiles files;
    const auto parts = split(text_of(input), '\0');
    for (std::size_t index = 0; index < std::min<std::size_t>(parts.size(), 3); ++index)
        files.files[std::array{"maps/m", "maps/t", "maps/o"}[index]] = parts[index];
    files.files["maps/i"] = test::png_head({72, 72});
    reached.note("image measured", content::image_size(text_of(input)).has_value());
    const auto loaded = content::load_map(files, "maps/m");
    if (!loaded) return;
    const auto again = content::read_bundle("m", loaded->level.bundle);
    require(again && again->hash == loaded->level.hash && *again->map == *loaded->level.map &&
            again->visuals == loaded->level.visuals);
    draw_and_walk(*again, reached);
}

Seeds map_seeds() {
    const std::vector<std::string> pitch{
        R"(<map orientation="orthogonal" width="5" height="2" tilewidth="32" tileheight="32">
        <tileset firstgid="1" source="C:\art\T"/><tileset firstgid="9" source="gone"/>
        <layer><data encoding="csv">1,1,1,1,1,1,1,1,1,2</data></layer><objectgroup name="obstacles">
        <object template="o" name="red"/><object template="o" name="blue" x="128"/><object gid="3" x="32" y="32"/>
        <object class="helth" y="32" width="32" height="20"><capsule/></object></objectgroup></map>)",
        R"({"type": "tileset", "tilewidth": 32, "tileheight": 32, "image": "i", "tiles": [
        {"id": 1, "properties": [{"name": "collision", "value": true}]},
        {"id": 2, "type": "spawn", "properties": [{"name": "team", "value": "red"}]}]})",
        R"(<template><object type="goal" width="32" height="64"/></template>)"};
    Seeds seeds{{"pitch", copy_of(join(pitch, {"\0", 1}))}, {"png", copy_of(test::png_head({8, 8}))}};
    for (const std::string name : {"features.tmx", "features-old.json", "infinite.tmx"})
        seeds[name] = copy_of(project_file("tests/content/maps/" + name));
    return seeds;
}

// The input as a bundle, and as the fields inside one, which chance would never get past the compression.
void fuzz_bundle(ByteView input, Milestones& reached) {
    if (const auto level = content::read_bundle("b", copy_of(input))) draw_and_walk(*level, reached);
    if (const auto level = content::read_bundle("b", test::bundle_around(input)))
        draw_and_walk(*level, reached);
}

Seeds bundle_seeds() {
    content::Level pitch = *match_of(game::ModeId::ball).level;
    for (content::Image& image : pitch.visuals.images) image.file = test::png_head({256, 256});
    return {{"packed", test::sample_level().bundle},
            {"fields", test::fields_of(test::sample_level().bundle)},
            {"pitch", test::fields_of(content::make_level("", *pitch.map, pitch.visuals).value().bundle)}};
}

}  // namespace

Targets file_targets() {
    return {{"text", {fuzz_text, text_seeds}},
            {"tuning", {fuzz_tuning, tuning_seeds}},
            {"map", {fuzz_map, map_seeds}},
            {"bundle", {fuzz_bundle, bundle_seeds}}};
}

}  // namespace shrapnel::fuzz
