// Finds the entities near a place, by where each was when it was added.
#pragma once

#include "engine/state/ecs.hpp"
#include "engine/state/grid.hpp"

namespace shrapnel::game {

class SpatialIndex {
public:
    // For up to this many entities, looking at each is quicker than building a grid.
    static constexpr std::size_t max_without_grid = 32;

    void reserve(std::size_t count) {
        entries_.reserve(count);
        grid_.reserve(count);
    }

    void clear() {
        entries_.clear();
        grid_.clear();
        indexed_ = 0;
    }

    void add(EntityId entity, Vec2 place) { entries_.push_back({entity, place.round()}); }

    // Call after adding. It rebuilds the grid only once enough entities are outside it.
    void index() {
        if (entries_.size() - indexed_ <= max_without_grid) return;
        indexed_ = entries_.size();
        grid_.build(indexed_, [this](std::size_t item) { return Box::at(entries_[item].place); });
    }

    // Calls `visit(entity)` for all within `reach`, and perhaps for some that are farther.
    template <typename Visit>
    void each(Vec2 centre, Fixed reach, const Visit& visit) const {
        const Box box = Box::at(centre.round()).grown(reach.floor() + 2);
        grid_.each(box, [&](std::size_t item) {
            if (box.contains(entries_[item].place)) visit(entries_[item].entity);
        });
        for (std::size_t item = indexed_; item < entries_.size(); ++item) visit(entries_[item].entity);
    }

private:
    struct Entry {
        EntityId entity;
        Point place;
    };

    std::vector<Entry> entries_;
    std::size_t indexed_ = 0;
    Grid grid_;
};

}  // namespace shrapnel::game
