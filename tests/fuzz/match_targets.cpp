// Targets for what the peer in a match sends, what a recording of one holds, and what a stranger asks of it.
#include "client/demo/playback.hpp"
#include "engine/console/console.hpp"
#include "engine/console/line_editor.hpp"
#include "fuzz/scripted_peers.hpp"
#include "net/bulk/messages.hpp"
#include "net/crypto/cpace.hpp"
#include "protocol/admin/rcon.hpp"
#include "protocol/admin/source_query.hpp"
#include "protocol/discovery.hpp"
#include "support/sample_maps.hpp"

namespace shrapnel::fuzz {
namespace {

using game::ModeId;

constexpr std::array snapshot_modes{ModeId::dm, ModeId::tdm, ModeId::coop, ModeId::campaign, ModeId::ctf};
// The `server` target's setup byte is an index into the modes above, or one of these.
constexpr std::uint8_t locked_setup = 0xfe;
constexpr std::uint8_t room_setup = 0xff;

void play_all(auto&& end, const Script& script) {
    for (const Step& step : script.steps) {
        end.play(step);
        end.take_heard();
    }
}

// Adds the recording as it is, and with every step repaired.
void add_recording(Seeds& seeds, const std::string& name, Script script) {
    seeds[name] = script.input();
    for (Step& step : script.steps) {
        if (step.action == game::index_of(Action::message))
            step = step_of(Action::repaired_message, step.bytes);
        if (step.action == game::index_of(Action::payload) && !step.bytes.empty())
            step = step_of(Action::repaired_payload, step.bytes);
    }
    seeds[name + "-repaired"] = script.input();
}

// Sends each message, and lets two frames pass after it.
template <typename Message>
Script conversation(std::uint8_t setup, std::initializer_list<Message> messages) {
    Script script{setup};
    for (const Message& message : messages) {
        script.steps.push_back(step_of(Action::message, net::encode(message)));
        script.steps.push_back(step_of(Action::payload));
        script.steps.insert(script.steps.end(), 6, step_of(Action::wait));
    }
    return script;
}

net::Key valid_password_share() {
    return net::cpace_generator({}, {}, {});
}

void fuzz_server(ByteView input, Milestones& reached) {
    const Script script = Script::of(input);
    play_all(ScriptedServer{{.mode = snapshot_modes[script.setup % snapshot_modes.size()],
                             .locked = script.setup == locked_setup,
                             .in_room = script.setup == room_setup},
                            reached},
             script);
}

Seeds server_seeds() {
    using protocol::ClientMessage;
    Seeds seeds;
    for (std::size_t index = 0; index < snapshot_modes.size(); ++index) {
        const ModeId mode = snapshot_modes[index];
        add_recording(seeds, row_of(mode).name,
                      {static_cast<std::uint8_t>(index), recorded_match(mode).to_server});
    }
    const ClientMessage join{protocol::Profile{"Ann"}};
    seeds["password"] =
        conversation(locked_setup, {join, {protocol::PasswordAnswer{valid_password_share()}}}).input();
    seeds["room"] =
        conversation(room_setup, {join, {protocol::TeamChoice{}}, {protocol::Ready{true}}}).input();

    Milestones unused;
    const net::Key proof = protocol::Rcon::proof_of("secret", ScriptedServer{{}, unused}.handshake_hash());
    seeds["rcon"] = conversation(0, {join, {protocol::Rcon{proof, "status"}}}).input();

    Script download = conversation(0, {join});
    const net::BulkAck request{protocol::stream_of(match_of(ModeId::dm).level->hash)};
    download.steps.push_back(step_of(Action::bulk, net::encode(request)));
    download.steps.insert(download.steps.end(), 6, step_of(Action::wait));
    seeds["download"] = download.input();
    return seeds;
}

void fuzz_client(ByteView input, Milestones& reached) {
    play_all(ScriptedClient{reached}, Script::of(input));
}

Seeds client_seeds() {
    using protocol::ServerMessage;
    Seeds seeds;
    for (const ModeId mode : snapshot_modes)
        add_recording(seeds, row_of(mode).name, {0, recorded_match(mode).to_client});
    seeds["password"] = conversation(0, {ServerMessage{protocol::PasswordChallenge{valid_password_share()}},
                                         {protocol::Welcome{{}, net::Key{}}}})
                            .input();

    const content::Level level = test::sample_level(2 * net::chunk_bytes);
    Script download =
        conversation(0, {ServerMessage{protocol::Welcome{}},
                         {protocol::MatchInfo{.phase = protocol::Phase::playing,
                                              .map_name = level.name,
                                              .map_hash = level.hash,
                                              .map_bytes = static_cast<std::uint32_t>(level.bundle.size()),
                                              .tuning = match_of(ModeId::dm).tuning}}});
    for (std::size_t at = 0; at < level.bundle.size(); at += net::chunk_bytes) {
        Bytes chunk = net::encode(net::ChunkHeader{protocol::stream_of(level.hash),
                                                   static_cast<std::uint16_t>(at / net::chunk_bytes)});
        append(chunk,
               ByteView{level.bundle}.subspan(at, std::min(net::chunk_bytes, level.bundle.size() - at)));
        download.steps.push_back(step_of(Action::bulk, chunk));
    }
    download.steps.insert(download.steps.end(), 6, step_of(Action::wait));
    seeds["download"] = download.input();
    return seeds;
}

// The setup byte picks the end.
void fuzz_ball(ByteView input, Milestones& reached) {
    const Script script = Script::of(input);
    if (script.setup % 2 == 0) {
        play_all(ScriptedServer{{.mode = ModeId::ball}, reached}, script);
    } else {
        play_all(ScriptedClient{reached}, script);
    }
}

Seeds ball_seeds() {
    Seeds seeds;
    add_recording(seeds, "server", {0, recorded_match(ModeId::ball).to_server});
    add_recording(seeds, "client", {1, recorded_match(ModeId::ball).to_client});
    return seeds;
}

template <typename... Messages>
void round_trip(ByteView input, Milestones& reached) {
    const auto check = [&](const auto& message) {
        using Message = std::decay_t<decltype(*message)>;
        reached.note("decoded", message.has_value());
        require(!message || net::decode<Message>(net::encode(*message)) == message);
    };
    (check(net::decode<Messages>(input)), ...);
}

void fuzz_codecs(ByteView input, Milestones& reached) {
    round_trip<net::Hello, net::OtherVersion, net::Challenge, net::Opening, net::Reply, net::Finish,
               net::Envelope, net::BulkAck, protocol::Status, protocol::ClientMessage,
               protocol::ServerMessage, protocol::Input, protocol::Snapshot, protocol::RollbackInput,
               protocol::ConfirmedInputs>(input, reached);
}

// One message or payload of each size from each match.
Seeds codec_seeds() {
    Seeds seeds;
    for (const ModeId mode : game::all_modes) {
        for (const auto* steps : {&recorded_match(mode).to_server, &recorded_match(mode).to_client}) {
            for (const Step& step : *steps) {
                if (!step.bytes.empty())
                    seeds[fmt::format("{}-{}-{}", row_of(mode).name, step.action, step.bytes.size())] =
                        step.bytes;
            }
        }
    }
    return seeds;
}

client::demo::Header small_header() {
    return {{.phase = protocol::Phase::playing, .tuning = match_of(ModeId::dm).tuning},
            std::make_shared<const content::Level>(test::sample_level())};
}

Bytes demo_around(const client::demo::Chunk& chunk) {
    using namespace client::demo;
    static const Bytes opening = pack(Opening{"", small_header()});
    Bytes file = opening;
    append(file, pack(chunk));
    append(file, pack(Closing{}));
    return file;
}

void watch(ByteView file, Milestones& reached) {
    auto playback = client::demo::Playback::open(std::string{text_of(file)});
    if (!playback) return;
    for (int step = 0; step < 8; ++step) {
        playback->update({}, playback->length() / 5, {.fire = step % 2 == 0, .presses = {.swap = step == 6}});
        const client::Scene scene = playback->scene();
        reached.note("played", playback->position() > 0s && !playback->error() && !scene.others.empty());
    }
}

// The input as a whole demo, and as a header, a scoreboard or a chunk, which checksums would otherwise hide.
void fuzz_demo(ByteView input, Milestones& reached) {
    using namespace client::demo;
    watch(input, reached);
    reached.note("header read", decode_header(input).has_value());
    client::LobbyState lobby;
    reached.note("scoreboard read", decode_scoreboard(input, lobby));
    if (const auto samples = decode_chunk(input))
        watch(demo_around({{samples->front().ms, samples->back().ms}, copy_of(input)}), reached);
}

Seeds demo_seeds() {
    using namespace client::demo;
    Seeds seeds{{"header", encode_header(small_header())}};
    for (const ModeId mode : game::all_modes) {
        const auto& chunk = std::get<Chunk>(recorded_match(mode).demo.at(1));
        seeds[row_of(mode).name] = chunk.samples;
        seeds["file"] = demo_around(chunk);
        if (const auto samples = decode_chunk(chunk.samples))
            seeds["scoreboard"] = samples->front().scoreboard;
    }
    return seeds;
}

// A stranger gets no more bytes than they sent, until they have shown their address by answering a challenge.
void ask(ByteView input, Milestones& reached) {
    constexpr std::size_t challenge_bytes = 4;
    Bytes query = copy_of(input.first(std::min(input.size(), net::max_datagram_bytes)));
    ScriptedServer server{{}, reached};
    const std::vector<Bytes> answers = server.query(query);
    for (const Bytes& answer : answers) require(answer.size() <= query.size());
    reached.note("answered", !answers.empty());
    if (answers.empty() || !protocol::a2s::parse_query(query)) return;
    std::ranges::copy(ByteView{answers.front()}.last(challenge_bytes), query.end() - challenge_bytes);
    for (const Bytes& answer : server.query(query))
        reached.note("challenge passed", answer != answers.front());
}

// Status queries, RCON's packets and a terminal's keys.
void fuzz_admin(ByteView input, Milestones& reached) {
    ask(input, reached);
    Bytes stream = copy_of(input);
    while (const auto packet = protocol::take_rcon_packet(stream).value_or(std::nullopt)) {
        reached.note("packet read");
        Bytes again = encode(*packet);
        const auto same = protocol::take_rcon_packet(again).value();
        // A long body is sent as several packets.
        require(again.empty() ? same == packet : same && packet->body.starts_with(same->body));
    }
    test::MemoryLog log;
    server::Settings settings;
    Console console{log, test::MemoryFiles::assets()};
    console.add(settings.variables());
    LineEditor editor{console, log};
    editor.feed(std::string{text_of(input).substr(0, 1200)});
    editor.drawing(input.size() % 100);
}

Seeds admin_seeds() {
    using protocol::RconPacket;
    const std::string ones(4, '\xff');
    Bytes session = encode(RconPacket{1, RconPacket::password, "secret"});
    append(session, encode(RconPacket{2, RconPacket::command, "say é"}));
    return {{"info", copy_of(ones + "TSource Engine Query" + '\0' + ones)},
            {"players", copy_of(ones + "U" + ones)},
            {"rules", copy_of(ones + "V" + ones)},
            {"probe", copy_of(net::pack(protocol::Probe{7}).view())},
            {"rcon", session},
            {"keys", copy_of("set sv_na\t é\x1b[D\x7f\x01\x05\r\x1b[A\x17\x15sv_\t\t\r")}};
}

}  // namespace

Targets match_targets() {
    return {{"server", {fuzz_server, server_seeds}}, {"client", {fuzz_client, client_seeds}},
            {"ball", {fuzz_ball, ball_seeds}},       {"codecs", {fuzz_codecs, codec_seeds}},
            {"demo", {fuzz_demo, demo_seeds}},       {"admin", {fuzz_admin, admin_seeds}}};
}

}  // namespace shrapnel::fuzz
