// Counts the hits that the own screen showed, and how many of them the server agreed with.
#pragma once

#include <map>

#include "protocol/snapshot.hpp"

namespace shrapnel::client {

class HitTally {
public:
    void note_predicted(std::span<const Stamped<game::Hit>> hits) {
        for (const auto& [tick, hit] : hits) open_.try_emplace({hit.shot, hit.pellet, hit.victim}, false);
    }

    // Adds to the counts those for which the server's word would have come by now.
    void note_snapshot(Tick tick, const protocol::Snapshot& snapshot, std::uint64_t& shown,
                       std::uint64_t& confirmed) {
        for (const protocol::Event& event : snapshot.events) {
            const auto* hit = std::get_if<protocol::HitEvent>(&event.content);
            const auto found =
                hit ? open_.find({hit->shot.resolve(tick), hit->pellet, hit->victim}) : open_.end();
            if (found != open_.end()) found->second = true;
        }
        while (!open_.empty() && tick - std::get<game::ShotId>(open_.begin()->first).fired > patience) {
            ++shown;
            confirmed += open_.extract(open_.begin()).mapped() ? 1 : 0;
        }
    }

private:
    static constexpr std::int64_t patience = 150;  // Ticks from the shot.
    std::map<std::tuple<game::ShotId, std::uint8_t, std::optional<game::ActorId>>, bool> open_;
};

}  // namespace shrapnel::client
