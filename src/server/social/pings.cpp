#include "server/social/pings.hpp"

namespace shrapnel::server {

void Pings::receive(Session& sender, const protocol::MarkPlace& mark) {
    const Time now = parts_.context.now;
    if (parts_.match.phase() != protocol::Phase::playing || parts_.mutes.contains(now, sender.key()) ||
        !sender.marks_made_limit.allow(now) || !limit_.allow(now))
        return;
    const Point size = parts_.match.level()->map->size;
    const Point place{std::min(mark.place.x, size.x * game::tile_pixels),
                      std::min(mark.place.y, size.y * game::tile_pixels)};
    for (Session* session : parts_.sessions.all()) {
        if (session != &sender && !is_for(*session, sender, place)) continue;
        parts_.roster_replicator.send_name(*session, sender.id());
        session->send({protocol::PlaceMarked{.by = sender.id(), .place = place}});
    }
}

bool Pings::is_for(Session& session, const Session& sender, Point place) const {
    if (!session.knows_protocol_3() || session.player().team != sender.player().team) return false;
    if (parts_.roster_replicator.crowded() && !protocol::in_interest_box(session.view_centre, place))
        return false;
    return !session.link().backlogged() && session.marks_shown_limit.allow(parts_.context.now);
}

}  // namespace shrapnel::server
