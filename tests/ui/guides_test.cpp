#include "ui/world/guides.hpp"

#include <gmock/gmock.h>

namespace shrapnel::ui {
namespace {

using game::Team;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

auto guide_to(Guide::Type type, Vec2f position, bool urgent = false) {
    return AllOf(Field(&Guide::type, type), Field(&Guide::position, position), Field(&Guide::urgent, urgent));
}

class Guides : public testing::Test {
protected:
    Guides() {
        scene.own = {.position = {1000, 1000}, .health = 1};
        lobby.players[lobby.own_id].info.team = Team::red;
    }

    std::vector<Guide> guides() const {
        Camera camera;
        camera.look_at({1280, 720}, scene.own.position);
        return find_guides(scene, lobby, camera);
    }

    game::Run& start_run() {
        return lobby.progress.run.emplace(game::Run{.stage = game::Run::Stage::clearing, .exit = {60, 0}});
    }

    static constexpr game::ActorId other_player{1};
    client::Scene scene;
    client::LobbyState lobby;
};

TEST_F(Guides, ATeammateOutOfViewIsPointedToAndUrgentlyWhenDown) {
    game::Run& run = start_run();
    run.marks.push_back({.id = scene.own.id});
    run.marks.push_back({.id = other_player});
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::teammate, {16, 16})));
    run.marks[1].down = true;
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::teammate, {16, 16}, true)));
    scene.others = {{.id = other_player, .position = {1100, 1000}}};
    EXPECT_THAT(guides(), IsEmpty());
}

TEST_F(Guides, TheyLeadToTheBossThenToTheLastEnemiesThenToTheExit) {
    game::Run& run = start_run();
    run.marks.push_back({.id = game::ActorId{game::first_spawned}});
    lobby.progress.enemies = 20;
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::boss, {16, 16})));
    lobby.progress.enemies = 1;
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::enemy, {16, 16})));
    run.stage = game::Run::Stage::exit_open;
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::exit, {1936, 16})));
}

TEST_F(Guides, TheyLeadToTheOtherFlagThenHomeOrAfterWhoeverHasTheOwnOne) {
    auto& [red, blue] = lobby.progress.flag_game.emplace().flags;
    red.position = {100, 1000};
    blue.position = {1900, 1000};
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::flag, {1900, 1000})));
    blue.state = game::Flag::State::carried;
    blue.carrier = scene.own.id;
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::base, {100, 1000}, true)));
    red = {.state = game::Flag::State::carried, .position = {300, 1000}, .carrier = other_player};
    EXPECT_THAT(guides(), ElementsAre(guide_to(Guide::Type::flag, {300, 1000}, true)));
}

TEST_F(Guides, ASpectatorIsShownNoFlagThatIsAtHome) {
    lobby.players.clear();
    lobby.progress.flag_game.emplace();
    EXPECT_THAT(guides(), IsEmpty());
}

}  // namespace
}  // namespace shrapnel::ui
