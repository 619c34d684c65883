#include "server/snapshot/interest.hpp"

#include <gtest/gtest.h>

namespace shrapnel::server {
namespace {

// The viewer has id 0 and stands at `centre`.
class InterestOfAViewer : public testing::Test {
protected:
    static constexpr Point centre{2000, 2000};

    InterestOfAViewer() { add_player_at(centre); }

    void add_player_at(Point position) {
        const auto id = static_cast<game::ActorId>(players_++);
        const EntityId player = add_player(world_, id);
        world_.entities.put(player, game::Actor{id, game::Kind::player, {}, 100});
        world_.entities.put(player, game::Body{Vec2::pixels(position), {}});
    }

    void keep_only_players(int count) {
        while (players_ > count) remove_player(world_, static_cast<game::ActorId>(--players_));
    }

    // Runs a frame, and returns the positions of the selected actors.
    std::vector<Point> select(std::int32_t max_players) {
        world_.tick = world_.tick + ticks_per_frame;
        history_.record(world_, {});
        Selection selection;
        interest.select(history_, centre, max_players, selection);
        std::vector<Point> positions;
        selection.take_each([&](std::size_t actor) { positions.push_back(history_.positions()[actor]); });
        return positions;
    }

    Interest interest{game::ActorId{0}};

private:
    game::World world_;
    SnapshotHistory history_;
    int players_ = 0;
};

TEST_F(InterestOfAViewer, IsEveryoneElseInTheBoxAndNobodyOutsideIt) {
    const Point corner = centre + protocol::interest_reach;
    add_player_at(corner);
    add_player_at(corner + Point{1, 0});
    add_player_at(corner + Point{0, 1});
    EXPECT_EQ(select(10), std::vector{corner});
    EXPECT_FALSE(interest.area().narrowed());
}

TEST_F(InterestOfAViewer, NarrowsToTheNearestInACrowdAndOpensAgainWhenItIsGone) {
    for (int x = -190; x <= 190; x += 20) {
        for (int y = -190; y <= 190; y += 20) add_player_at(centre + Point{x, y});
    }
    for (int frame = 0; frame < 5; ++frame) select(40);
    const std::vector<Point> selected = select(40);
    EXPECT_EQ(interest.players_in_box(), 400);
    EXPECT_GE(selected.size(), 30);
    EXPECT_LE(selected.size(), 52);  // The circle and its margin.
    for (const Point position : selected) EXPECT_TRUE(within(Vec2::pixels(position - centre), 90_px));

    keep_only_players(31);
    for (int frame = 0; frame < 16; ++frame) select(40);
    EXPECT_EQ(select(40).size(), 30);
}

}  // namespace
}  // namespace shrapnel::server
