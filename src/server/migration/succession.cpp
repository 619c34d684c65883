#include "server/migration/succession.hpp"

#include "server/connections/disconnect.hpp"

namespace shrapnel::server {
namespace {

// How long a new successor has to connect, and how long play waits for it to get a new map.
constexpr Duration successor_timeout = 10s;
constexpr Duration checkpoint_timeout = 5s;
// How long a guest has to open a path, before it counts as one who cannot.
constexpr Duration path_timeout = 5s;

bool was_closed_as(const net::Connection& connection, protocol::DisconnectCode code) {
    const std::optional<net::Close>& close = connection.closed_by_peer();
    return close && close->code == static_cast<std::uint8_t>(code);
}

}  // namespace

bool Succession::accept_link(net::Connection& connection, const protocol::OpenStandbyLink& opening) {
    if (!term_ || !term_->in_force() || term_->link || opening.term != term_->successor.term ||
        connection.peer_key() != term_->successor.server.key)
        return false;
    term_->link.emplace(parts_.context, std::move(connection));
    return true;
}

bool Succession::receive(net::ConnectionId id, const net::Datagram& datagram) {
    if (!term_ || !term_->link || term_->link->connection().id() != id) return false;
    term_->link->receive(datagram);
    return true;
}

void Succession::update() {
    const Time now = parts_.context.now;
    const bool crowded = parts_.match.roster().players().size() > protocol::max_migrating_players;
    if (crowded && !term_) return;
    if (!leaving_since_) {
        quorum_.update(now, parts_.sessions);
        candidates_.update(now);
        if (term_) review(*term_);
        const Session* best = !crowded && (!term_ || term_->has_lapsed()) ? candidates_.best(now) : nullptr;
        if (best) appoint(*best);
        tell_guests();
        pause_ = reason_to_pause();
    }
    if (term_ && term_->link) {
        send_checkpoints(*term_, *term_->link);
    } else {
        quorum_.forget_all_but({});
    }
}

void Succession::appoint(const Session& session) {
    protocol::HostAddress server = session.host_offer.server.value_or(protocol::HostAddress{});
    std::erase(server.addresses, session.connection().peer());
    server.addresses.insert(server.addresses.begin(), session.connection().peer());
    server.addresses.resize(std::min(server.addresses.size(), protocol::HostAddress::max_addresses));
    if (term_ && term_->link) term_->link->close(close_reason(protocol::DisconnectCode::left));
    term_.emplace(
        Term{.successor = {.term = entropy_.number(), .player = session.id(), .server = std::move(server)},
             .session = session.connection().id(),
             .began = parts_.context.now});
}

void Succession::review(Term& term) {
    using protocol::DisconnectCode;
    const Time now = parts_.context.now;
    if (term.link && was_closed_as(term.link->connection(), DisconnectCode::left)) {
        candidates_.note_failure(now, term.session);
        lapse(term);
        term_.reset();
        return;
    }
    if (term.has_lapsed()) return;
    if (term.in_force() && term.link && term.link->usable()) term.successor.stage = Stage::ready;
    note_paths(term);
    if (term.in_force() && !may_have_lost_match(term) && (has_failed(term) || should_replace(term))) {
        if (has_failed(term)) candidates_.note_failure(now, term.session);
        term.successor.stage = Stage::revoked;
        tell_guests();
        quorum_.note_revocation_sent(parts_.sessions);
    }
    if (term.in_force()) return;
    if (!term.link || (!quorum_.successor_may_win_later(term.link->sent().voters) &&
                       !quorum_.successor_may_win_later(term.link->arrived().voters)))
        lapse(term);
}

bool Succession::has_failed(const Term& term) const {
    const Time now = parts_.context.now;
    if (term.too_large || now - term.lacks_map_since.value_or(now) > successor_timeout) return true;
    if (!term.link || !term.link->usable()) return now - term.began > successor_timeout;
    // Scores wait for it, so one that answers but takes no checkpoints has failed too.
    return !hears(term) || (!term.lacks_map_since && now - term.link->usable_since() > checkpoint_timeout);
}

bool Succession::should_replace(const Term& term) const {
    const Time now = parts_.context.now;
    if (!parts_.sessions.contains(term.session) ||
        !Candidates::offers_to_host(parts_.sessions.at(term.session)) ||
        parts_.match.roster().players().size() > protocol::max_migrating_players)
        return true;
    return now - term.began > 2 * path_timeout &&
           candidates_.has_better(now, parts_.sessions.at(term.session));
}

void Succession::note_paths(Term& term) {
    int guests = 0;
    int reached = 0;
    int given_up = 0;
    for (const Session* session : parts_.sessions.all()) {
        const net::ConnectionId id = session->connection().id();
        if (!session->can_migrate() || session->player().role == protocol::PlayerRole::host ||
            id == term.session)
            continue;
        if (term.link && std::ranges::count(term.link->reached(), session->id()) > 0) term.reached.insert(id);
        ++guests;
        reached += term.reached.contains(id) ? 1 : 0;
        given_up += votes(term, *session) ? 0 : 1;
    }
    if (parts_.context.now - term.began > path_timeout) candidates_.note_unreached(term.session, given_up);
    const std::pair reach{reached, guests};
    if (reach == term.logged_reach || reached + given_up < guests || !ready_successor() ||
        !parts_.sessions.contains(term.session))
        return;
    term.logged_reach = reach;
    parts_.context.log.info("{} is ready to take over, and {} of {} other guests can follow",
                            parts_.sessions.at(term.session).player().name, reached, guests);
}

// A guest who cannot reach the successor could never be part of its majority, and so is not counted at all.
bool Succession::votes(const Term& term, const Session& session) const {
    const net::ConnectionId id = session.connection().id();
    if (!session.can_migrate() || session.player().role == protocol::PlayerRole::host || id == term.session)
        return false;
    return term.reached.contains(id) ||
           parts_.context.now - std::max(term.began, session.joined_at()) <= path_timeout;
}

// A successor that hears the host does not take over, whatever the guests say.
bool Succession::hears(const Term& term) const {
    return term.link && !term.link->connection().closed_by_peer() &&
           term.link->connection().last_echoed() > parts_.context.now - lease;
}

bool Succession::may_have_lost_match(const Term& term) const {
    if (term.has_lapsed() || !term.link || hears(term)) return false;
    return quorum_.successor_may_win(term.link->sent().voters) ||
           quorum_.successor_may_win(term.link->arrived().voters);
}

void Succession::lapse(Term& term) {
    term.successor.stage = Stage::lapsed;
    parts_.scores.limit_to(std::nullopt);
}

void Succession::send_checkpoints(Term& term, SuccessorLink& link) {
    const Time now = parts_.context.now;
    if (leaving_since_ && !handed_over_) {
        handed_over_ = true;
        begin_checkpoint(term, link, true);
    } else if (!leaving_since_ && term.in_force() && link.wants_checkpoint(parts_.match)) {
        begin_checkpoint(term, link, false);
    }
    link.send(parts_.match.roster().players().size());
    const std::optional<SuccessorLink::Summary>& usable = link.usable();
    if (usable && !term.has_lapsed()) parts_.scores.limit_to(usable->scores);
    const bool lacks_map = usable && usable->map != parts_.match.state().map;
    term.lacks_map_since = lacks_map ? std::optional{term.lacks_map_since.value_or(now)} : std::nullopt;
}

void Succession::begin_checkpoint(Term& term, SuccessorLink& link, bool hands_over) {
    if (parts_.match.roster().players().size() > protocol::max_migrating_players) return;
    Checkpoint checkpoint = capture_(hands_over);
    SuccessorLink::Summary summary{.scores = Scores::of(parts_.match), .map = checkpoint.match.map};
    for (Seat& seat : checkpoint.seats) {
        const Session& session = *parts_.sessions.find(seat.player);
        seat.votes = votes(term, session);
        if (seat.votes) summary.voters.push_back(session.connection().id());
    }
    // Whatever the successor gets from now on has at least these scores.
    if (link.sent().map == content::MapHash{}) parts_.scores.limit_to(summary.scores);
    std::vector<net::ConnectionId> remembered = link.arrived().voters;
    remembered.insert(remembered.end(), link.sent().voters.begin(), link.sent().voters.end());
    quorum_.forget_all_but(remembered);
    term.too_large = !link.begin(checkpoint, std::move(summary));
}

protocol::Pause::Cause Succession::reason_to_pause() const {
    using enum protocol::Pause::Cause;
    // A map that the successor has already is confirmed within this time, in which nobody is playing yet.
    constexpr Duration map_grace = 700ms;
    if (!term_) return none;
    if (may_have_lost_match(*term_)) return lost_contact;
    const Time now = parts_.context.now;
    const bool waits_for_map = term_->in_force() && parts_.match.phase() != protocol::Phase::room &&
                               now - term_->lacks_map_since.value_or(now) >= map_grace;
    return waits_for_map ? map_download : none;
}

Result<> Succession::play_on() {
    if (!term_ || pause_ != protocol::Pause::Cause::lost_contact)
        return fail("the match is not waiting for anybody");
    candidates_.note_failure(parts_.context.now, term_->session);
    lapse(*term_);
    return {};
}

void Succession::tell_guests() {
    std::erase_if(told_, [&](const auto& entry) { return !parts_.sessions.contains(entry.first); });
    for (Session* session : parts_.sessions.all()) {
        protocol::SuccessorInfo info;
        if (term_ && is_named_to(*term_, *session)) info.successor = term_->successor;
        const auto [told, is_new] = told_.try_emplace(session->connection().id(), info);
        if (!is_new && told->second == info) continue;
        told->second = info;
        if (session->can_migrate()) {
            session->send({info});
        } else if (info.successor && info.successor->stage == Stage::ready) {
            session->send_notice(
                fmt::format("If the host drops out, the game moves to {}. Your version cannot follow by "
                            "itself: join there, or update.",
                            info.successor->server.addresses.front().text()));
        }
    }
}

// With only two players, the guest may choose to take over after its term has lapsed. So a host who has been
// left alone keeps its path, and follows if that has happened.
bool Succession::is_named_to(const Term& term, const Session& session) const {
    if (!term.has_lapsed()) return true;
    return session.player().role == protocol::PlayerRole::host &&
           std::ranges::none_of(parts_.sessions.all(), [&](const Session* other) {
               return other != &session && quorum_.holds(other->connection().id());
           });
}

const protocol::Successor* Succession::ready_successor() const {
    return term_ && term_->successor.stage == Stage::ready ? &term_->successor : nullptr;
}

void Succession::leave() {
    if (ready_successor() && !leaving_since_) leaving_since_ = parts_.context.now;
}

// If the last checkpoint does not arrive, the successor takes over from the one before.
bool Succession::has_left() const {
    constexpr Duration timeout = 2s;
    if (!leaving_since_ || !term_ || !term_->link) return true;
    return (handed_over_ && term_->link->all_arrived()) || term_->link->connection().closed_by_peer() ||
           parts_.context.now - *leaving_since_ > timeout;
}

std::optional<protocol::HostAddress> Succession::finish() {
    using protocol::DisconnectCode;
    parts_.scores.limit_to(std::nullopt);
    if (!term_ || !term_->link) return std::nullopt;
    term_->link->close(close_reason(leaving_since_ ? DisconnectCode::moved : DisconnectCode::left));
    return leaving_since_ ? std::optional{term_->successor.server} : std::nullopt;
}

}  // namespace shrapnel::server
