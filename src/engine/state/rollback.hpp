// Runs a simulation ahead of what is confirmed, and replays it when the past turns out otherwise.
#pragma once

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
        : saves_(static_cast<std::size_t>(max_ahead) + 1), confirmed_{tick}, predicted_{tick} {
        save(tick).state = state;
    }

    Tick confirmed() const { return confirmed_; }
    Tick predicted() const { return predicted_; }
    bool can_advance() const { return predicted_ - confirmed_ + 1 < std::ssize(saves_); }

    const State& state(Tick tick) const { return saves_[place(tick)].state; }
    const Input& input(Tick tick) const { return saves_[place(tick)].input; }

    template <typename Step>
    void advance(const Input& input, const Step& step) {
        assert(can_advance());
        save(++predicted_).input = input;
        compute(predicted_, step);
    }

    // Makes `tick` the confirmed one. `correct(state)` amends what was predicted for it and says whether it
    // had to; only then are the later ticks replayed.
    template <typename Correct, typename Step>
    void confirm(Tick tick, const Correct& correct, const Step& step) {
        const bool wrong = correct(save(tick).state);
        confirmed_ = tick;
        for (Tick next = tick + 1; wrong && next <= predicted_; ++next) compute(next, step);
    }

    // The same for a tick whose inputs are now known to have been right.
    void confirm(Tick tick) {
        assert(confirmed_ <= tick && tick <= predicted_);
        confirmed_ = tick;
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
        return static_cast<std::size_t>(tick.count) % saves_.size();
    }

    Save& save(Tick tick) { return saves_[place(tick)]; }

    template <typename Step>
    void compute(Tick tick, const Step& step) {
        Save& next = save(tick);
        next.state = state(tick - 1);
        step(next.state, next.input);
    }

    std::vector<Save> saves_;
    Tick confirmed_;
    Tick predicted_;
};

}  // namespace shrapnel::inline engine
