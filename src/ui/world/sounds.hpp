// The sound effects, apart from the weapons' shots, which `weapon_art` in art.hpp names.
#pragma once

#include <array>
#include <cstdint>

namespace shrapnel::ui {

// In the order of `sound_names`.
enum class Sound : std::uint8_t {
    wall,
    hit,
    hurt,
    death,
    spawn,
    frag,
    chat,
    start,
    finish,
    deflect,
    blast,
    bounce,
    roll,
    pickup,
    empty,
    crate,
    door,
    enemy_shot,
    windup,
    enemy_death,
    boss,
    wave,
    revive,
    defeat,
    kick,
    thud,
    post,
    beep,
    whistle,
    goal,
    chest,
    exit_open,
    travel,
    upgrade,
    blink,
    mend,
    hatch,
    laser,
    mortar,
    flag_taken,
    flag_dropped,
    flag_returned,
    flag_captured,
    streak,
    multi_kill,
    lead_taken,
    lead_lost,
    match_point,
    overtime,
    ping,
    award,
    click,
    hover,
};

// The files in assets/sounds, without ".ogg".
inline constexpr std::array sound_names{
    "wall",          "hit",    "hurt",       "death",      "spawn",      "frag",         "chat",
    "start",         "finish", "deflect",    "blast",      "bounce",     "roll",         "pickup",
    "empty",         "crate",  "door",       "enemy_shot", "windup",     "enemy_death",  "boss",
    "wave",          "revive", "defeat",     "kick",       "thud",       "post",         "beep",
    "whistle",       "goal",   "chest",      "exit_open",  "travel",     "upgrade",      "blink",
    "mend",          "hatch",  "laser",      "mortar",     "flag_taken", "flag_dropped", "flag_returned",
    "flag_captured", "streak", "multi_kill", "lead_taken", "lead_lost",  "match_point",  "overtime",
    "ping",          "award",  "click",      "hover"};
static_assert(sound_names.size() == static_cast<std::size_t>(Sound::hover) + 1);

}  // namespace shrapnel::ui
