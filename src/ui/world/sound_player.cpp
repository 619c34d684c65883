#include "ui/world/sound_player.hpp"

#include <algorithm>

#include "ui/mode_traits.hpp"
#include "ui/world/camera.hpp"
#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {

using client::Effect;
using game::Kind;
using game::Weapon;

// Playing one sound twice at the same instant would only make it louder, so only the louder cue is kept. The
// pitch is varied, so that a rapid series does not drone.
void SoundPlayer::add(SoundId sound, Vec2f from_listener, float volume) {
    constexpr float audible_distance = 700;
    const float nearness = std::max(1 - length(from_listener) / audible_distance, 0.0F);
    const SoundCue cue{sound, volume * nearness * nearness, std::clamp(from_listener.x / 400, -0.8F, 0.8F),
                       rng_.between(-SoundCue::max_pitch, SoundCue::max_pitch)};
    const auto same = std::ranges::find(cues_, cue.sound, &SoundCue::sound);
    if (same == cues_.end()) {
        cues_.push_back(cue);
    } else if (cue.volume > same->volume) {
        *same = cue;
    }
}

void SoundPlayer::announce(Sound sound) {
    cues_.push_back({art_.of(sound)});
}

void SoundPlayer::hear(const client::Effects& effects, const client::SceneActor& listener) {
    using enum Effect::Type;
    for (const Effect& effect : effects) {
        const Vec2f offset = effect.position - listener.position;
        switch (effect.type) {
            case wind_up: hear_wind_up(effect.weapon, offset); break;
            case shot: hear_shot(effect, offset, effect.actor == listener.id); break;
            case wall_hit: add(Sound::wall, offset); break;
            case body_hit: add(Sound::bounce, offset, 0.5F); break;
            case deflection: add(Sound::deflect, offset); break;
            case blast:
                add(Sound::blast, offset, effect.weapon == Weapon::shockwave ? 0.5F : 1);
                add(Sound::crate, offset, 0.4F);
                break;
            case hit_confirmed: add(Sound::hit); break;
            case hurt: add(Sound::hurt); break;
            case death: hear_death(effect.kind, offset); break;
            case spawn:
                if (blinks(effect.kind)) {
                    add(Sound::blink, offset);
                } else {
                    add(Sound::spawn, offset, effect.kind == Kind::player ? 1 : 0.4F);
                }
                break;
            case revival: add(is_enemy(effect.kind) ? Sound::mend : Sound::revive, offset); break;
            case roll: add(Sound::roll, offset); break;
            case empty: add(Sound::empty); break;
            case door: add(Sound::door, offset); break;
            case kick: add(Sound::kick, offset * 0.5F); break;
            case thud: add(Sound::thud, offset * 0.5F); break;
            case post: add(Sound::post, offset * 0.5F); break;
            case beep: announce(Sound::beep); break;
            case whistle: announce(Sound::whistle); break;
            case red_goal:
            case blue_goal: announce(Sound::goal); break;
        }
    }
}

void SoundPlayer::hear_shot(const Effect& effect, Vec2f offset, bool own) {
    if (is_carried(effect.weapon)) {
        add(art_.shot_of(effect.weapon), offset, own ? 1 : 0.7F);
    } else if (effect.weapon == Weapon::sidearm) {
        add(art_.shot_of(Weapon::pistol), offset, 0.5F);
    } else if (effect.weapon == Weapon::shard || effect.weapon == Weapon::thorn) {
        add(Sound::deflect, offset, 0.4F);
    } else if (const auto enemy = enemy_with(effect.weapon)) {
        hear_enemy_shot(*enemy, effect.weapon, offset);
    }
}

void SoundPlayer::hear_wind_up(Weapon weapon, Vec2f offset) {
    const auto enemy = enemy_with(weapon);
    if (row_of(weapon).delivery == game::Delivery::lobbed) {
        add(Sound::mortar, offset);
    } else if (enemy && is_boss(*enemy) && weapon == row_of(*enemy).first_weapon) {
        add(Sound::boss, offset, 0.8F);
    } else {
        add(Sound::windup, offset, enemy == Kind::mite ? 0.4F : 0.8F);
    }
}

void SoundPlayer::hear_enemy_shot(Kind enemy, Weapon weapon, Vec2f offset) {
    if (row_of(weapon).delivery == game::Delivery::leap) {
        add(art_.shot_of(is_boss(enemy) ? Weapon::hammer : Weapon::blade), offset);
    } else if (style_of(weapon) == game::Style::beam) {
        add(Sound::laser, offset);
    } else if (flies(weapon)) {
        add(Sound::enemy_shot, offset);
    }
    if (row_of(enemy).trick == game::Trick::hatches) add(Sound::hatch, offset, 0.8F);
    if (row_of(enemy).trick == game::Trick::mends) add(Sound::mend, offset, 0.6F);
}

void SoundPlayer::hear_death(Kind kind, Vec2f offset) {
    if (kind == Kind::player || is_boss(kind)) add(Sound::death, offset);
    if (is_boss(kind)) add(Sound::blast, offset);
    if (is_enemy(kind)) add(Sound::enemy_death, offset);
    if (is_enemy(kind) && row_of(kind).trick == game::Trick::splits) add(Sound::hatch, offset);
    if (kind == Kind::crate || kind == Kind::door) add(Sound::crate, offset);
    if (is_pickup(kind)) add(kind == Kind::chest ? Sound::chest : Sound::pickup, offset);
}

// Each pick of an upgrade is heard by the whole team. The last one ends the level, so it may show only as the
// end of the stage.
void SoundPlayer::hear_run(const std::optional<game::Run>& run) {
    using enum game::Run::Stage;
    const game::Run::Stage stage = run ? run->stage : arriving;
    const std::int32_t awaited = run ? run->awaited : 0;
    if (stage == exit_open && stage_heard_ == clearing) announce(Sound::exit_open);
    if (stage == upgrading && stage_heard_ == exit_open) announce(Sound::travel);
    if (run && stage_heard_ == upgrading && (stage != upgrading || awaited < awaited_heard_))
        announce(Sound::upgrade);
    stage_heard_ = stage;
    awaited_heard_ = awaited;
}

void SoundPlayer::hear(const client::LobbyState& lobby) {
    if (lobby.chat_count > chat_heard_) announce(Sound::chat);
    chat_heard_ = lobby.chat_count;
    if (lobby.progress.wave > wave_heard_) announce(Sound::wave);
    wave_heard_ = lobby.progress.wave;
    hear_run(lobby.progress.run);
    const client::Player* own = lobby.find(lobby.own_id);
    if (!lobby.match || !own) {
        phase_heard_ = {0, client::Phase{}};
        return;
    }
    const client::MatchView& match = *lobby.match;
    if (own->score.frags > frags_heard_ && players_shoot_players(match.mode)) announce(Sound::frag);
    frags_heard_ = own->score.frags;
    const std::pair phase{match.match, match.phase};
    if (phase == phase_heard_) return;
    phase_heard_ = phase;
    if (match.phase == client::Phase::playing) announce(Sound::start);
    if (match.phase == client::Phase::results) {
        const bool lost =
            match.winning_team != game::Team::none && own->info.team && own->info.team != match.winning_team;
        announce(lost ? Sound::defeat : Sound::finish);
    }
}

}  // namespace shrapnel::ui
