// libFuzzer targets for everything that reads bytes from outside. SHRAPNEL_FUZZ_TARGET picks one, and
// scripts/fuzz runs them.
#include <cstdlib>

#include "client/demo/playback.hpp"
#include "client/demo/recorder.hpp"
#include "client/joining/known_servers.hpp"
#include "client/joining/server_list.hpp"
#include "content/bundle.hpp"
#include "content/tiled/loader.hpp"
#include "content/tuning_file.hpp"
#include "content/visuals/image_header.hpp"
#include "content/visuals/render.hpp"
#include "engine/console/line_editor.hpp"
#include "engine/text.hpp"
#include "protocol/admin/rcon.hpp"
#include "support/raw_peers.hpp"
#include "support/sample_maps.hpp"

namespace shrapnel::test {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

// The input as a series of pieces, each after a byte that says what to do with it and one for its length.
template <typename Handle>
void each_piece(ByteView data, const Handle& handle) {
    for (int pieces = 0; data.size() >= 2 && pieces < 48; ++pieces) {
        const std::size_t size = std::min<std::size_t>(data[1], data.size() - 2);
        handle(data[0], data.subspan(2, size));
        data = data.subspan(2 + size);
    }
}

// Reads a message from any bytes, so that what lies behind its decoder is reached with valid ones too.
template <typename Message>
Message leniently(ByteView bytes) {
    net::BitReader reader{bytes};
    Message message{};
    message.serialize(reader);
    return message;
}

template <typename... Messages>
void reencode(ByteView data) {
    const auto check = [](const auto& message) {
        using Message = std::decay_t<decltype(*message)>;
        require(!message || net::decode<Message>(net::encode(*message)) == message);
    };
    (check(net::decode<Messages>(data)), ...);
}

void codecs(ByteView data) {
    reencode<net::Hello, net::OtherVersion, net::Challenge, net::Opening, net::Reply, net::Finish,
             net::Envelope, protocol::ClientMessage, protocol::ServerMessage, protocol::Input,
             protocol::Snapshot, protocol::RollbackInput, protocol::ConfirmedInputs>(data);
}

// Both sides of the handshake, with each real datagram overwritten in part.
void handshake(ByteView data) {
    static const net::KeyPair identity = key_pair(1);
    net::Acceptor acceptor{{1, "1"}, identity, net::Entropy{{}}};
    net::Dialer dialer{{}, 1, identity, net::Entropy{{1}}, {address(1), address(2)}};
    Time now;
    net::Outbox up;
    net::Outbox down;
    each_piece(data.first(std::min<std::size_t>(data.size(), 400)), [&](std::uint8_t action, ByteView piece) {
        dialer.update(now += 200ms, up);
        const net::Outbox& source = action % 2 == 0 ? up : down;
        net::Packet packet = source.empty() || action > 240 ? net::Packet{piece} : source.back().packet;
        for (std::size_t at = 0; at < piece.size() && action / 2 + at < packet.size(); ++at)
            packet.span()[action / 2 + at] = piece[at];
        if (action % 2 == 0) {
            const std::size_t answers = down.size();
            acceptor.receive(now, {address(3), packet}, down);
            require(down.size() == answers || down.back().packet.size() <= packet.size());
        } else {
            dialer.receive(now, packet.view());
        }
    });
}

// What a peer with the keys can put inside the encryption.
void connection(ByteView data) {
    Time now;
    net::Connection victim{now, net::Role::responder, 1, {}, address(1), net::Entropy{{}}};
    victim.send_message(Bytes(3000));
    std::uint16_t number = 0;
    net::Outbox outbox;
    each_piece(data, [&](std::uint8_t action, ByteView plain) {
        number = static_cast<std::uint16_t>(number + action % 16 - 4);
        net::Packet packet = pack(net::SealedHeader{1, number});
        const ByteView header = packet.view();
        net::seal({}, number, header, plain, packet.grow(plain.size() + net::tag_bytes));
        victim.receive(now += action * 1ms, {address(action / 64), packet}, outbox);
        while (victim.next_message()) continue;
        victim.send(now, {}, 512, outbox);
    });
}

// A joined client's messages and inputs.
void server(ByteView data) {
    Arena arena{{.map = "pit",
                 .variables = {{"sv_bots", "1"},
                               {"sv_mode", game::mode_names[data.size() % 3]},
                               {"sv_password", data.size() % 8 == 7 ? "x" : ""}}}};
    Time now = arena.now();
    RawClient mallory{arena.server, now, 66};
    mallory.join();
    each_piece(data, [&](std::uint8_t action, ByteView piece) {
        if (action % 4 == 0) mallory.connection().send_message(piece);
        if (action % 4 == 1)
            mallory.connection().send_message(net::encode(leniently<protocol::ClientMessage>(piece)));
        auto input = leniently<protocol::Input>(piece);
        input.match = arena.server.match().id();
        input.newest = wrap(arena.world().tick + static_cast<std::int8_t>(input.newest));
        mallory.send(action % 4 == 2 ? Bytes{piece.begin(), piece.end()} : net::encode(input));
        mallory.run_frame();
    });
}

// A server's messages and snapshots, down to the scene that is drawn from them.
void client(ByteView data) {
    static const server::MatchConfig yard = match_config("yard");
    RawServer liar{"x"};
    if (data.size() % 8 != 7) liar.welcome(yard);
    std::uint16_t tick = 0;
    each_piece(data, [&](std::uint8_t action, ByteView piece) {
        if (action % 8 == 0) liar.connection().send_message(piece);
        if (action % 8 == 1) {
            auto message = leniently<protocol::ServerMessage>(piece);
            if (auto* info = std::get_if<protocol::MatchInfo>(&message.content))
                info->map_hash = yard.level->hash;
            liar.connection().send_message(net::encode(message));
        }
        auto snapshot = leniently<protocol::Snapshot>(piece);
        snapshot.match = liar.guest.client.lobby().match.value_or(client::MatchView{}).match;
        if (action % 8 != 3)
            snapshot.tick = tick =
                static_cast<std::uint16_t>(tick + 3 * (action / 64 + 1) - (action % 8 == 4 ? 12 : 0));
        const Bytes payload = action % 8 == 2 ? Bytes{piece.begin(), piece.end()} : net::encode(snapshot);
        liar.guest.hold({1, -1, Angle::of(action * 16), action % 2 == 0});
        liar.send(payload.size() < 800 ? payload : Bytes{});
        liar.guest.client.scene(liar.now);
        liar.guest.client.lobby().ranking();
    });
}

// Both ends of a ball match, each against a peer that sends what it likes.
void ball(ByteView data) {
    Arena arena{{.map = "pitch", .variables = {{"sv_bots", "1"}, {"sv_mode", "ball"}}}};
    Time now = arena.now();
    RawClient mallory{arena.server, now, 66};
    mallory.join();
    RawServer liar;
    liar.welcome(arena.server.match().config());
    std::uint16_t tick = 0;
    each_piece(data, [&](std::uint8_t action, ByteView piece) {
        auto input = leniently<protocol::RollbackInput>(piece);
        input.match = arena.server.match().id();
        input.newest = wrap(arena.world().tick + static_cast<std::int8_t>(input.newest));
        mallory.send(net::encode(input));
        mallory.run_frame();

        auto relay = leniently<protocol::ConfirmedInputs>(piece);
        relay.match = 1;
        if (action < 240) relay.tick = tick = static_cast<std::uint16_t>(tick + action % 8);
        liar.guest.hold({1, -1, {}, action % 2 == 0});
        liar.send(net::encode(relay));
        liar.guest.client.scene(liar.now);
    });
}

// A demo as it is, and with the input behind valid checksums as its header or its chunk.
void demo(ByteView data) {
    using namespace client::demo;
    static const Bytes opening = pack(Opening{"", {{}, match_config("pit").level}});
    Playback::open({data.begin(), data.end()});
    decode_header(data);
    client::LobbyState lobby;
    decode_scoreboard(data, lobby);
    const auto samples = decode_chunk(data);
    if (!samples) return;
    Bytes file = opening;
    append(file, pack(Chunk{{samples->front().ms, samples->back().ms}, {data.begin(), data.end()}}));
    auto playback = Playback::open({file.begin(), file.end()});
    for (int step = 0; playback && step < 8; ++step) {
        playback->update({}, playback->length() / 5, {.fire = step % 2 == 0, .presses = {.swap = step == 6}});
        playback->scene();
    }
}

// Status queries, RCON's packets and a terminal's keys.
void admin(ByteView data) {
    static Arena arena{{.map = "pit"}};
    const ByteView datagram = data.first(std::min(data.size(), net::max_datagram_bytes));
    arena.server.receive(arena.now(), {address(9), net::Packet{datagram}});
    for (const net::Datagram& answer : std::exchange(arena.server.outbox(), {}))
        require(answer.packet.size() <= datagram.size());

    Bytes stream{data.begin(), data.end()};
    while (const auto packet = protocol::take_rcon_packet(stream).value_or(std::nullopt)) {
        Bytes again = encode(*packet);
        require(protocol::take_rcon_packet(again).value() == packet);
    }
    MemoryLog log;
    server::Settings settings;
    Console console{log, MemoryFiles::assets()};
    console.add(settings.variables());
    LineEditor editor{console, log};
    editor.feed(std::string{datagram.begin(), datagram.end()});
    editor.drawing(data.size() % 100);
}

// What people type, and the files that they write.
void text(ByteView data) {
    const std::string bytes{data.begin(), data.end()};
    const std::string line = clean_line(bytes, 16, 63);
    require(line.size() <= 63 && without_controls(line) == line);
    skeleton(bytes);
    if (const auto endpoint = net::parse_endpoint(bytes))
        require(net::parse_endpoint(endpoint->text()) == endpoint);
    client::KnownServers::parse("shrapnel servers 1\n" + bytes);

    MemoryFiles files;
    files.files["a"] = bytes;
    MemoryLog log;
    server::Settings settings;
    Console console{log, files};
    console.add(settings.variables());
    console.run_file("a");
    console.complete(bytes);
}

void tuning(ByteView data) {
    content::parse_tuning(std::string{text_of(data)}, "a");
}

void draw_and_walk(const content::Level& level) {
    content::render_preview(level, std::vector<Bitmap>(level.visuals.images.size(), {{1, 1}, {Color{}}}),
                            {8, 8});
    if (level.map->walls.size() > 10'000) return;
    static const game::Tuning numbers = match_config("pit").tuning;
    game::ball::Pitch::of(level.map, numbers.ball);
}

// The bytes are a map, and after each zero a file that it may name. What loads must come out of its bundle
// whole.
void map(ByteView data) {
    MemoryFiles files;
    const auto parts = split(text_of(data), '\0');
    for (std::size_t index = 0; index < std::min<std::size_t>(parts.size(), 3); ++index)
        files.files[std::array{"m", "t", "o"}[index]] = parts[index];
    files.files["i"] = MemoryFiles::assets().files.at("assets/maps/pit.png").substr(0, 64);
    content::image_size(text_of(data));
    const auto loaded = content::load_map(files, "m");
    if (!loaded) return;
    const auto again = content::read_bundle("m", loaded->level.bundle);
    require(again && again->hash == loaded->level.hash && *again->map == *loaded->level.map &&
            again->visuals == loaded->level.visuals);
    draw_and_walk(*again);
}

// As they are, and as the fields inside a bundle, which chance would never get past the compression.
void bundle(ByteView data) {
    content::read_bundle("b", {data.begin(), data.end()});
    if (const auto level = content::read_bundle("b", bundle_around(data))) draw_and_walk(*level);
    if (data.empty()) return;
    // And as a patch on the fields of a good one.
    static const Bytes good = fields_of(sample_level().bundle);
    Bytes patched = good;
    for (std::size_t at = 0; at + 2 < data.size(); at += 3)
        patched[(data[at] << 8 | data[at + 1]) % patched.size()] = data[at + 2];
    if (const auto level = content::read_bundle("b", bundle_around(patched))) draw_and_walk(*level);
}

// Both ends of a bulk stream, and a lobby's list.
void bulk(ByteView data) {
    static const Bytes bytes(5 * net::chunk_bytes + 7);
    net::BulkSender sender{0, bytes};
    net::BulkReceiver receiver{0, 0, bytes.size()};
    MemoryLog log;
    client::ServerList browser{net::Entropy{{}}, log};
    Time now{1s};
    for (const std::string_view part : split(text_of(data), '\xfe')) {
        now += 7ms * part.size();
        const ByteView message = bytes_of(part.substr(0, net::max_datagram_bytes));
        if (const auto input_timing = net::decode<net::BulkAck>(message)) sender.receive(now, *input_timing);
        receiver.receive(now, message);
        if (const auto piece = sender.poll_chunk(now)) require(receiver.receive(now, piece->view()));
        receiver.poll_ack(now);
        browser.receive(now, {address(2), net::Packet{message}});
    }
    require(receiver.received() <= bytes.size() && browser.listings().empty());
}

}  // namespace
}  // namespace shrapnel::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace test = shrapnel::test;
    static const auto target = [] {
        const std::map<std::string, void (*)(shrapnel::ByteView)> targets{{"codecs", test::codecs},
                                                                          {"handshake", test::handshake},
                                                                          {"connection", test::connection},
                                                                          {"server", test::server},
                                                                          {"client", test::client},
                                                                          {"text", test::text},
                                                                          {"tuning", test::tuning},
                                                                          {"map", test::map},
                                                                          {"bundle", test::bundle},
                                                                          {"bulk", test::bulk},
                                                                          {"admin", test::admin},
                                                                          {"ball", test::ball},
                                                                          {"demo", test::demo}};
        const char* name = std::getenv("SHRAPNEL_FUZZ_TARGET");
        return targets.at(name ? name : "codecs");
    }();
    target({data, size});
    return 0;
}
