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
    std::vector<Point> select(std::int32_t max_players, Point place = centre) {
        world_.tick = world_.tick + ticks_per_frame;
        history_.record(world_, {});
        nearby_.move_to(history_, place);
        const RelevantActors relevant = interest.select(nearby_, place, max_players, scratch_);
        std::vector<Point> positions;
        positions.reserve(relevant.indexes.size());
        for (const std::uint32_t index : relevant.indexes)
            positions.push_back(history_.latest().actors[relevant.nearby[index].index].state.position);
        return positions;
    }

    Interest interest{game::ActorId{0}};

private:
    game::World world_;
    SnapshotHistory history_;
    Neighbourhood nearby_;
    SelectionScratch scratch_;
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
    select(40);
    EXPECT_EQ(select(40).size(), 30);
}

TEST_F(InterestOfAViewer, InALargeMatchIsTheSameAsLookingAtEveryoneWhereverTheViewerIs) {
    Rng rng{1};
    std::vector<Point> others(300);
    for (Point& other : others) {
        other = {rng.between(0, 4000), rng.between(0, 4000)};
        add_player_at(other);
    }
    for (const int x : {0, 511, 512, 1023, 2000, 3999}) {
        for (const int y : {0, 511, 512, 2047, 3999}) {
            std::vector<Point> expected = others;
            std::erase_if(expected, [&](Point other) { return !protocol::in_interest_box({x, y}, other); });
            EXPECT_EQ(select(Interest::usual_player_limit, {x, y}), expected);
        }
    }
}

TEST(BoxList, MeasuresExactlyAsOneBoxAtATimeDoesOnTheLargestMap) {
    constexpr std::int32_t end = game::max_map_pixels;
    const InterestArea area{{end - 700, end - 500}};
    Rng rng{1};
    BoxList list{0};
    std::vector<std::int32_t> expected;
    for (int count = 0; count < 2001; ++count) {
        const Box box =
            Box::at({end - rng.between(0, 1500), end - rng.between(0, 1100)}).grown(rng.between(0, 9));
        list.add(box);
        expected.push_back(area.distance_squared(box.nearest_to(area.centre)));
    }
    std::vector<std::int32_t> storage;
    EXPECT_TRUE(std::ranges::equal(list.measure(area.centre, storage), expected));
    EXPECT_GT(std::ranges::count(expected, InterestArea::outside), 100);
}

}  // namespace
}  // namespace shrapnel::server
