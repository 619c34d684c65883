#include "client/reconnection.hpp"

#include <gtest/gtest.h>

namespace shrapnel::client {
namespace {

using Step = Reconnection::Step;
using State = net::SocketStatus::State;

// The player has joined, and has just heard from the server.
class Reconnecting : public testing::Test {
protected:
    Reconnecting() { run_for(5s); }

    // A new socket does as `reachable` and `answers` say. Returns false if the session was ended.
    bool run_for(Duration duration) {
        for (const Time end = now + duration; now < end; now += 10ms) {
            if (socket.state == State::opening) socket.state = reachable ? State::open : State::closed;
            if (socket.state == State::open && answers) socket.last_received = now;
            const Step step = reconnection.update(now, socket, joined);
            if (step == Step::end_session) return false;
            if (step != Step::replace_socket) continue;
            socket = {State::opening};
            ++sockets_replaced;
        }
        return true;
    }

    bool lose_session(const DisconnectReason& reason) {
        joined = false;
        socket = {State::opening};
        return reconnection.should_rejoin(now, reason);
    }

    Time now{1000s};
    Reconnection reconnection{now};
    net::SocketStatus socket{State::opening};
    bool reachable = true;
    bool answers = true;
    bool joined = true;
    int sockets_replaced = 0;
};

TEST_F(Reconnecting, ABrokenSocketIsReplacedAtOnceAndTheSessionGoesOn) {
    EXPECT_EQ(reconnection.reconnects(), 0);
    socket.state = State::closed;
    EXPECT_TRUE(run_for(20ms));
    EXPECT_EQ(reconnection.reconnects(), 1);
    EXPECT_TRUE(run_for(1min));
    EXPECT_EQ(sockets_replaced, 1);
    EXPECT_FALSE(reconnection.rejoining());
}

TEST_F(Reconnecting, AnOutageIsTriedOnceASecondAndCountsAsOneReconnect) {
    reachable = answers = false;
    EXPECT_TRUE(run_for(Reconnection::silence_timeout + 5500ms));
    EXPECT_EQ(sockets_replaced, 6);
    reachable = answers = true;
    EXPECT_TRUE(run_for(1s));
    EXPECT_EQ(reconnection.reconnects(), 1);
}

TEST_F(Reconnecting, AStallOfThePageItselfIsNoSilenceOfTheServer) {
    now += 30s;
    EXPECT_EQ(reconnection.update(now, socket, true), Step::none);
}

TEST_F(Reconnecting, AServerThatHasForgottenTheSessionIsJoinedAnew) {
    socket.state = State::closed;
    answers = false;
    EXPECT_FALSE(run_for(Reconnection::resume_timeout + 100ms));
    EXPECT_TRUE(lose_session(DisconnectReason::timed_out()));
    answers = true;
    EXPECT_TRUE(run_for(100ms));
    EXPECT_TRUE(reconnection.rejoining());
    joined = true;
    EXPECT_TRUE(run_for(10s));
    EXPECT_FALSE(reconnection.rejoining());
    EXPECT_EQ(reconnection.reconnects(), 1);
}

TEST_F(Reconnecting, ItGivesUpAfterTwoMinutes) {
    reachable = false;
    const Time lost = now;
    while (lose_session(DisconnectReason::no_answer({})) && now < lost + 1h) run_for(10s);
    EXPECT_EQ(now - lost, 2min);
}

TEST_F(Reconnecting, ARefusalOrAFailedFirstJoinIsNotTriedAgain) {
    using Kind = DisconnectReason::Kind;
    for (const Kind kind : {Kind::other, Kind::needs_password, Kind::own_choice})
        EXPECT_FALSE(lose_session({.kind = kind}));
    EXPECT_FALSE(Reconnection{now}.should_rejoin(now, DisconnectReason::no_answer({})));
}

}  // namespace
}  // namespace shrapnel::client
