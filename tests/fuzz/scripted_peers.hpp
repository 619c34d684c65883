// A real server and a real client, each connected to a peer that has the keys and does what a script says.
#pragma once

#include "fuzz/script.hpp"
#include "fuzz/targets.hpp"
#include "support/raw_peers.hpp"

namespace shrapnel::fuzz {

// A step's action is its byte modulo 8, and all the higher values wait too. A wait lasts 1 + byte / 8 ticks.
enum class Action : std::uint8_t {
    message,
    payload,
    bulk,
    // These are read as far as they go, and what is sent is valid. So a mutation that breaks the coding
    // still reaches the code behind the decoder.
    repaired_message,
    repaired_payload,
    wait,
};

inline Step step_of(Action action, ByteView bytes = {}) {
    return {static_cast<std::uint8_t>(action), copy_of(bytes)};
}

// What a peer has received, as the steps that would send it on.
using Heard = std::vector<Step>;

// A small map for each mode. Each is loaded once.
const server::MatchConfig& match_of(game::ModeId mode);

struct ServerOptions {
    game::ModeId mode = game::ModeId::dm;
    bool locked = false;
    bool in_room = false;
};

// A server with two bots, and a peer that has shaken hands but not yet asked to join.
class ScriptedServer {
public:
    ScriptedServer(const ServerOptions& options, Milestones& reached);

    void play(const Step& step);
    Heard take_heard() { return std::exchange(heard_, {}); }
    const net::Key& handshake_hash() { return peer_.connection().handshake_hash(); }
    // Sends a datagram from a stranger, and returns the answers.
    std::vector<Bytes> query(ByteView datagram);

private:
    void send_payload(ByteView payload);
    void run_tick();

    Milestones& reached_;
    Time now_{1000s};
    int ticks_ = 0;
    test::MemoryLog log_;
    server::Server server_;
    test::RawClient peer_;
    Heard heard_;
    std::optional<Point> position_;
};

// A client that has shaken hands and asked to join. Its player moves and fires.
class ScriptedClient {
public:
    explicit ScriptedClient(Milestones& reached);

    void play(const Step& step);
    Heard take_heard() { return std::exchange(heard_, {}); }
    client::Client& client() { return peer_.guest.client; }

private:
    void send_payload(ByteView payload);
    void deliver();
    void run_tick();

    Milestones& reached_;
    test::RawServer peer_{"x"};
    net::Outbox outbox_;
    int ticks_ = 0;
    std::uint16_t repaired_tick_ = 0;
    Heard heard_;
    std::optional<Vec2f> position_;
};

// A match between the two, as each side heard it.
struct RecordedMatch {
    std::vector<Step> to_server;
    std::vector<Step> to_client;
    std::vector<client::demo::Part> demo;  // Of the last half second.
};

// The client joins, plays, chats, renames itself, calls a vote and asks for statistics.
const RecordedMatch& recorded_match(game::ModeId mode);

}  // namespace shrapnel::fuzz
