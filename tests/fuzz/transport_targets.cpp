// Targets for the layers under the game: the handshake, the connection, bulk streams and discovery.
#include "client/joining/server_list.hpp"
#include "engine/text.hpp"
#include "fuzz/script.hpp"
#include "fuzz/targets.hpp"
#include "net/acceptor.hpp"
#include "net/bulk/receiver.hpp"
#include "net/bulk/sender.hpp"
#include "net/dialer.hpp"
#include "support/arena.hpp"

namespace shrapnel::fuzz {
namespace {

using test::address;

// Even actions take the client's last datagram to the server, and odd ones the server's to the client. The
// step's bytes overwrite it from the position action / 2, or above 240 replace it.
void fuzz_handshake(ByteView input, Milestones& reached) {
    constexpr std::size_t max_steps = 48;
    static const net::KeyPair identity = test::key_pair(1);
    net::Acceptor acceptor{{1, "1"}, identity, net::Entropy{{}}};
    net::Dialer dialer{{}, {1, "1"}, identity, net::Entropy{{1}}, std::array{address(1), address(2)}};
    Time now;
    net::Outbox up;
    net::Outbox down;
    Script script = Script::of(input);
    script.steps.resize(std::min(script.steps.size(), max_steps));
    for (const auto& [action, bytes] : script.steps) {
        dialer.update(now += 200ms, up);
        const net::Outbox& source = action % 2 == 0 ? up : down;
        net::Packet packet = source.empty() || action > 240 ? net::Packet{bytes} : source.back().packet;
        for (std::size_t at = 0; at < bytes.size() && action <= 240 && action / 2 + at < packet.size(); ++at)
            packet.span()[action / 2 + at] = bytes[at];
        if (action % 2 == 0) {
            const std::size_t answers = down.size();
            reached.note("server connected", acceptor.receive(now, {address(3), packet}, down).has_value());
            require(down.size() == answers || down.back().packet.size() <= packet.size());
        } else {
            reached.note("client connected", dialer.receive(now, packet.view()).has_value());
        }
    }
}

Seeds handshake_seeds() {
    const Step up{0};
    const Step down{1};
    return {{"plain", Script{0, {up, down, up, down, up}}.input()},
            {"repeated", Script{0, {up, up, down, down, up, up, down, down, up, up}}.input()},
            {"damaged",
             Script{0, {{2, {9}}, down, up, down, {80, {1}}, up, {81, {1}}, down, {80, {1}}, up}}.input()}};
}

// A connection that has much to send, and a peer that has its keys, which are all zero. A step's bytes are
// what is inside the encryption. Its action gives the step in the packet number, the time and the address.
class ScriptedConnection {
public:
    static constexpr std::uint8_t next_packet = 64 + 5;
    static constexpr std::uint8_t next_packet_from_elsewhere = 128 + 5;

    ScriptedConnection(net::Role role, Milestones& reached)
        : reached_{reached}, connection_{now, role, 1, {}, address(1), net::Entropy{{}}} {
        connection_.send_message(Bytes(3000));
    }

    net::Outbox play(const Step& step) {
        number_ += step.action % 16 - 4;
        net::Packet packet = pack(net::SealedHeader{1, static_cast<std::uint16_t>(number_)});
        const ByteView header = packet.view();
        net::seal({}, static_cast<std::uint64_t>(number_), header, step.bytes,
                  packet.grow(step.bytes.size() + net::tag_bytes));
        net::Outbox outbox;
        const auto payload =
            connection_.receive(now += step.action * 1ms, {address(step.action / 64), packet}, outbox);
        reached_.note("payload received", payload && payload->size() > 0);
        while (connection_.next_message()) reached_.note("message received");
        reached_.note("bulk received", !connection_.take_bulk().empty());
        reached_.note("all acknowledged", connection_.backlog() == 0);
        reached_.note("round trip measured", connection_.take_round_trip().has_value());
        reached_.note("migrated", connection_.peer() != address(1));
        reached_.note("closed", connection_.closed_by_peer().has_value());
        connection_.send(now, {}, 512, outbox);
        return outbox;
    }

    Time now;

private:
    Milestones& reached_;
    net::Connection connection_;
    std::int64_t number_ = -1;
};

void fuzz_connection(ByteView input, Milestones& reached) {
    const Script script = Script::of(input);
    ScriptedConnection end{script.setup % 2 == 0 ? net::Role::responder : net::Role::initiator, reached};
    for (const Step& step : script.steps) end.play(step);
}

// A real peer talks, changes its address and leaves. One in five of the datagrams to it is lost.
Bytes record_connection(std::uint8_t setup) {
    Milestones unused;
    ScriptedConnection end{setup == 0 ? net::Role::responder : net::Role::initiator, unused};
    net::Connection peer{end.now, net::Role::initiator, 1, {}, address(2), net::Entropy{{1}}};
    Script script{setup};
    net::Outbox outbox;
    constexpr int rounds = 40;
    for (int round = 0; round < rounds; ++round) {
        if (round % 4 == 0) peer.send_message(Bytes(round == 8 ? 700 : 20, 7));
        peer.send(end.now, Bytes(8, 1), 256, outbox);
        if (round == rounds - 2) peer.send_bulk(end.now, Bytes(40, 2), outbox);
        if (round == rounds - 1) peer.close(end.now, {1, "goodbye"}, outbox);
        for (const net::Datagram& datagram : std::exchange(outbox, {})) {
            const ByteView bytes = datagram.packet.view();
            Step step{
                round < 30 ? ScriptedConnection::next_packet : ScriptedConnection::next_packet_from_elsewhere,
                Bytes(bytes.size() - net::SealedHeader::size - net::tag_bytes)};
            require(net::unseal({}, script.steps.size(), bytes.first(net::SealedHeader::size),
                                bytes.subspan(net::SealedHeader::size), step.bytes));
            for (const net::Datagram& answer : end.play(step)) {
                if (round % 5 != 3) peer.receive(end.now, answer, outbox);
            }
            script.steps.push_back(step);
        }
    }
    return script.input();
}

Seeds connection_seeds() {
    return {{"server", record_connection(0)}, {"client", record_connection(1)}};
}

// A bulk sender, a bulk receiver and the lobby's list of servers. A step's action says which of them gets its
// bytes, and how much time has passed.
class ScriptedStreams {
public:
    enum Recipient : std::uint8_t { sender, receiver, list };
    static constexpr std::size_t sent_bytes = 60 * net::chunk_bytes + 7;
    static constexpr std::size_t received_bytes = 2 * net::chunk_bytes + 7;

    explicit ScriptedStreams(Milestones& reached) : reached_{reached} {
        list_.set_networks({address(255)});
        list_.update(now, probes);
    }

    // Returns the chunks that the sender then sends.
    std::vector<net::Packet> play(const Step& step) {
        now += step.action / 3 * 1ms;
        if (step.action % 3 == receiver) receiver_.receive(now, step.bytes);
        if (step.action % 3 == list) list_.receive(now, {address(step.action), net::Packet{step.bytes}});
        if (const auto ack = step.action % 3 == sender ? net::decode<net::BulkAck>(step.bytes) : std::nullopt)
            sender_.receive(now, *ack);
        receiver_.poll_ack(now);
        require(receiver_.received() <= received_bytes);
        for (const client::Listing& listing : list_.listings()) {
            reached_.note("server listed");
            require(without_controls(listing.name) == listing.name);
        }
        reached_.note("all received", receiver_.complete());
        reached_.note("all sent", sender_.complete());

        std::vector<net::Packet> chunks;
        while (const auto chunk = sender_.poll_chunk(now)) {
            require(honest_receiver_.receive(now, chunk->view()));
            chunks.push_back(*chunk);
        }
        return chunks;
    }

    Time now{1s};
    net::Outbox probes;

private:
    Milestones& reached_;
    Bytes bytes_ = Bytes(sent_bytes);
    net::BulkSender sender_{0, bytes_};
    net::BulkReceiver honest_receiver_{0, 0, sent_bytes};
    net::BulkReceiver receiver_{0, 0, received_bytes};
    test::MemoryLog log_;
    client::ServerList list_{net::Entropy{{}}, log_};
};

void fuzz_bulk(ByteView input, Milestones& reached) {
    ScriptedStreams streams{reached};
    for (const Step& step : Script::of(input).steps) streams.play(step);
}

// The acknowledgements of a real receiver that loses one chunk in `odds`.
Bytes record_acknowledgements(int odds) {
    Milestones reached;
    ScriptedStreams streams{reached};
    net::BulkReceiver receiver{0, 0, ScriptedStreams::sent_bytes};
    Script script;
    int chunks = 0;
    while (!reached.all().contains("all sent") && script.steps.size() < Script::max_steps) {
        const auto ack = receiver.poll_ack(streams.now);
        script.steps.push_back({3 * 30 + ScriptedStreams::sender, ack ? net::encode(*ack) : Bytes{}});
        for (const net::Packet& chunk : streams.play(script.steps.back())) {
            if (++chunks % odds != 0) receiver.receive(streams.now, chunk.view());
        }
    }
    return script.input();
}

Seeds bulk_seeds() {
    Script chunks;
    for (const std::uint16_t index : std::to_array<std::uint16_t>({2, 0, 2, 1})) {
        Bytes chunk = net::encode(net::ChunkHeader{0, index});
        chunk.resize(chunk.size() +
                     (index == 2 ? ScriptedStreams::received_bytes % net::chunk_bytes : net::chunk_bytes));
        chunks.steps.push_back({3 * 30 + ScriptedStreams::receiver, chunk});
    }
    Milestones unused;
    const auto probe = net::unpack<protocol::Probe>(ScriptedStreams{unused}.probes.at(0).packet.view());
    const protocol::Status status{.token = probe.value_or(protocol::Probe{}).token,
                                  .protocol = protocol::version,
                                  .release = "1",
                                  .name = "Zoë's game",
                                  .map = "yard",
                                  .mode = "dm"};
    return {{"acknowledgements", record_acknowledgements(1000)},
            {"losses", record_acknowledgements(5)},
            {"chunks", chunks.input()},
            {"status", Script{0, {{ScriptedStreams::list, copy_of(net::pack(status).view())}}}.input()}};
}

}  // namespace

Targets transport_targets() {
    return {{"handshake", {fuzz_handshake, handshake_seeds}},
            {"connection", {fuzz_connection, connection_seeds}},
            {"bulk", {fuzz_bulk, bulk_seeds}}};
}

}  // namespace shrapnel::fuzz
