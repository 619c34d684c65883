// Works out what is worth announcing to the own player: frags, streaks, the lead, match point and the flags.
// It reads only what the server sends for the kill feed, the scoreboard and the HUD.
#pragma once

#include "client/lobby_state.hpp"

namespace shrapnel::client {

struct Announcement {
    enum class Kind : std::uint8_t {
        frag,
        multi_kill,
        streak,
        lead_taken,
        lead_lost,
        lead_changed,  // Between others.
        match_point,
        overtime,
        flag_taken,
        flag_dropped,
        flag_returned,
        flag_captured,
        downed,
        news,  // Of another player's streak.
    };

    Kind kind{};
    std::string text;
    std::string detail{};
    std::optional<std::uint8_t> suit{};  // The colour of the player or the team that it is about.
    Time time{};
};

// The own player's last death.
struct Death {
    Time time;
    std::optional<Tag> killer{};  // Empty for an enemy, or a player who has left.
    game::Weapon weapon{};
    std::int32_t streak = 0;  // The frags of the life that it ended.
    // How often in this round the own player has fragged the killer, and the killer the own player.
    std::int32_t duels_won = 0;
    std::int32_t duels_lost = 0;
};

class Announcer {
public:
    static constexpr std::size_t kept = 12;
    static constexpr Duration multi_kill_window = 3s;

    // Call after joining, when the scores and the flags are about to arrive. They are not news.
    void on_welcome(Time now);
    // Call these once `lobby` has taken in the message.
    void on_kill(Time now, const LobbyState& lobby, const protocol::Kill& kill);
    void on_flag_returned(const LobbyState& lobby, game::ActorId by);
    // Call after each datagram that had messages, so that scores that changed together are seen together.
    void update(Time now, const LobbyState& lobby);

    // The newest is last.
    const std::deque<Announcement>& announcements() const { return announcements_; }
    // Counts all that were ever made, including those no longer kept.
    std::uint64_t count() const { return count_; }
    const std::optional<Death>& death() const { return round_.death; }

private:
    // A player or a team that is ahead of all others.
    struct Leader {
        std::int32_t id = 0;  // A player's id, or a team's side.
        std::string name;
        std::uint8_t suit = 0;
        std::int32_t score = 0;
        bool is_own = false;
        bool is_player = false;
    };
    struct Record {
        std::int32_t streak = 0;
        std::int32_t fragged_by_own = 0;
        std::int32_t fragged_own = 0;
    };
    struct Round {
        std::optional<std::uint8_t> match;
        std::map<game::ActorId, Record> records;
        std::int32_t own_frags = 0;
        std::int32_t chain = 0;  // Own kills in quick succession.
        Time last_kill = Time::min();
        std::optional<Leader> leader;
        std::vector<std::int32_t> at_match_point;
        std::optional<game::FlagGame> flag_game;
        std::array<std::optional<Tag>, 2> returners;
        std::optional<Death> death;
    };

    void follow_match(Time now, const LobbyState& lobby);
    void add(Announcement announcement);
    void on_own_frag(const LobbyState& lobby, const Tag& victim);
    void on_own_death(const LobbyState& lobby, const protocol::Kill& kill, std::int32_t streak);
    void on_horde_kills(game::ActorId own, std::int32_t kills);
    void watch_own_score(const LobbyState& lobby, const MatchView& match);
    static std::array<Leader, 2> best_two(const LobbyState& lobby, const MatchView& match);
    void watch_lead(const Leader& first, const Leader& second);
    void watch_match_point(const Leader& contender, const MatchView& match);
    void watch_flags(const LobbyState& lobby);
    void watch_flag(const LobbyState& lobby, std::size_t side, const game::Flag& before,
                    const game::Flag& flag);

    Time now_;
    Time quiet_until_ = Time::min();
    Round round_;
    std::deque<Announcement> announcements_;
    std::uint64_t count_ = 0;
};

}  // namespace shrapnel::client
