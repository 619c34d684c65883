// What the reliable channel has told a client: the match, the players, the chat and the kills.
#pragma once

#include <deque>
#include <map>

#include "client/views.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

// With red against blue, everyone wears the colour of their team.
inline constexpr std::uint8_t red_suit = 0;
inline constexpr std::uint8_t blue_suit = 6;

struct Player {
    PlayerView info;
    game::Score score;
    std::int32_t ping = 0;
};

// A copy of a player's name and colour, because a line of chat or of the kill feed can outlast the player.
struct Tag {
    game::ActorId id{};
    std::string name;
    std::uint8_t color = 0;
};

struct ChatLine {
    Time time;
    std::optional<Tag> from;
    std::string text;
    bool to_team = false;
};

struct KillLine {
    Time time;
    std::optional<Tag> killer;  // Empty if the killer was an enemy, or a player who has left.
    Tag victim;
    game::Weapon weapon{};
};

struct AwardLine {
    AwardKind kind{};
    Tag player;
    std::int32_t value = 0;
};

// What the results show besides the scores. A server of protocol 2 sends none of it.
struct Results {
    std::map<game::ActorId, game::Stats> stats{};  // Of the leaders and the own player.
    std::vector<AwardLine> awards{};
    TallyView tally{};
    BallotView ballot{};
};

// A place that a player has pinged.
struct PlaceMark {
    Time time;
    Tag by;
    Point place;
};

// Every text in here has been cleaned. A message about an unknown player is ignored.
struct LobbyState {
    static constexpr std::size_t chat_kept = 200;
    static constexpr std::size_t kills_kept = 6;
    static constexpr std::size_t marks_kept = 8;

    game::ActorId own_id{};
    std::optional<MatchView> match;
    game::Progress progress;
    std::optional<Tag> winner;
    std::map<game::ActorId, Player> players;
    std::deque<ChatLine> chat;
    std::uint64_t chat_count = 0;  // Counts all lines ever received, including those no longer kept.
    std::deque<KillLine> kills;
    PlayerCounts player_counts{};
    VoteView vote{};
    PauseView pause{};
    Results results{};
    std::deque<PlaceMark> marks{};  // Each player's last one.
    std::uint64_t mark_count = 0;
    Permissions permissions{};

    // Returns null if there is no such player.
    const Player* find(game::ActorId id) const;
    // Null on a dedicated server.
    const Player* host() const;
    // Whether the server has made this player a moderator or an admin.
    bool moderates() const { return permissions.role >= protocol::Role::moderator; }
    std::uint8_t color_of(game::ActorId id) const;
    std::optional<Tag> tag(game::ActorId id) const;
    // Counts everyone on the server. On a crowded one, `players` holds only some of them.
    std::size_t player_count() const {
        return std::max<std::size_t>(players.size(), player_counts.playing + player_counts.watching);
    }
    // The players who are not spectating, the best first.
    std::vector<const Player*> ranking() const;

    void apply(Time now, const protocol::MatchInfo& info);
    void apply(Time now, const protocol::RoundInfo& info);
    void apply(Time now, const protocol::PlayerInfo& info);
    void apply(Time now, const protocol::PlayerLeft& left);
    void apply(Time now, const protocol::PlayerScore& score);
    void apply(Time now, const protocol::PlayerPing& ping);
    void apply(Time now, const protocol::Kill& kill);
    void apply(Time now, const protocol::Chat& line);
    void apply(Time now, const protocol::VoteInfo& info);
    void apply(Time now, const protocol::PlayerCounts& counts);
    void apply(Time now, const protocol::Pause& info);
    void apply(Time now, const protocol::PlayerStats& stats);
    void apply(Time now, const protocol::Awards& awards);
    void apply(Time now, const protocol::Tally& tally);
    void apply(Time now, const protocol::MapBallot& ballot);
    void apply(Time now, const protocol::PlaceMarked& mark);
    void apply(Time now, const protocol::Permissions& granted);
    // A new host describes the players, the permissions, the vote and the pause afresh. The chat stays.
    void forget_host();
};

}  // namespace shrapnel::client
