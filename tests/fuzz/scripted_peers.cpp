#include "fuzz/scripted_peers.hpp"

#include "fuzz/known_matches.hpp"

namespace shrapnel::fuzz {
namespace {

constexpr int max_ticks = 8 * ticks_per_second;
constexpr int longest_wait = 32;

Action action_of(const Step& step) {
    return std::min(static_cast<Action>(step.action % 8), Action::wait);
}

int ticks_to_wait(const Step& step) {
    return 1 + step.action / 8;
}

Duration length_of_tick(int tick) {
    return frame_duration * (tick % 3 + 1) / 3 - frame_duration * (tick % 3) / 3;
}

template <typename Message>
Message repaired(ByteView bytes) {
    net::BitReader reader{bytes};
    Message message{};
    message.serialize(reader);
    return message;
}

template <typename Input>
Bytes repaired_input(ByteView bytes, const server::Match& match) {
    auto input = repaired<Input>(bytes);
    input.match = match.id();
    // A tick that is far off is brought near, or the input would only be dropped.
    const std::uint16_t now = wrap(match.world().tick);
    input.newest = static_cast<std::uint16_t>(now + static_cast<std::int8_t>(input.newest - now));
    return net::encode(input);
}

template <typename State>
Bytes repaired_state(ByteView bytes, const client::MatchView& match, std::uint16_t& last_tick) {
    auto state = repaired<State>(bytes);
    state.match = match.match;
    last_tick = state.tick =
        static_cast<std::uint16_t>(last_tick + static_cast<std::int8_t>(state.tick - last_tick));
    return net::encode(state);
}

void hear(net::Connection& connection, Time now, const net::Datagram& datagram, Heard& heard) {
    net::Outbox unused;
    const auto payload = connection.receive(now, datagram, unused);
    while (const auto message = connection.next_message())
        heard.push_back(step_of(Action::message, *message));
    // An empty payload is kept too, since its datagram carries the messages.
    if (payload) heard.push_back(step_of(Action::payload, payload->view()));
}

server::Settings settings_for(const ServerOptions& options) {
    const std::map<std::string_view, std::string> values{{"sv_seed", "1"},
                                                         {"sv_bots", "2"},
                                                         {"sv_countdown", "0"},
                                                         {"rcon_password", "secret"},
                                                         {"sv_password", options.locked ? "x" : ""}};
    server::Settings settings;
    for (Variable* variable : settings.variables()) {
        if (const auto value = values.find(variable->about().name); value != values.end())
            require(variable->set(value->second).has_value());
    }
    return settings;
}

void add_tick(std::vector<Step>& steps, const Heard& heard) {
    steps.insert(steps.end(), heard.begin(), heard.end());
    if (!steps.empty() && action_of(steps.back()) == Action::wait &&
        ticks_to_wait(steps.back()) < longest_wait) {
        steps.back().action += 8;
    } else {
        steps.push_back(step_of(Action::wait));
    }
}

RecordedMatch record(game::ModeId mode) {
    // Co-op's first wave and ball's kick-off come after a countdown.
    const int ticks = (mode == game::ModeId::coop || mode == game::ModeId::ball ? 5 : 2) * ticks_per_second;
    const std::map<int, protocol::ClientMessage> messages{
        {20, {protocol::Say{"good luck, Zoë"}}},
        {30, {protocol::Profile{"Ann-Marie", 3}}},
        {40, {protocol::Vote{protocol::Vote::Kind::map, "yard"}}},
        {50, {protocol::AskStats{}}},
        {60, {protocol::Ready{true}}},
        {ticks - 10, {protocol::TeamChoice{.watch = true}}}};
    RecordedMatch match;
    client::demo::Recorder recorder{[&](client::demo::Part part) {
        match.demo.push_back(std::move(part));
        return true;
    }};
    Milestones unused;
    ScriptedServer server{{.mode = mode}, unused};
    ScriptedClient client{unused};
    client.client().set_recorder(&recorder);
    for (int tick = 0; tick < ticks; ++tick) {
        if (messages.contains(tick)) client.client().send(messages.at(tick));
        if (tick == ticks - ticks_per_second / 2) recorder.record("");
        const Heard up = client.take_heard();
        const Heard down = server.take_heard();
        add_tick(match.to_server, up);
        add_tick(match.to_client, down);
        for (const Step& step : up) server.play(step);
        for (const Step& step : down) client.play(step);
        server.play(step_of(Action::wait));
        client.play(step_of(Action::wait));
    }
    recorder.end_match();
    return match;
}

}  // namespace

const server::MatchConfig& match_of(game::ModeId mode) {
    return known_match(mode, "starter");
}

const RecordedMatch& recorded_match(game::ModeId mode) {
    static std::map<game::ModeId, RecordedMatch> matches;
    if (!matches.contains(mode)) matches[mode] = record(mode);
    return matches.at(mode);
}

ScriptedServer::ScriptedServer(const ServerOptions& options, Milestones& reached)
    : reached_{reached},
      server_{now_,
              {.version = {protocol::version, "1"},
               .identity = test::key_pair(0),
               .entropy = net::Entropy{{}},
               .first_match = match_of(options.mode),
               .phase = options.in_room ? protocol::Phase::room : protocol::Phase::playing},
              settings_for(options),
              log_},
      peer_{server_, now_, 66} {}

void ScriptedServer::play(const Step& step) {
    const server::Match& match = server_.match();
    net::Outbox outbox;
    switch (action_of(step)) {
        case Action::message: peer_.connection().send_message(step.bytes); break;
        case Action::payload: send_payload(step.bytes); break;
        case Action::bulk:
            peer_.connection().send_bulk(now_, step.bytes, outbox);
            server_.receive(now_, {test::address(66), outbox.front().packet});
            break;
        case Action::repaired_message:
            peer_.connection().send_message(net::encode(repaired<protocol::ClientMessage>(step.bytes)));
            break;
        case Action::repaired_payload:
            send_payload(match.config().mode == game::ModeId::ball
                             ? repaired_input<protocol::RollbackInput>(step.bytes, match)
                             : repaired_input<protocol::Input>(step.bytes, match));
            break;
        case Action::wait:
            for (int tick = 0; tick < ticks_to_wait(step) && ticks_ < max_ticks; ++tick) run_tick();
    }
}

void ScriptedServer::send_payload(ByteView payload) {
    if (payload.size() <= peer_.connection().payload_capacity(now_, net::max_datagram_bytes))
        peer_.send(payload);
}

void ScriptedServer::run_tick() {
    now_ += length_of_tick(ticks_++);
    server_.update(now_);
    for (const net::Datagram& datagram : std::exchange(server_.outbox(), {})) {
        hear(peer_.connection(), now_, datagram, heard_);
        reached_.note("map sent", !peer_.connection().take_bulk().empty());
    }
    while (const auto event = server_.poll_event())
        reached_.note("remote command", std::holds_alternative<server::RemoteCommand>(*event));
    reached_.note("refused", server_.counters().refused > 0);
    const auto& close = peer_.connection().closed_by_peer();
    reached_.note("wrong password",
                  close && close->code == game::index_of(protocol::DisconnectCode::wrong_password));

    if (server_.sessions().all().empty()) return;
    reached_.note("joined");
    const server::Match& match = server_.match();
    const game::ActorId id = server_.sessions().all().front()->player().id;
    const auto* usercmd = match.in_world(id) ? match.world().find<game::Usercmd>(id) : nullptr;
    if (!usercmd) return;
    const Point position = match.netcode().position_of(id);
    reached_.note("moved", usercmd->controls.move_x != 0 && position_ && position_ != position);
    reached_.note("fired", usercmd->controls.fire);
    position_ = position;
}

std::vector<Bytes> ScriptedServer::query(ByteView datagram) {
    const net::Address stranger = test::address(9);
    server_.receive(now_, {stranger, net::Packet{datagram}});
    server_.update(now_ += frame_duration);
    std::vector<Bytes> answers;
    for (const net::Datagram& answer : std::exchange(server_.outbox(), {})) {
        if (answer.peer == stranger) answers.push_back(copy_of(answer.packet.view()));
    }
    return answers;
}

ScriptedClient::ScriptedClient(Milestones& reached) : reached_{reached} {}

void ScriptedClient::play(const Step& step) {
    const client::MatchView match = client().lobby().match.value_or(client::MatchView{});
    switch (action_of(step)) {
        case Action::message: peer_.connection().send_message(step.bytes); break;
        case Action::payload: send_payload(step.bytes); break;
        case Action::bulk:
            peer_.connection().send_bulk(peer_.now, step.bytes, outbox_);
            deliver();
            break;
        case Action::repaired_message: {
            auto message = repaired<protocol::ServerMessage>(step.bytes);
            if (auto* info = std::get_if<protocol::MatchInfo>(&message.content))
                info->map_hash = match_of(info->mode).level->hash;
            peer_.connection().send_message(net::encode(message));
            break;
        }
        case Action::repaired_payload:
            send_payload(match.mode == game::ModeId::ball
                             ? repaired_state<protocol::ConfirmedInputs>(step.bytes, match, repaired_tick_)
                             : repaired_state<protocol::Snapshot>(step.bytes, match, repaired_tick_));
            break;
        case Action::wait:
            for (int tick = 0; tick < ticks_to_wait(step) && ticks_ < max_ticks; ++tick) run_tick();
    }
}

void ScriptedClient::send_payload(ByteView payload) {
    net::Connection& connection = peer_.connection();
    connection.send_backlog(peer_.now, net::max_datagram_bytes, outbox_);
    if (payload.size() <= connection.payload_capacity(peer_.now, net::max_datagram_bytes))
        connection.send(peer_.now, payload, net::max_datagram_bytes, outbox_);
    deliver();
}

void ScriptedClient::deliver() {
    for (const net::Datagram& datagram : std::exchange(outbox_, {})) client().receive(peer_.now, datagram);
}

void ScriptedClient::run_tick() {
    peer_.now += length_of_tick(ticks_++);
    const auto direction = static_cast<std::int8_t>(ticks_ / 20 % 2 == 0 ? 1 : -1);
    peer_.guest.hold({direction, direction, Angle::of(ticks_ * 7), ticks_ % 16 < 8});
    client().update(peer_.now);
    for (const net::Datagram& datagram : std::exchange(client().outbox(), {}))
        hear(peer_.connection(), peer_.now, datagram, heard_);
    client().take_effects();
    client().lobby().ranking();

    reached_.note("joined", client().joined());
    reached_.note("map loaded", client().level() != nullptr);
    reached_.note("chat", std::ranges::any_of(client().lobby().chat,
                                              [](const auto& line) { return line.from.has_value(); }));
    reached_.note("20 snapshots accepted", client().stats().snapshots >= 20);
    reached_.note("refused", client().stats().refused > 0 || client().stats().desyncs > 0 ||
                                 client().disconnect_reason());
    const auto scene = client().scene(peer_.now);
    if (!scene) return;
    reached_.note("moved", position_ && position_ != scene->own.position);
    position_ = scene->own.position;
    reached_.note("bullets drawn", !scene->bullets.empty());
    for (const client::SceneActor& other : scene->others) {
        reached_.note("players drawn", other.kind == game::Kind::player);
        reached_.note("enemies drawn", game::is_enemy(other.kind));
    }
}

}  // namespace shrapnel::fuzz
