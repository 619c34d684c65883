#include "engine/state/ecs.hpp"

#include <gmock/gmock.h>

#include "engine/state/event_queue.hpp"
#include "engine/state/rollback.hpp"

namespace shrapnel {
namespace {

using testing::UnorderedElementsAre;

struct Weight {
    int grams = 0;
};
struct Colour {
    char letter = 0;
};
using Entities = Registry<Weight, Colour>;

std::vector<int> weights(const Entities& entities) {
    std::vector<int> all;
    entities.each<Weight>([&](EntityId, Weight weight) { all.push_back(weight.grams); });
    return all;
}

TEST(Ecs, AnOldIdNeverNamesTheEntityThatTakesItsPlace) {
    Entities entities;
    const EntityId first = entities.create(Weight{1});
    entities.destroy(first);
    const EntityId second = entities.create(Weight{2});
    EXPECT_EQ(first.index, second.index);
    EXPECT_FALSE(entities.alive(first));
    EXPECT_FALSE(entities.alive({}));
    EXPECT_EQ(entities.find<Weight>(first), nullptr);
    entities.destroy(first);
    EXPECT_EQ(entities.get<Weight>(second).grams, 2);
    EXPECT_EQ(entities.size(), 1);
}

TEST(Ecs, EachVisitsOnlyThoseWithAllTheComponents) {
    Entities entities;
    entities.create(Weight{1});
    entities.create(Colour{'r'});
    entities.create(Weight{3}, Colour{'g'});
    entities.remove<Colour>(entities.create(Weight{4}, Colour{'b'}));
    std::string visited;
    entities.each<Weight, Colour>([&](EntityId, Weight& weight, Colour colour) {
        weight.grams *= 10;
        visited += colour.letter;
    });
    EXPECT_EQ(visited, "g");
    EXPECT_THAT(weights(entities), UnorderedElementsAre(1, 30, 4));
}

TEST(Ecs, AVisitorMayDestroyItsEntityAndCreateOthers) {
    Entities entities;
    for (int grams = 1; grams <= 5; ++grams) entities.create(Weight{grams});
    std::vector<int> visited;
    entities.each<Weight>([&](EntityId id, Weight weight) {
        visited.push_back(weight.grams);
        if (weight.grams % 2 == 0) entities.destroy(id);
        if (weight.grams > 3) entities.create(Weight{weight.grams * 10});
    });
    EXPECT_THAT(visited, UnorderedElementsAre(1, 2, 3, 4, 5));
    EXPECT_THAT(weights(entities), UnorderedElementsAre(1, 3, 5, 40, 50));
}

TEST(Ecs, ACopyIsIndependentAndHandsOutTheSameIds) {
    Entities entities;
    const EntityId kept = entities.create(Weight{1});
    entities.destroy(entities.create(Weight{2}));
    Entities copy = entities;
    copy.put(kept, Weight{9});
    EXPECT_EQ(entities.get<Weight>(kept).grams, 1);
    EXPECT_EQ(copy.create(), entities.create());
}

TEST(EventQueue, KeepsTypesApartAndReadsFromATickOn) {
    EventQueue<Weight, Colour> events;
    events.push(Tick{1}, Weight{10});
    events.push(Tick{2}, Colour{'r'});
    events.push(Tick{3}, Weight{30});
    events.push(Tick{3}, Weight{31});
    ASSERT_EQ(events.since<Weight>(Tick{2}).size(), 2);
    EXPECT_EQ(events.since<Weight>(Tick{2})[1].event.grams, 31);
    EXPECT_EQ(events.since<Colour>(Tick{}).front().tick, Tick{2});
    events.drop_before(Tick{3});
    EXPECT_EQ(events.since<Weight>(Tick{}).size(), 2);
    EXPECT_TRUE(events.since<Colour>(Tick{}).empty());
}

TEST(Rollback, ResimulatesOnlyAfterAMispredictionAndStopsAtItsLimit) {
    int steps = 0;
    const auto add = [&](int& sum, int input) {
        sum += input;
        ++steps;
    };
    Rollback<int, int> rollback{Tick{10}, 0, 4};
    for (const int input : {1, 2, 3, 4}) rollback.advance(input, add);
    EXPECT_FALSE(rollback.can_advance());

    rollback.confirm(Tick{11}, [](int&) { return false; }, add);
    EXPECT_EQ(steps, 4);
    EXPECT_TRUE(rollback.can_advance());
    rollback.confirm(Tick{12}, [](int& sum) { return std::exchange(sum, 100) != 100; }, add);
    EXPECT_EQ(steps, 6);
    EXPECT_EQ(rollback.state(rollback.predicted()), 107);
}

TEST(Rollback, ARestartFreesEverySlotAndKeepsTheirAllocations) {
    using Inputs = std::vector<int>;
    const auto append_input = [](Inputs& inputs, int input) { inputs.push_back(input); };
    Rollback<Inputs, int> rollback{Tick{10}, Inputs(1000), 4};
    for (const int input : {1, 2, 3, 4}) rollback.advance(input, append_input);

    rollback.restart(Tick{21}, {7});
    EXPECT_EQ(rollback.confirmed(), Tick{21});
    EXPECT_EQ(rollback.input(Tick{21}), 0);
    while (rollback.can_advance()) rollback.advance(8, append_input);
    EXPECT_EQ(rollback.state(Tick{25}), (Inputs{7, 8, 8, 8, 8}));
    for (Tick tick{21}; tick <= Tick{25}; ++tick) EXPECT_GE(rollback.state(tick).capacity(), 1000);
}

}  // namespace
}  // namespace shrapnel
