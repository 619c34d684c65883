#include "ui/world/guides.hpp"

#include "ui/world/scene_queries.hpp"

namespace shrapnel::ui {
namespace {

// While many enemies are left, the only one that is marked is the boss.
void add_run_guides(std::vector<Guide>& guides, const game::Run& run, std::int32_t enemies,
                    const client::Scene& scene) {
    using enum Guide::Type;
    if (run.stage == game::Run::Stage::exit_open)
        guides.push_back(
            {.type = Guide::Type::exit, .position = centre_of(run.exit), .urgent = run.deadline.has_value()});
    const bool few_left = std::cmp_less_equal(enemies, game::Run::max_marked_enemies);
    for (const game::Mark& mark : run.marks) {
        const Vec2f place = place_of_mark(mark, scene);
        if (!is_player(mark.id)) {
            if (!exit_is_open(run)) guides.push_back({.type = few_left ? enemy : boss, .position = place});
        } else if (mark.id != scene.own.id) {
            guides.push_back({.type = teammate, .position = place, .urgent = mark.down, .teammate = mark.id});
        }
    }
}

// A flag that is away from home matters to everybody. One that is at home matters to its opponents, who are
// to take it, and to the player who is to bring the other flag there.
void add_flag_guides(std::vector<Guide>& guides, const game::FlagGame& flag_game,
                     std::optional<game::Team> own_team, const client::Scene& scene) {
    const auto is_own_load = [&](const game::Flag& flag) {
        return flag.state == game::Flag::State::carried && flag.carrier == scene.own.id;
    };
    const bool carrying = std::ranges::any_of(flag_game.flags, is_own_load);
    for (const game::Team team : flag_owners) {
        const game::Flag& flag = flag_of(flag_game, team);
        Guide guide{.type = Guide::Type::flag, .position = place_of_flag(flag, scene), .team = team};
        if (flag.state != game::Flag::State::home) {
            guide.urgent = team == own_team || flag.state == game::Flag::State::dropped;
        } else if (team == own_team && carrying) {
            guide.type = Guide::Type::base;
            guide.urgent = true;
        } else if (!own_team || team == own_team) {
            continue;
        }
        guides.push_back(guide);
    }
}

}  // namespace

std::vector<Guide> find_guides(const client::Scene& scene, const client::LobbyState& lobby,
                               const Camera& camera) {
    const game::Progress& progress = lobby.progress;
    const client::Player* own = lobby.find(lobby.own_id);
    std::vector<Guide> guides;
    if (progress.run) add_run_guides(guides, *progress.run, progress.enemies, scene);
    if (progress.flag_game)
        add_flag_guides(guides, *progress.flag_game, own ? own->info.team : std::nullopt, scene);
    std::erase_if(guides, [&](const Guide& guide) { return camera.sees(guide.position); });
    return guides;
}

}  // namespace shrapnel::ui
