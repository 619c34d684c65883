// Protocol 2 stays as it was released. Each file in protocol2/ is one connection between a client and a
// server of release 0.1.0. A line names the sender, and gives a sealed datagram's plain text in hexadecimal,
// as the client passed it to libsodium or got it back. The files must never be recorded again.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "engine/text.hpp"
#include "net/bulk/messages.hpp"
#include "net/connection/sealed.hpp"
#include "platform/disk.hpp"
#include "protocol/input.hpp"
#include "protocol/messages.hpp"
#include "protocol/rollback.hpp"
#include "protocol/snapshot.hpp"

namespace shrapnel::protocol {
namespace {

template <typename Message>
Message decode_and_encode_again(ByteView bytes) {
    Message message{};
    if constexpr (std::is_same_v<Message, ClientMessage>) message.version = 2;
    EXPECT_TRUE(net::decode_into(bytes, message)) << to_hex(bytes);
    EXPECT_EQ(to_hex(net::encode(message)), to_hex(bytes));
    return message;
}

// All that one end sent.
template <typename Message, typename Payload, typename BulkHeader>
struct RecordedSender {
    std::vector<Message> messages;
    std::vector<Payload> payloads;
    std::vector<BulkHeader> bulk;
    net::ReliableReceiver stream;

    void add(ByteView plain) {
        net::BitReader reader{plain};
        net::Envelope envelope;
        envelope.serialize(reader);
        ASSERT_TRUE(reader.ok()) << to_hex(plain);
        const ByteView rest = reader.rest();
        decode_and_encode_again<net::Envelope>(plain.first(plain.size() - rest.size()));

        if (std::holds_alternative<net::Bulk>(envelope.content)) {
            const bool is_chunk = std::is_same_v<BulkHeader, net::ChunkHeader>;
            bulk.push_back(
                decode_and_encode_again<BulkHeader>(is_chunk ? rest.first(net::ChunkHeader::size) : rest));
        }
        const auto* data = std::get_if<net::Data>(&envelope.content);
        if (!data) return;
        if (!rest.empty()) payloads.push_back(decode_and_encode_again<Payload>(rest));
        if (data->segment) stream.add(*data->segment);
        while (const auto bytes = stream.pop()) messages.push_back(decode_and_encode_again<Message>(*bytes));
    }

    template <typename Kind>
    std::vector<Kind> all() const {
        std::vector<Kind> found;
        for (const Message& message : messages) {
            if (const auto* content = std::get_if<Kind>(&message.content)) found.push_back(*content);
        }
        return found;
    }
};

template <typename Up = Input, typename Down = Snapshot>
struct RecordedConnection {
    RecordedSender<ClientMessage, Up, net::BulkAck> client;
    RecordedSender<ServerMessage, Down, net::ChunkHeader> server;

    explicit RecordedConnection(std::string_view name) {
        const std::string text =
            platform::Disk{}
                .read(fmt::format("{}/app/protocol2/{}.txt", SHRAPNEL_TESTS_DIR, name), SIZE_MAX)
                .value();
        for (const std::string_view line : split_lines(text)) {
            if (line.empty()) continue;
            const std::string_view hex = line.substr(line.find(' ') + 1);
            Bytes plain(hex.size() / 2);
            EXPECT_TRUE(from_hex(hex, plain));
            if (line.starts_with("client")) {
                client.add(plain);
            } else {
                server.add(plain);
            }
        }
    }
};

TEST(Protocol2, EveryKindOfMessageAndEventEncodesToTheBytesThatWereRecorded) {
    std::set<std::size_t> from_client;
    std::set<std::size_t> from_server;
    std::set<std::size_t> events;
    for (const char* name : {"dm", "vote", "crowd", "coop"}) {
        const RecordedConnection recorded{name};
        EXPECT_GT(recorded.server.payloads.size(), 20) << name;
        EXPECT_GT(recorded.client.payloads.size(), 20) << name;
        for (const auto& message : recorded.client.messages) from_client.insert(message.content.index());
        for (const auto& message : recorded.server.messages) from_server.insert(message.content.index());
        for (const Snapshot& snapshot : recorded.server.payloads) {
            for (const Event& event : snapshot.events) events.insert(event.content.index());
        }
    }
    // These are the numbers of kinds that protocol 2 has.
    EXPECT_EQ(from_client.size(), 8);
    EXPECT_EQ(from_server.size(), 13);
    EXPECT_EQ(events.size(), 3);
}

// Two fields that changed places would still encode to the same bytes.
TEST(Protocol2, TheFieldsMeanWhatTheyMeant) {
    const RecordedConnection recorded{"dm"};
    const MatchInfo match = recorded.server.all<MatchInfo>().at(0);
    EXPECT_EQ(match.server_name, "Recorded");
    EXPECT_EQ(match.map_name, "pit");
    EXPECT_EQ(match.mode, game::ModeId::dm);
    EXPECT_EQ(match.max_players, 32);
    EXPECT_EQ(match.frag_limit, 20);
    EXPECT_EQ(match.time_limit_minutes, 10);
    EXPECT_EQ(match.tuning.of(game::Weapon::smg).ammo, 150);
    EXPECT_EQ(recorded.client.all<Profile>().at(0), (Profile{.name = "Ann", .color = 6, .rate = 24'000}));
    EXPECT_EQ(recorded.client.all<Say>().at(0), (Say{.text = "h\u00e9llo"}));
    EXPECT_EQ(recorded.client.all<Vote>().at(0), (Vote{.kind = Vote::Kind::map, .subject = "nowhere"}));
    EXPECT_EQ(recorded.client.all<TeamChoice>().at(0), (TeamChoice{.watch = true}));
    EXPECT_THAT(recorded.server.all<Answer>(), testing::Contains(Answer{"pong"}));
}

TEST(Protocol2, AMapDownloadEncodesToTheBytesThatWereRecorded) {
    const RecordedConnection recorded{"download"};
    const net::StreamId stream = stream_of(recorded.server.all<MatchInfo>().back().map_hash);
    EXPECT_EQ(recorded.server.bulk.at(0).stream, stream);
    EXPECT_EQ(recorded.client.bulk.back().stream, stream);
}

TEST(Protocol2, BallEncodesToTheBytesThatWereRecordedAndItsWorldHashesAlike) {
    const RecordedConnection<RollbackInput, ConfirmedInputs> recorded{"ball"};
    EXPECT_GT(recorded.client.payloads.size(), 100);
    int states = 0;
    for (const ConfirmedInputs& payload : recorded.server.payloads) {
        if (!payload.frame || !payload.frame->state) continue;
        ++states;
        EXPECT_EQ(hash_of(payload.frame->state->world), payload.frame->hash);
    }
    EXPECT_GT(states, 0);
}

}  // namespace
}  // namespace shrapnel::protocol
