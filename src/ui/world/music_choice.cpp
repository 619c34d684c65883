#include "ui/world/music_choice.hpp"

#include <algorithm>

#include "game/campaign/areas.hpp"
#include "ui/world/camera.hpp"

namespace shrapnel::ui {
namespace {

Track track_of_level(std::int32_t level) {
    constexpr std::array tracks{Track::scrapyard, Track::hollow, Track::vault};
    static_assert(tracks.size() == game::area_table.size());
    return tracks[index_of(game::area_of(level).id)];
}

// A living boss is always among a run's marks.
bool boss_may_be_alive(const client::MatchView& match, const game::Progress& progress) {
    if (match.phase != client::Phase::playing) return false;
    if (!progress.run) return progress.wave > 0 && !progress.next_wave;
    const game::Run& run = *progress.run;
    return game::has_boss(run.level) && run.stage == game::Run::Stage::clearing &&
           std::ranges::any_of(run.marks, [](const game::Mark& mark) { return !is_player(mark.id); });
}

// Clients are not told whether an enemy sleeps, but one that moves, attacks or is hurt does not.
bool boss_is_fought(const client::Scene& scene, bool was_fought) {
    constexpr float nearby = 420;
    const auto boss = std::ranges::find_if(scene.others, game::is_boss, &client::SceneActor::kind);
    if (boss == scene.others.end()) return was_fought;
    if (!boss->alive()) return false;
    const bool awake = boss->velocity != Vec2f{} ||
                       std::ranges::any_of(scene.warnings, [&](const client::SceneWarning& warning) {
                           return warning.attack.id.owner == boss->id;
                       });
    return was_fought || boss->health < 1 || (awake && length(boss->position - scene.own.position) < nearby);
}

}  // namespace

Track track_for(const client::LobbyState& lobby, const client::Scene* scene, Track before) {
    if (!lobby.match || lobby.match->phase == client::Phase::room) return Track::lobby;
    const bool was_fought = before == Track::boss;
    if (boss_may_be_alive(*lobby.match, lobby.progress) &&
        (scene ? boss_is_fought(*scene, was_fought) : was_fought))
        return Track::boss;
    if (lobby.progress.run) return track_of_level(lobby.progress.run->level);
    // Between two levels, the run may be unknown for a moment.
    return is_campaign(lobby.match->mode) ? before : Track::arena;
}

}  // namespace shrapnel::ui
