#include "server/social/flag_returns.hpp"

namespace shrapnel::server {

void FlagReturns::update() {
    const std::optional<game::FlagGame>& game = match_.world().round.progress.flag_game;
    const std::optional<game::FlagGame> before = std::exchange(before_, game);
    const bool same_match = match_before_ == match_.id();
    match_before_ = match_.id();
    if (!game || !before || !same_match) return;
    for (std::size_t side = 0; side < game->flags.size(); ++side) {
        if (!protocol::was_returned(before->flags[side], game->flags[side])) continue;
        const auto returner =
            find_returner(side == 0 ? game::Team::red : game::Team::blue, before->flags[side].position);
        if (!returner) continue;
        for (Session* session : sessions_.all()) {
            if (!session->knows_protocol_3() || session->link().backlogged()) continue;
            roster_replicator_.send_name(*session, *returner);
            session->send({protocol::FlagReturned{*returner}});
        }
    }
}

// The world counts each player's returns, but does not say who made the last. That is the nearest player who
// has made any. If there is none within a frame's run of the flag, it went home by itself.
std::optional<game::ActorId> FlagReturns::find_returner(game::Team team, Point place) const {
    Fixed nearest = Fixed::pixels(match_.state().tuning.ctf.reach + 2 * game::tile_pixels);
    std::optional<game::ActorId> returner;
    match_.world().each_player([&](EntityId, const game::Actor& actor, const game::Body& body) {
        if (actor.team != team || match_.stats_of(actor.id).returns == 0) return;
        const Vec2 offset = body.position - Vec2::pixels(place);
        if (!within(offset, nearest)) return;
        nearest = length(offset);
        returner = actor.id;
    });
    return returner;
}

}  // namespace shrapnel::server
