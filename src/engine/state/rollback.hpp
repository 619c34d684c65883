// Runs a simulation ahead of what is confirmed, and replays it when the past turns out otherwise.
#pragma once

#include <bit>
#include <cassert>
#include <vector>

#include "engine/time.hpp"

namespace shrapnel::inline engine {

// Saving is copying a State. The states from the confirmed tick to the predicted one are kept, each with
// the input that led to it; `step(state, input)` advances a state by one tick.
template <typename State, typename Input>
class Rollback {
public:
    Rollback(Tick tick, const State& state, std::int64_t max_ahead)
        : saves_(static_cast<std::size_t>(max_ahead) + 1),
          places_(std::bit_ceil(saves_.size())),
          confirmed_{tick},
          predicted_{tick} {
        for (std::size_t unused = saves_.size(); unused-- > 0;) free_.push_back(unused);
        claim(tick).state = state;
    }

    // Forgets all ticks and begins at this one. The saves keep their memory.
    void restart(Tick tick, const State& state) {
        confirm(predicted_);
        free_.push_back(place(confirmed_));
        confirmed_ = predicted_ = tick;
        Save& first = claim(tick);
        first.state = state;
        first.input = {};
    }

    Tick confirmed() const { return confirmed_; }
    Tick predicted() const { return predicted_; }
    bool can_advance() const { return predicted_ - confirmed_ + 1 < std::ssize(saves_); }

    const State& state(Tick tick) const { return saves_[place(tick)].state; }
    const Input& input(Tick tick) const { return saves_[place(tick)].input; }

    template <typename Step>
    void advance(const Input& input, const Step& step) {
        assert(can_advance());
        claim(++predicted_).input = input;
        compute(predicted_, step);
    }

    // Makes `tick` the confirmed one. `correct(state)` amends what was predicted for it and says whether it
    // had to; only then are the later ticks replayed.
    template <typename Correct, typename Step>
    void confirm(Tick tick, const Correct& correct, const Step& step) {
        const bool wrong = correct(save(tick).state);
        confirm(tick);
        for (Tick next = tick + 1; wrong && next <= predicted_; ++next) compute(next, step);
    }

    // The same for a tick whose inputs are now known to have been right.
    void confirm(Tick tick) {
        assert(confirmed_ <= tick && tick <= predicted_);
        for (; confirmed_ < tick; ++confirmed_) free_.push_back(place(confirmed_));
    }

    // Asks `input_for(tick)` again for each tick after the confirmed one, and replays from the first that has
    // changed. Returns that tick, or with none the one after the predicted.
    template <typename InputFor, typename Step>
    Tick revise(const InputFor& input_for, const Step& step) {
        Tick first = confirmed_ + 1;
        while (first <= predicted_ && input(first) == input_for(first)) ++first;
        for (Tick next = first; next <= predicted_; ++next) {
            save(next).input = input_for(next);
            compute(next, step);
        }
        return first;
    }

private:
    struct Save {
        State state;
        Input input;
    };

    std::size_t place(Tick tick) const {
        assert(confirmed_ <= tick && tick <= predicted_);
        return places_[static_cast<std::size_t>(tick.count) & (places_.size() - 1)];
    }

    // The save that was given up last is used first, since it is the likeliest to be in the cache.
    Save& claim(Tick tick) {
        places_[static_cast<std::size_t>(tick.count) & (places_.size() - 1)] = free_.back();
        free_.pop_back();
        return save(tick);
    }

    Save& save(Tick tick) { return saves_[place(tick)]; }

    template <typename Step>
    void compute(Tick tick, const Step& step) {
        Save& next = save(tick);
        next.state = state(tick - 1);
        step(next.state, next.input);
    }

    std::vector<Save> saves_;
    std::vector<std::size_t> places_;  // In `saves_`, by tick.
    std::vector<std::size_t> free_;
    Tick confirmed_;
    Tick predicted_;
};

}  // namespace shrapnel::inline engine
