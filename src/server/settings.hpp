// The server's console variables.
#pragma once

#include "engine/console/variable.hpp"
#include "game/components.hpp"
#include "game/modes/mode_table.hpp"
#include "game/progress.hpp"
#include "net/datagram.hpp"
#include "protocol/limits.hpp"

namespace shrapnel::server {

struct Settings {
    using enum VariableFlags;

    static std::string_view map_help() {
        static const std::string help =
            "The map to host, by name or file. If empty: " + game::list_usual_maps() + ".";
        return help;
    }

    TextVariable name{
        {"sv_name", "The server's name. If empty, it is named after its host.", saved}, "", 256};
    TextVariable password{
        {"sv_password",
         "What players must know to join. If empty, anyone may. It is not saved: put it in a config.",
         secret},
        "",
        protocol::max_password_bytes};
    IntVariable port{
        {"sv_port", "The port, for UDP and TCP; 0 picks a free one. Read when hosting starts.", saved},
        net::default_port,
        0,
        UINT16_MAX};
    TextVariable bind{
        {"sv_bind", "The one IP address to listen on; if empty, all. Read when hosting starts."}, "", 64};
    TextVariable map{{"sv_map", map_help(), saved}, "", 1024};
    ChoiceVariable mode{{"sv_mode", "The game mode. The map command changes it at once.", saved},
                        {game::mode_names.begin(), game::mode_names.end()}};
    BoolVariable friendly_fire{
        {"sv_friendly_fire", "Whether teammates can hurt each other, from the next round on.", saved}, false};
    TextVariable tuning{
        {"sv_tuning", "A tuning file to use in place of the game's own. Read with each map and start."},
        "",
        1024};
    IntVariable seed{
        {"sv_seed", "Seeds spawns, bots and generated maps; -1 picks a new seed. Read when hosting starts."},
        -1,
        -1,
        INT32_MAX};
    IntVariable max_players{{"sv_max_players", "How many people may join. Bots give way to them.", saved},
                            32,
                            1,
                            game::max_players};
    BoolVariable members_only{{"sv_members_only", "Whether only players who have a role may join."}, false};
    IntVariable reserved_slots{
        {"sv_reserved_slots", "How many of the last free places are kept for players who have a role."},
        0,
        0,
        game::max_players};
    IntVariable idle_time{{"sv_idle_time",
                           "Seconds without input after which a player is idle: they watch, and do not count "
                           "in votes. 0 is never."},
                          120,
                          0,
                          86400};
    IntVariable idle_kick{
        {"sv_idle_kick",
         "Seconds without input after which a player is kicked if the server is full; 0 is never."},
        0,
        0,
        86400};
    IntVariable max_per_ip{
        {"sv_max_per_ip", "How many players one address may bring; 0 lifts every per-address limit."},
        8,
        0,
        game::max_players};
    IntVariable bots{{"sv_bots", "How many bots play, as far as there is room.", saved}, 0, 0, 256};
    IntVariable bot_fill{{"sv_bot_fill", "Adds bots until this many are playing.", saved}, 0, 0, 256};
    ChoiceVariable bot_skill{{"sv_bot_skill", "How well bots play.", saved}, {"easy", "normal", "hard"}, 1};
    IntVariable frag_limit{{"sv_frag_limit", "Frags that win a round; 0 is no limit.", saved}, 20, 0, 1000};
    IntVariable capture_limit{
        {"sv_capture_limit", "Captures that win a round of ctf; 0 is no limit.", saved}, 3, 0, 1000};
    IntVariable time_limit{
        {"sv_time_limit", "Minutes that a round of dm, tdm or ctf lasts; 0 is no limit.", saved},
        10,
        0,
        1440};
    IntVariable ready_up{{"sv_ready_up",
                          "On a dedicated server, a round waits until at least this many play and all of "
                          "them are ready; 0 starts at once."},
                         0,
                         0,
                         game::max_players};
    BoolVariable lock_teams{
        {"sv_lock_teams",
         "Whether only the move command changes who plays and on which team. Newcomers then watch."},
        false};
    BoolVariable team_balance{{"sv_team_balance", "Whether the teams are kept even."}, true};
    ChoiceVariable difficulty{{"sv_difficulty", "How hard a new campaign run is.", saved},
                              {game::skill_names.begin(), game::skill_names.end()},
                              1};
    IntVariable run_seed{
        {"sv_run_seed", "The seed of a new campaign run, which decides its levels; 0 picks one."},
        0,
        0,
        game::Run::max_seed};
    TextVariable run{
        {"sv_run", "The saved run that the campaign goes on with; if empty, it starts a new one."}, "", 64};
    IntVariable results_seconds{
        {"sv_results_time", "Seconds from the end of a round to the next."}, 15, 1, 120};
    IntVariable countdown{
        {"sv_countdown", "Seconds that are counted down before a round and after a pause; 0 is none.", saved},
        3,
        0,
        10};
    IntVariable max_rewind{
        {"sv_max_rewind", "Milliseconds that a shot may reach into the past; 0 turns lag compensation off."},
        500,
        0,
        1000};
    IntVariable snapshot_bytes{{"sv_snapshot_bytes", "The largest snapshot datagram, all overhead included."},
                               512,
                               128,
                               net::max_datagram_bytes};

    IntVariable threads{
        {"sv_threads",
         "The most threads to use, each for at least 64 clients; 0 is one for each core, up to 8."},
        0,
        0,
        64};

    BoolVariable record{{"sv_record", "Records a demo of every match that a person is in.", saved}, false};

    IntVariable demos_mib{
        {"sv_demos_mib",
         "The most MiB of automatically named demos to keep; the oldest are deleted. 0 is no limit."},
        0,
        0,
        1 << 24};
    TextVariable database{{"sv_database",
                           "The database's file, which servers on one machine can share. If empty, "
                           "shrapnel.db in the data folder. Read when hosting starts."},
                          "",
                          1024};
    IntVariable address_days{
        {"sv_address_days", "For how many days the database keeps a player's last address; 0 stores none."},
        30,
        0,
        3650};
    TextVariable rotation{{"sv_rotation",
                           "Maps to play in turn, each with any mode and settings of its own: yard dm, frost "
                           "tdm sv_frag_limit=50."},
                          "",
                          16384};
    TextVariable motd{
        {"sv_motd", "The message of the day, which everyone gets on joining: up to 200 characters.", saved},
        "",
        protocol::max_chat_bytes};
    BoolVariable votes{
        {"sv_votes", "Whether players vote on the next map, and may call votes on maps, modes and kicks.",
         saved},
        true};
    TextVariable vote_list{
        {"sv_vote_list",
         "The maps and modes that votes choose from, written as in sv_rotation. If empty, all."},
        "",
        16384};
    BoolVariable vote_kick{{"sv_vote_kick", "Whether players may call a vote to kick somebody."}, true};
    BoolVariable queries{
        {"sv_queries", "Whether status queries are answered: those of lobbies, and Source's (A2S)."}, true};
    IntVariable map_rate{
        {"sv_map_rate", "The most KiB a second with which maps are sent, to all players together."},
        2048,
        16,
        16384};
    TextVariable rcon_password{
        {"rcon_password",
         "The password for remote commands, on a server and for the rcon command. If empty, there are none.",
         secret},
        "",
        protocol::max_password_bytes};

    // The frags or captures that win a round of the mode.
    std::int32_t score_limit(game::ModeId of) const {
        return row_of(of).scoring == game::Scoring::captures ? *capture_limit : *frag_limit;
    }
    game::ModeId mode_id() const { return static_cast<game::ModeId>(mode.index()); }

    std::vector<Variable*> variables() {
        return {&name,
                &password,
                &port,
                &bind,
                &map,
                &mode,
                &tuning,
                &seed,
                &max_players,
                &max_per_ip,
                &bots,
                &bot_fill,
                &bot_skill,
                &friendly_fire,
                &frag_limit,
                &capture_limit,
                &difficulty,
                &run_seed,
                &run,
                &time_limit,
                &results_seconds,
                &max_rewind,
                &snapshot_bytes,
                &threads,
                &record,
                &rotation,
                &motd,
                &votes,
                &queries,
                &map_rate,
                &rcon_password,
                &countdown,
                &members_only,
                &reserved_slots,
                &idle_time,
                &idle_kick,
                &ready_up,
                &lock_teams,
                &team_balance,
                &demos_mib,
                &database,
                &address_days,
                &vote_list,
                &vote_kick};
    }
};

}  // namespace shrapnel::server
