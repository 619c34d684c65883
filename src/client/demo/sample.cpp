#include "client/demo/sample.hpp"

#include <cmath>

#include "client/demo/enum_tables.hpp"
#include "client/demo/fields.hpp"
#include "client/demo/progress_fields.hpp"
#include "client/rollback/rollback_demo.hpp"
#include "engine/state/stored.hpp"
#include "engine/text.hpp"

namespace shrapnel::client::demo {
namespace {

using stored::Reader;
using stored::Writer;

constexpr std::size_t max_entries = 16'384;

void actor_fields(auto& stream, SceneActor& actor) {
    id_field(stream, actor.id);
    stream.word(actor.kind, kinds);
    stream.word(actor.relation, relations);
    stream.word(actor.weapon, game::all_weapons);
    stream.flags(actor.shielded, actor.rolling, actor.open, actor.kicking);
    stream.real(actor.health, 8000, 0, 1);
    stream.real(actor.revived, 63, 0, 1);
    position_field(stream, actor.position);
    position_field(stream, actor.velocity);
    angle_field(stream, actor.aim);
}

void shot_fields(auto& stream, game::ShotId& shot) {
    tick_field(stream, shot.fired);
    id_field(stream, shot.owner);
    stream.number(shot.serial, 0, UINT8_MAX);
}

void sample_fields(auto& stream, Sample& sample) {
    Scene& scene = sample.scene;
    stream.number(sample.ms, 0, UINT32_MAX);
    tick_field(stream, scene.tick);
    position_field(stream, scene.own.position);
    stream.maybe(scene.following, [&](game::ActorId& id) { id_field(stream, id); });
    stream.list(scene.others, max_entries, [&](SceneActor& actor) { actor_fields(stream, actor); });
    stream.list(scene.bullets, max_entries, [&](SceneBullet& bullet) {
        shot_fields(stream, bullet.shot);
        stream.number(bullet.pellet, 0, UINT8_MAX);
        stream.word(bullet.weapon, game::all_weapons);
        stream.word(bullet.relation, relations);
        angle_field(stream, bullet.direction);
        position_field(stream, bullet.position);
        stream.real(bullet.travelled, 1, 0, max_coordinate);
    });
    stream.list(scene.warnings, max_entries, [&](SceneWarning& warning) {
        shot_fields(stream, warning.attack.id);
        stream.word(warning.attack.weapon, game::all_weapons);
        stream.number(warning.attack.origin.x, -max_coordinate, max_coordinate);
        stream.number(warning.attack.origin.y, -max_coordinate, max_coordinate);
        angle_field(stream, warning.attack.direction);
        stream.real(warning.seconds_left, 1000, 0, 60);
    });
    rollback_fields(stream, scene.rollback);
    stream.list(sample.effects, max_entries, [&](Effect& effect) {
        stream.word(effect.type, effect_types);
        id_field(stream, effect.actor);
        position_field(stream, effect.position);
        angle_field(stream, effect.direction);
        stream.word(effect.weapon, game::all_weapons);
        stream.word(effect.kind, kinds);
        stream.real(effect.length, 1, 0, 8192);
    });
    stream.text(sample.scoreboard, 4 << 20);
}

// A LobbyState in the form that it is stored in.
struct Scoreboard {
    static constexpr std::size_t chat_kept = 10;

    MatchView match;
    game::Progress progress;
    std::optional<Tag> winner;
    std::vector<Player> players;
    std::deque<ChatLine> chat;
    std::uint64_t chat_count = 0;
    std::deque<KillLine> kills;

    void serialize(auto& stream, Time began) {
        const auto text = [&](std::string& line, std::size_t characters, std::size_t bytes) {
            stream.text(line, bytes);
            if constexpr (std::decay_t<decltype(stream)>::fills) line = clean_line(line, characters, bytes);
        };
        const auto person = [&](auto& who) {
            id_field(stream, who.id);
            text(who.name, protocol::max_name_characters, protocol::max_name_bytes);
            stream.number(who.color, 0, protocol::colors - 1);
        };
        const auto time = [&](Time& when) {
            std::int64_t ms = milliseconds_in(when - began);
            stream.number(ms, INT32_MIN, UINT32_MAX);
            when = began + ms * 1ms;
        };
        const auto tick = [&](Tick& when) { tick_field(stream, when); };

        stream.word(match.phase, phases);
        stream.maybe(match.phase_ends, tick);
        stream.number(match.frag_limit, 0, INT32_MAX);
        stream.word(match.winning_team, teams);
        stream.maybe(winner, person);
        for (std::int32_t& frags : progress.team_frags) stream.number(frags, 0, INT32_MAX);
        stream.number(progress.wave, 0, 1 << 30);
        stream.number(progress.enemies, 0, INT32_MAX);
        stream.maybe(progress.next_wave, tick);
        stream.list(players, max_entries, [&](Player& player) {
            person(player.info);
            stream.word(player.info.role, roles);
            stream.maybe(player.info.team, [&](game::Team& team) { stream.word(team, teams); });
            for (std::int32_t* count : {&player.score.frags, &player.score.deaths, &player.ping})
                stream.number(*count, 0, INT32_MAX);
        });
        stream.number(chat_count, 0, UINT32_MAX);
        stream.list(chat, chat_kept, [&](ChatLine& line) {
            time(line.time);
            stream.maybe(line.from, person);
            text(line.text, protocol::max_chat_characters, protocol::max_chat_bytes);
        });
        stream.list(kills, LobbyState::kills_kept, [&](KillLine& line) {
            time(line.time);
            stream.maybe(line.killer, person);
            person(line.victim);
            stream.word(line.weapon, game::all_weapons);
        });
        // Format 1 ends here.
        if (stream.bytes_left() == 0) return;
        stream.maybe(progress.run, [&](game::Run& run) { run_fields(stream, run); });
        stream.maybe(progress.flag_game, [&](game::FlagGame& game) { flag_game_fields(stream, game); });
    }
};

}  // namespace

Sample sample_of(std::uint32_t ms, Scene scene, Effects effects) {
    if (scene.own.kind != game::Kind::spectator) {
        scene.others.push_back(scene.own);
        scene.following = scene.own.id;
    }
    std::ranges::sort(scene.others, {}, &SceneActor::id);
    std::erase_if(effects,
                  [](const Effect& effect) { return std::ranges::count(effect_types, effect.type) == 0; });
    return {ms, std::move(scene), std::move(effects), {}};
}

Vec2f blend_position(Vec2f from, Vec2f to, float fraction) {
    constexpr float teleport_pixels = 64;
    const Vec2f delta = to - from;
    return std::hypot(delta.x, delta.y) > teleport_pixels ? from : from + delta * fraction;
}

void append_sample(Bytes& chunk, Sample& sample) {
    Writer writer{chunk};
    sample_fields(writer, sample);
}

std::optional<std::vector<Sample>> decode_chunk(ByteView chunk) {
    constexpr std::size_t max_samples = 1024;
    std::vector<Sample> samples;
    for (Reader reader{chunk}; reader.bytes_left() > 0;) {
        sample_fields(reader, samples.emplace_back());
        const bool in_order = samples.size() == 1 || samples.end()[-2].ms < samples.back().ms;
        if (!reader.ok() || !in_order || samples.size() > max_samples) return std::nullopt;
    }
    if (samples.empty() || samples.front().scoreboard.empty()) return std::nullopt;
    return samples;
}

// Team chat is left out, because anyone may watch the demo.
Bytes encode_scoreboard(const LobbyState& lobby, Time began) {
    Scoreboard scoreboard{.match = lobby.match.value_or(MatchView{}),
                          .progress = lobby.progress,
                          .winner = lobby.winner,
                          .chat_count = lobby.chat_count,
                          .kills = lobby.kills};
    scoreboard.players.reserve(lobby.players.size());
    for (const auto& [id, player] : lobby.players) scoreboard.players.push_back(player);
    for (auto line = lobby.chat.rbegin();
         line != lobby.chat.rend() && scoreboard.chat.size() < Scoreboard::chat_kept; ++line) {
        if (!line->to_team) scoreboard.chat.push_front(*line);
    }
    Bytes bytes;
    Writer writer{bytes};
    scoreboard.serialize(writer, began);
    return bytes;
}

bool decode_scoreboard(ByteView bytes, LobbyState& lobby) {
    Scoreboard scoreboard{lobby.match.value_or(MatchView{})};
    Reader reader{bytes};
    scoreboard.serialize(reader, {});
    if (!reader.ok()) return false;
    lobby = {.own_id = lobby.own_id,
             .match = scoreboard.match,
             .progress = scoreboard.progress,
             .winner = scoreboard.winner,
             .chat = scoreboard.chat,
             .chat_count = scoreboard.chat_count,
             .kills = scoreboard.kills};
    for (const Player& player : scoreboard.players) lobby.players[player.info.id] = player;
    return true;
}

}  // namespace shrapnel::client::demo
