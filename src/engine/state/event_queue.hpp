// Typed events, each stamped with the tick at which it happened.
#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

template <typename Event>
struct Stamped {
    Tick tick;
    Event event;
};

// Reading takes nothing out, so any number of readers see the same events. A reader that asks only for
// ticks it has not seen is not told twice when those ticks are replayed.
template <typename... Events>
class EventQueue {
public:
    void reserve(std::size_t of_each_type) { (std::get<List<Events>>(lists_).reserve(of_each_type), ...); }

    // Ticks must not decrease from one call to the next.
    template <typename Event>
    void push(Tick tick, const Event& event) {
        std::get<List<Event>>(lists_).push_back({tick, event});
    }

    // The events of one type from `first` on, oldest first.
    template <typename Event>
    std::span<const Stamped<Event>> since(Tick first) const {
        const auto& list = std::get<List<Event>>(lists_);
        return {std::ranges::lower_bound(list, first, {}, &Stamped<Event>::tick), list.end()};
    }

    bool empty() const { return (std::get<List<Events>>(lists_).empty() && ...); }

    // Whether each type's events are in order of tick, and all from `first` to `last`. Reading does not check
    // it, and `since` relies on the order.
    bool is_ordered_within(Tick first, Tick last) const {
        const auto holds_for = [&]<typename Event>(const List<Event>& list) {
            return std::ranges::is_sorted(list, {}, &Stamped<Event>::tick) &&
                   (list.empty() || (first <= list.front().tick && list.back().tick <= last));
        };
        return (holds_for(std::get<List<Events>>(lists_)) && ...);
    }

    void drop_before(Tick first) {
        (std::erase_if(std::get<List<Events>>(lists_), [&](const auto& entry) { return entry.tick < first; }),
         ...);
    }

    // `field(value)` reads or writes a Tick or any of the events.
    void serialize(auto& stream, std::size_t max_events, const auto& field) {
        const auto stamped_field = [&](auto& stamped) {
            field(stamped.tick);
            field(stamped.event);
        };
        (stream.list(std::get<List<Events>>(lists_), max_events, stamped_field), ...);
    }

private:
    template <typename Event>
    using List = std::vector<Stamped<Event>>;

    std::tuple<List<Events>...> lists_;
};

}  // namespace shrapnel::inline engine
