// Source RCON: logging in, timeouts, and how answers are cut into packets.
#include <gmock/gmock.h>

#include "app/server/services/rcon_server.hpp"
#include "support/arena.hpp"

namespace shrapnel::app {
namespace {

class SourceRcon : public testing::Test {
protected:
    using Connection = platform::TcpStream;
    using Packet = protocol::RconPacket;

    static constexpr std::uint32_t mcrcon_id = 0xbadc0de;

    std::vector<Packet> send(Connection& connection, const Bytes& bytes) {
        append(connection.in, bytes);
        rcon.update(now, std::array{&connection});
        EXPECT_LE(connection.out.size(), Connection::max_unsent_bytes);
        append(received, std::exchange(connection.out, {}));
        std::vector<Packet> answers;
        while (const auto packet = protocol::take_rcon_packet(received).value()) answers.push_back(*packet);
        return answers;
    }

    // The bodies of the packets in which a command's output arrives.
    std::vector<std::string> bodies_for(const std::string& output, std::uint32_t id = 2) {
        send(first, encode(Packet{id, Packet::password, options.password}));
        answer = {};
        answer.set_value(output);
        std::vector<std::string> bodies;
        for (auto packets = send(first, encode(Packet{id, Packet::command, "bans"})); !packets.empty();
             packets = send(first, {})) {
            for (const Packet& packet : packets) bodies.push_back(packet.body);
        }
        return bodies;
    }

    Time now{1000s};
    test::MemoryLog log;
    RconServer::Options options{.password = "sesame"};
    std::promise<std::string> answer;
    RconServer rcon{[this] { return options; },
                    [this](const std::string&, const std::string&) { return answer.get_future(); }, log};
    Connection first{1, test::address(1), now};
    Connection second{2, test::address(1), now};
    Bytes received;
};

TEST_F(SourceRcon, RunsNothingBeforeThePasswordAndMakesTheNextGuessWait) {
    EXPECT_EQ(send(first, encode(Packet{5, Packet::command, "quit"})).at(0).id, Packet::refused_id);
    Connection third{3, test::address(1), now};
    EXPECT_EQ(send(third, encode(Packet{5, Packet::password, "x"})).at(0).id, Packet::refused_id);
    EXPECT_TRUE(first.close_by && third.close_by);
    EXPECT_TRUE(send(second, encode(Packet{6, Packet::password, options.password})).empty());
    now += 1s;
    EXPECT_EQ(send(second, {}), (std::vector{Packet{6, Packet::command}}));
}

TEST_F(SourceRcon, TakesAnAccentInEitherForm) {
    options.password = "caf\u00e9";
    EXPECT_EQ(send(first, encode(Packet{6, Packet::password, "cafe\u0301"})).at(0).id, 6);
    options.password = "cafe\u0301";
    EXPECT_EQ(send(second, encode(Packet{7, Packet::password, "caf\u00e9"})).at(0).id, 7);
}

TEST_F(SourceRcon, AnswersInOrderAndForgetsAnOldPassword) {
    send(first, encode(Packet{1, Packet::password, options.password}));
    send(first, encode(Packet{2, Packet::command, "status"}));
    EXPECT_TRUE(send(first, encode(Packet{3, Packet::command})).empty());
    answer.set_value("fine");
    EXPECT_EQ(send(first, {}), (std::vector<Packet>{{2, 0, "fine"}, {3, 0, ""}}));
    options.password = "other";
    EXPECT_EQ(send(first, encode(Packet{4, Packet::command, "quit"})).at(0).id, Packet::refused_id);
}

TEST_F(SourceRcon, EchoesAnEmptyResponseAndAddsValvesMarker) {
    send(first, encode(Packet{1, Packet::password, options.password}));
    first.in = encode(Packet{3, Packet::response});
    rcon.update(now, std::array{&first});
    EXPECT_EQ(first.out, (Bytes{10, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0,  //
                                14, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}));
}

TEST_F(SourceRcon, FillsEachFullSizedPacketEvenIfThatSplitsACharacter) {
    const std::string start(4095, 'x');
    EXPECT_THAT(bodies_for(start + "é"), testing::ElementsAre(start + "\xc3", "\xa9"));
}

TEST_F(SourceRcon, CutsSmallerPacketsBetweenCharacters) {
    options.packet_bytes = 4086;
    const std::string start(4085, 'x');
    EXPECT_THAT(bodies_for(start + "é"), testing::ElementsAre(start, "é"));
    EXPECT_THAT(bodies_for(start + "é", mcrcon_id), testing::ElementsAre(start, "é"));
}

TEST_F(SourceRcon, GivesMcrconOnePacketThatSaysWhatIsMissing) {
    const std::string fits(4086, 'x');
    EXPECT_THAT(bodies_for(fits, mcrcon_id), testing::ElementsAre(fits));
    const auto bodies = bodies_for("first line\n" + fits, mcrcon_id);
    EXPECT_THAT(bodies, testing::ElementsAre(
                            testing::StartsWith("first line\nthe answer is cut here, and 4087 more bytes")));
    EXPECT_LE(bodies_for(std::string(10'000'000, 'x'), mcrcon_id).at(0).size(), 4086);
}

TEST_F(SourceRcon, SendsAnAnswerThatIsLargerThanTheConnectionsBuffer) {
    const std::string output(3 * Connection::max_unsent_bytes, 'x');
    std::string whole;
    for (const std::string& body : bodies_for(output)) whole += body;
    EXPECT_EQ(whole.size(), output.size());
}

TEST_F(SourceRcon, ClosesOnAPacketTooLargeAndOnSilence) {
    send(first, {0xff, 0xff, 0xff, 0x7f});
    EXPECT_TRUE(first.close_by);
    send(second, {20});
    EXPECT_FALSE(second.close_by);
    now += 11s;
    send(second, {});
    EXPECT_TRUE(second.close_by);
}

}  // namespace
}  // namespace shrapnel::app
