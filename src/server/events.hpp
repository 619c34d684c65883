// All that the server leaves to the program around it, because it needs a disk or the console.
#pragma once

#include "engine/state/bounded_list.hpp"
#include "net/handshake.hpp"
#include "protocol/messages.hpp"
#include "server/match/match_config.hpp"
#include "server/social/action.hpp"

namespace shrapnel::server {

// What to add to a person's lifetime statistics.
struct PlayerRecord {
    net::Key key{};
    BoundedList<char, protocol::max_name_bytes> name{};
    std::int32_t frags = 0;
    std::int32_t deaths = 0;
    std::int32_t goals = 0;
    std::int32_t matches = 0;
    std::int32_t wins = 0;
    std::int64_t seconds = 0;
    std::optional<net::Address> address{};  // Set when they have just joined or are leaving.
};

// The result of a round that was played to its end and in which a person took part.
struct MatchRecord {
    struct Player {
        std::optional<net::Key> key;  // A bot has none.
        std::string name;
        std::optional<game::Team> team;  // None for one who scored and then went to watch.
        game::Score score;
        bool left_early = false;
    };

    std::string map;
    game::ModeId mode{};
    std::int64_t seconds = 0;
    std::string winner{};  // A player's name or a team's. It is empty for a draw.
    // Red's and blue's, in a mode of two teams. The players' scores need not add up to these, because a
    // player takes their score along when they change teams.
    std::optional<std::array<std::int32_t, 2>> team_scores{};
    std::vector<Player> players{};
};

// A player asks for statistics. Reply with Server::answer.
struct StatsQuestion {
    net::ConnectionId from = 0;
    protocol::AskStats question;
};

// A player sent a console line, which their role or rcon_password lets them run. Reply with Server::answer.
struct RemoteCommand {
    net::ConnectionId from = 0;
    Issuer issuer;
    std::string who;  // The name and the address, for the log.
    std::string line;
};

// The results are being shown. Ask the Rotation for the next map, and give it to Rounds::play_next.
struct RoundOver {
    bool last_choice_unplayed = false;  // A command or a vote started another round in its place.
};

// The next map is to be voted on. Ask the Rotation for other maps, and give them to Rounds::offer.
struct MapsWanted {
    game::ModeId mode{};
    std::string playing{};
    std::string planned{};  // It is on the ballot already. It may be the one that is being played.
    std::vector<std::string> preferred{};  // The last host offered these. A stranger has named them.
    std::uint64_t seed = 0;
};

// A round has begun on the map that won that vote. Tell the Rotation.
struct MapPicked {
    std::string map;
    game::ModeId mode{};
};

// The players voted for a map, a mode or both. Ask the Rotation to load it, and give it to
// Rounds::change_map.
struct VotePassed {
    std::string map{};
    std::optional<game::ModeId> mode{};
};

// This server has taken the match over from another host, whose settings it now has. Give the same to the
// Rotation, which may be asked in the next event already.
struct TookOver {
    std::vector<std::pair<std::string, std::string>> variables;  // Names and values.
    MatchConfig playing;
    protocol::Phase phase{};
    std::size_t rotation_position = 0;
};

// A newcomer was sent on to the server that has replaced this one. Pass it on there, through the own client.
struct Referred {
    protocol::Introduce introduction;
};

// The team has finished a level of the campaign. Save this, so that it can go on another night.
struct RunSaved {
    content::SavedRun saved;
};

// The whole team is down.
struct RunEnded {
    game::Run run;
};

// The server has sent everybody off, to come back in a moment. Stop it, and start another.
struct RestartDue {};

using ServerEvent =
    std::variant<PlayerRecord, MatchRecord, StatsQuestion, RemoteCommand, RoundOver, VotePassed, TookOver,
                 Referred, RunSaved, RunEnded, MapsWanted, MapPicked, Action, RestartDue>;

}  // namespace shrapnel::server
