// Turns a server's match into the scenes and effects that a demo stores. Each netcode model has its own way.
#pragma once

#include "client/scene.hpp"
#include "server/match/match.hpp"

namespace shrapnel::app {

// It lasts for one recording of one match.
class MatchCapture {
public:
    virtual ~MatchCapture() = default;

    // Call after each step. It returns what has happened since the last call.
    virtual client::Effects take_effects(const server::Match& match) = 0;
    virtual client::Scene scene(const server::Match& match) const = 0;
};

std::unique_ptr<MatchCapture> make_capture(const server::Match& match);

}  // namespace shrapnel::app
