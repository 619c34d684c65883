// The target for what a hostile host sends its successor. A real server stands by, gets the input over a real
// standby link, is told to take over, and plays on with whatever it has accepted.
//
// If the input's first byte is 0, the rest is a checkpoint, which is then packed and cut into parts.
// Otherwise the input is a Script, and each of its steps is a payload.
#include "fuzz/known_matches.hpp"
#include "fuzz/script.hpp"
#include "fuzz/targets.hpp"
#include "net/byte_stream.hpp"
#include "server/connections/disconnect.hpp"
#include "support/arena.hpp"

namespace shrapnel::fuzz {
namespace {

const server::MatchConfig& usual_config(game::ModeId mode) {
    return known_match(mode, "yard");
}

content::LevelPtr find_usual_level(const content::MapHash& hash) {
    for (const game::ModeId mode : game::all_modes) {
        if (usual_config(mode).level->hash == hash) return usual_config(mode).level;
    }
    return nullptr;
}

std::vector<Bytes> parts_of(ByteView checkpoint, Time now) {
    std::vector<Bytes> parts;
    server::CheckpointSender sender;
    if (!sender.begin(copy_of(checkpoint))) return parts;
    while (const auto part = sender.poll(now, 1s)) parts.push_back(net::encode(*part));
    return parts;
}

class HostileHost {
public:
    HostileHost() {
        successor_.migration().carry_out(
            protocol::StandBy{.host = {host_key().public_key, {test::address(1)}}});
        while (!link_) run_frame();
    }

    server::Server& successor() { return successor_; }

    void send(ByteView payload) {
        constexpr std::size_t max_payload = net::max_datagram_bytes - net::Connection::overhead;
        link_.value().send(now_, payload.first(std::min(payload.size(), max_payload)),
                           net::max_datagram_bytes, sent_);
    }

    void send_checkpoint(ByteView checkpoint) {
        for (const Bytes& part : parts_of(checkpoint, now_)) send(part);
    }

    void leave() { link_.value().close(now_, server::close_reason(protocol::DisconnectCode::moved), sent_); }

    void run_frame() {
        now_ += frame_duration;
        for (const net::Datagram& datagram : std::exchange(sent_, {}))
            successor_.receive(now_, {test::address(1), datagram.packet});
        successor_.update(now_);
        for (const net::Datagram& datagram : std::exchange(successor_.outbox(), {})) {
            if (!link_) link_ = acceptor_.receive(now_, {test::address(2), datagram.packet}, sent_);
        }
        while (successor_.poll_event()) continue;
    }

private:
    static const net::KeyPair& host_key() {
        static const net::KeyPair key = test::key_pair(1);
        return key;
    }

    Time now_{1000s};
    test::MemoryLog log_;
    net::Acceptor acceptor_{{protocol::version, ""}, host_key(), net::Entropy{{1}}};
    std::optional<net::Connection> link_;
    net::Outbox sent_;
    server::Server successor_{now_,
                              {.version = {protocol::version, ""},
                               .identity = host_key(),
                               .entropy = net::Entropy{{2}},
                               .first_match = usual_config(game::ModeId::dm),
                               .host_address = net::Address::in_memory(),
                               .hosts = false,
                               .find_level = find_usual_level},
                              {},
                              log_};
};

void run_checkpoint(ByteView input, Milestones& reached) {
    if (input.empty()) return;
    HostileHost host;
    if (input[0] == 0) {
        host.send_checkpoint(input.subspan(1));
    } else {
        const Script script = Script::of(input);
        for (const Step& step : script.steps) host.send(step.bytes);
    }
    host.leave();
    // This successor has no player of its own, and waits 200 ms for one.
    for (int frame = 0; frame < 5; ++frame) host.run_frame();
    server::Server& successor = host.successor();
    if (!successor.migration().hosting()) return;
    reached.note("took over");
    for (int frame = 0; frame < 70; ++frame) host.run_frame();
    reached.note("played", !successor.match().counts_down());
    successor.status(server::ServerStatus::Detail::with_players);
    for (const server::Ban& ban : successor.moderation().bans().in_force({})) ban.close_reason({});
    successor.shut_down("");
}

Bytes sample_checkpoint(game::ModeId mode, bool with_play) {
    test::Arena arena{{.map = is_campaign(mode) ? "" : usual_config(mode).level->name,
                       .phase = with_play ? protocol::Phase::playing : protocol::Phase::room,
                       .variables = {{"sv_mode", row_of(mode).name},
                                     {"sv_bots", with_play ? "1" : "0"},
                                     {"sv_run_seed", std::to_string(known_run_seed)}}}};
    arena.set("sv_rotation", "yard, pit tdm");
    test::Guest& ann = arena.join("Ann");
    arena.join("Bob");
    ann.roam(true);
    ann.client.send({protocol::Vote{protocol::Vote::Kind::kick, "Bob"}});
    arena.run_for(6s);
    arena.run_until([&] { return arena.world().tick.ends_frame(); });
    server::Checkpoint checkpoint{
        .written = arena.now(),
        .variables = server::values_to_inherit(arena.settings),
        .bans = {{.target = test::key_pair(9).public_key, .reason = "spam", .ends = server::Date{1h}},
                 {.target = server::Range::around(test::address(0), 24)}},
        .vote = arena.server.voting().count(),
        .match = arena.server.match().state()};
    checkpoint.mutes.set(arena.now(), test::key_pair(8).public_key, 1min);
    checkpoint.match.world.lag_compensation.clear();
    for (const server::Session* session : arena.server.sessions().all())
        checkpoint.seats.push_back(
            {.player = session->id(), .key = session->key(), .address = session->connection().peer()});
    return net::ByteWriter::encode(checkpoint);
}

Seeds checkpoint_seeds() {
    Seeds seeds;
    for (const game::ModeId mode : game::all_modes) {
        Bytes& seed = seeds[row_of(mode).name] = {0};
        append(seed, sample_checkpoint(mode, true));
    }
    Script parts{1};
    for (const Bytes& part : parts_of(sample_checkpoint(game::ModeId::ball, false), Time{1000s}))
        parts.steps.push_back({.bytes = part});
    seeds["parts"] = parts.input();
    return seeds;
}

}  // namespace

Targets checkpoint_targets() {
    return {{"checkpoint", {run_checkpoint, checkpoint_seeds}}};
}

}  // namespace shrapnel::fuzz
