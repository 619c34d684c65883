// Counts the hits that the own screen showed, and how many of them the server agreed with.
#pragma once

#include <map>

#include "protocol/snapshot.hpp"

namespace shrapnel::client {

class HitTally {
public:
    void add_predicted(std::span<const Stamped<game::Hit>> hits) {
        for (const auto& [tick, hit] : hits) pending_.try_emplace({hit.shot, hit.pellet, hit.victim}, false);
    }

    // Marks the hits that the snapshot confirms, and adds to the counts each hit that is too old to be
    // confirmed any more.
    void record_snapshot(Tick tick, const protocol::Snapshot& snapshot, std::uint64_t& shown,
                         std::uint64_t& confirmed) {
        for (const protocol::Event& event : snapshot.events) {
            const auto* hit = std::get_if<protocol::HitEvent>(&event.content);
            const auto found =
                hit ? pending_.find({hit->shot.resolve(tick), hit->pellet, hit->victim}) : pending_.end();
            if (found != pending_.end()) found->second = true;
        }
        while (!pending_.empty() && tick - pending_.begin()->first.shot.fired > timeout_ticks) {
            ++shown;
            confirmed += pending_.extract(pending_.begin()).mapped() ? 1 : 0;
        }
    }

private:
    struct HitId {
        game::ShotId shot;
        std::uint8_t pellet = 0;
        std::optional<game::ActorId> victim;

        auto operator<=>(const HitId&) const = default;
    };

    static constexpr std::int64_t timeout_ticks = 150;  // In ticks since the shot was fired.
    // The predicted hits that have not been counted yet, and whether the server has confirmed each.
    std::map<HitId, bool> pending_;
};

}  // namespace shrapnel::client
