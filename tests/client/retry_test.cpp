// When a client joins again by itself.
#include "client/retry.hpp"

#include <gtest/gtest.h>

namespace shrapnel::client {
namespace {

const DisconnectReason& no_answer() {
    static const DisconnectReason reason = DisconnectReason::no_answer({"example.org"});
    return reason;
}

TEST(Retry, IsNotForAFirstJoinThatFails) {
    EXPECT_FALSE(Retry{}.should_retry({}, no_answer()));
}

TEST(Retry, GoesOnForTwoMinutesAndKeepsTheFirstReason) {
    Retry retry;
    EXPECT_FALSE(retry.note_joined());
    EXPECT_TRUE(
        retry.should_retry(Time{10s}, {DisconnectReason::Kind::server_stopped, "The server was shut down."}));
    EXPECT_TRUE(retry.should_retry(Time{129s}, no_answer()));
    EXPECT_FALSE(retry.should_retry(Time{130s}, no_answer()));
    EXPECT_EQ(retry.loss().value().reason.message, "The server was shut down.");
}

TEST(Retry, WithNobodyWatchingFollowsOnlyARestartAndThenOutlastsSilence) {
    Retry retry{Retry::After::restart_only};
    retry.note_joined();
    EXPECT_FALSE(retry.should_retry({}, DisconnectReason::timed_out()));
    EXPECT_TRUE(
        retry.should_retry({}, {DisconnectReason::Kind::server_restarting, "The server is restarting."}));
    EXPECT_TRUE(retry.should_retry(Time{11s}, no_answer()));
    EXPECT_TRUE(retry.note_joined());
    EXPECT_FALSE(
        retry.should_retry(Time{20s}, {DisconnectReason::Kind::server_stopped, "The server was shut down."}));
}

TEST(Retry, OnlyALoadTestTriesAnOverloadedServerAgainAndForTwoMinutes) {
    const DisconnectReason busy{DisconnectReason::Kind::server_busy, "The server is overloaded."};
    EXPECT_FALSE(Retry{}.should_retry({}, busy));
    EXPECT_FALSE(Retry{Retry::After::restart_only}.should_retry({}, busy));
    Retry retry{Retry::After::restart_or_overload};
    EXPECT_TRUE(retry.should_retry(Time{10s}, busy));
    EXPECT_TRUE(retry.should_retry(Time{129s}, busy));
    EXPECT_FALSE(retry.should_retry(Time{130s}, busy));
    EXPECT_FALSE(retry.note_joined()) << "a first join is no reconnection";
}

TEST(Retry, EndsWhenTheServerTurnsThePlayerAwayOrLetsThemIn) {
    Retry retry;
    retry.note_joined();
    EXPECT_TRUE(retry.should_retry({}, DisconnectReason::timed_out()));
    EXPECT_TRUE(retry.note_joined());
    EXPECT_FALSE(retry.loss());
    EXPECT_TRUE(retry.should_retry(Time{1h}, DisconnectReason::timed_out()));
    EXPECT_FALSE(retry.should_retry(Time{1h}, {DisconnectReason::Kind::other, "You were kicked."}));
    EXPECT_FALSE(retry.loss());
}

}  // namespace
}  // namespace shrapnel::client
