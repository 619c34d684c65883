#include "server/social/kill_feed.hpp"

namespace shrapnel::server {

void KillFeed::update(const game::World& world) {
    context_.counters.shots += world.events.since<game::Fired>({}).size();
    kills_.clear();
    for (const auto& [tick, killed] : world.events.since<game::Killed>({})) {
        // In a match that was restored from another machine, the victim may be gone already.
        const auto* victim = world.find<game::Actor>(killed.victim);
        if (!victim || is_prop(victim->kind)) continue;
        ++context_.counters.kills;
        if (!is_player(killed.victim)) continue;
        const protocol::Kill kill{.killer = killed.killer, .victim = killed.victim, .weapon = killed.weapon};
        kills_.push_back({kill, world.find<game::Body>(killed.victim)->position.round()});
        broadcaster_.send_to_observer({kill});
    }
}

void KillFeed::send(Session& session) const {
    if (session.link().backlogged()) return;
    for (const PlacedKill& placed : kills_) {
        if (!is_for(session, placed)) continue;
        roster_replicator_.send_name(session, placed.kill.killer);
        roster_replicator_.send_name(session, placed.kill.victim);
        session.send({placed.kill});
    }
}

bool KillFeed::is_for(Session& session, const PlacedKill& placed) const {
    const bool own = placed.kill.killer == session.id() || placed.kill.victim == session.id();
    if (own || !roster_replicator_.crowded()) return true;
    // The limit is looked at first, because in a crowd it rules out nearly all kills and costs the least.
    return session.kill_feed_limit.would_allow(context_.now) &&
           protocol::in_interest_box(session.view_centre, placed.position) &&
           session.kill_feed_limit.allow(context_.now);
}

}  // namespace shrapnel::server
