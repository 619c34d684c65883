// Rollback: runs a simulation ahead of the confirmed tick, and resimulates when a prediction proves wrong.
//
//   confirmed                      predicted
//      10 ---- 11 ---- 12 ---- 13 ---- 14      each tick keeps its input and the resulting state
//                      ^
//                      tick 12's input changes: ticks 12 to 14 are simulated again from the state of 11
//
// Client-side prediction corrects a state with `confirm`. Rollback netcode corrects inputs with `revise`.
// Either costs one copy and one step for each resimulated tick, and no step if the prediction was right.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <vector>

#include "engine/prefetch.hpp"
#include "engine/time.hpp"

namespace shrapnel::inline engine {

// Saving a state is copying it. `step(state, input)` advances a state by one tick, and must be deterministic.
// The prediction can run at most `max_ahead` ticks past the confirmed one.
template <typename State, typename Input>
class Rollback {
public:
    Rollback(Tick tick, const State& state, std::int64_t max_ahead)
        : saves_(static_cast<std::size_t>(max_ahead) + 1),
          slot_by_tick_(std::bit_ceil(saves_.size())),
          confirmed_{tick},
          predicted_{tick} {
        for (std::size_t unused = saves_.size(); unused-- > 0;) free_slots_.push_back(unused);
        claim(tick).state = state;
    }

    // Discards all ticks and starts again from this one. The saved states keep their allocations.
    void restart(Tick tick, const State& state) {
        confirm(predicted_);
        free_slots_.push_back(slot_of(confirmed_));
        confirmed_ = tick;
        predicted_ = tick;
        SavedTick& first = claim(tick);
        first.state = state;
        first.input = {};
    }

    Tick confirmed() const { return confirmed_; }
    Tick predicted() const { return predicted_; }
    bool can_advance() const { return predicted_ - confirmed_ + 1 < std::ssize(saves_); }

    const State& state(Tick tick) const { return saves_[slot_of(tick)].state; }
    const Input& input(Tick tick) const { return saves_[slot_of(tick)].input; }

    template <typename Step>
    void advance(const Input& input, const Step& step) {
        assert(can_advance());
        ++predicted_;
        claim(predicted_).input = input;
        simulate(predicted_, step);
    }

    // Confirms `tick`. `correct(state)` amends the state that was predicted for it, and returns whether
    // anything changed. Only then are the later ticks resimulated.
    template <typename Correct, typename Step>
    void confirm(Tick tick, const Correct& correct, const Step& step) {
        const bool mispredicted = correct(saved(tick).state);
        confirm(tick);
        if (!mispredicted) return;
        for (Tick next = tick + 1; next <= predicted_; ++next) simulate(next, step);
    }

    // Confirms a tick whose inputs are known to have been predicted correctly.
    void confirm(Tick tick) {
        assert(confirmed_ <= tick && tick <= predicted_);
        for (; confirmed_ < tick; ++confirmed_) free_slots_.push_back(slot_of(confirmed_));
    }

    // Calls `input_for(tick)` for each tick after the confirmed one, and resimulates from the first whose
    // input has changed. Returns that tick, or `predicted() + 1` if none has.
    template <typename InputFor, typename Step>
    Tick revise(const InputFor& input_for, const Step& step) {
        Tick first = confirmed_ + 1;
        while (first <= predicted_ && input(first) == input_for(first)) ++first;
        for (Tick next = first; next <= predicted_; ++next) {
            saved(next).input = input_for(next);
            simulate(next, step);
        }
        return first;
    }

    // Starts to load into the CPU's cache the saves that a short prediction uses, which are the first.
    void prefetch() const {
        constexpr std::size_t usual_saves = 10;
        engine::prefetch(std::as_bytes(std::span{saves_}.first(std::min(saves_.size(), usual_saves))));
        engine::prefetch(slot_by_tick_);
        if (!free_slots_.empty()) prefetch_object(free_slots_.back());
    }

private:
    struct SavedTick {
        State state;
        Input input;
    };

    std::size_t slot_of(Tick tick) const {
        assert(confirmed_ <= tick && tick <= predicted_);
        return slot_by_tick_[static_cast<std::size_t>(tick.count) & (slot_by_tick_.size() - 1)];
    }

    // The most recently freed slot is reused first, since it is the most likely to be in the CPU cache.
    SavedTick& claim(Tick tick) {
        slot_by_tick_[static_cast<std::size_t>(tick.count) & (slot_by_tick_.size() - 1)] = free_slots_.back();
        free_slots_.pop_back();
        return saved(tick);
    }

    SavedTick& saved(Tick tick) { return saves_[slot_of(tick)]; }

    template <typename Step>
    void simulate(Tick tick, const Step& step) {
        SavedTick& next = saved(tick);
        next.state = state(tick - 1);
        step(next.state, next.input);
    }

    std::vector<SavedTick> saves_;
    std::vector<std::size_t> slot_by_tick_;  // A ring, by tick, of indices into `saves_`.
    std::vector<std::size_t> free_slots_;
    Tick confirmed_;
    Tick predicted_;
};

}  // namespace shrapnel::inline engine
