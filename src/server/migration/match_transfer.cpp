#include "server/migration/match_transfer.hpp"

#include "game/countdown.hpp"
#include "server/connections/disconnect.hpp"
#include "server/match/rotation.hpp"

namespace shrapnel::server {
namespace {

void clean_texts(Ban& ban) {
    ban.name = clean_close_text(ban.name);
    ban.reason = clean_close_text(ban.reason);
}

// Those of the rotation's entry before `position`, if that is what the match is played on and they are valid.
Overrides overrides_of(const Match& match, const Settings& settings, std::size_t position) {
    const std::vector<MapChoice> entries = rotation_of(settings);
    if (entries.empty()) return {};
    const MapChoice& entry = entries[(position + entries.size() - 1) % entries.size()];
    MatchConfig config = match.config();
    config.overrides = entry.overrides;
    const bool is_played = entry.map_or_usual() == map_name_of(config) && entry.mode == config.mode;
    return is_played && config.check() ? entry.overrides : Overrides{};
}

template <typename T>
void keep_last(std::vector<T>& values, std::size_t count) {
    values.erase(values.begin(), values.end() - static_cast<std::ptrdiff_t>(std::min(values.size(), count)));
}

}  // namespace

Checkpoint MatchTransfer::capture(bool hands_over) const {
    const Context& context = parts_.context;
    Checkpoint checkpoint{.hands_over = hands_over,
                          .written = context.now,
                          .date = context.calendar(),
                          .variables = values_to_inherit(context.own_settings),
                          .bans = parts_.bans.in_force(context.calendar()),
                          .mutes = parts_.mutes,
                          .vote = parts_.voting.count(),
                          .rotation_position = parts_.rounds.rotation_position(),
                          .former_hosts = former_hosts_,
                          .match = parts_.match.state()};
    keep_last(checkpoint.bans, Checkpoint::max_bans);
    std::ranges::for_each(checkpoint.bans, clean_texts);
    for (Session* session : parts_.sessions.all()) {
        const net::Address& peer = session->connection().peer();
        checkpoint.seats.push_back({.player = session->id(),
                                    .key = session->key(),
                                    .address = peer.via == net::Via::udp ? std::optional{peer} : std::nullopt,
                                    .rate = session->link().rate()});
    }
    if (hands_over) {
        context.log.info("handing over the match at tick {}, with the hash {}",
                         checkpoint.match.world.tick.count, state_hash(checkpoint.match));
    } else {
        remove_attacks(checkpoint.match.world);
        checkpoint.match.world.lag_compensation.clear();
    }
    return checkpoint;
}

void MatchTransfer::restore(Inheritance inheritance, HolePuncher& puncher) {
    Context& context = parts_.context;
    Checkpoint& checkpoint = inheritance.checkpoint;
    Match& match = parts_.match;
    const Duration clock_ahead = context.now - checkpoint.written;
    match.restore(std::move(checkpoint.match), inheritance.level);
    context.log.info("taking over the match at tick {}, with the hash {}", match.world().tick.count,
                     state_hash(match.state()));
    match.roster().change_clock(clock_ahead);
    match.saved_players().change_clock(clock_ahead);
    match.begin_countdown(countdown);
    restore_rules(checkpoint);

    TookOver took_over{.variables = {},
                       .playing = match.config(),
                       .phase = match.phase(),
                       .rotation_position = checkpoint.rotation_position};
    for (const Variable* variable : inherited_variables(context.own_settings))
        took_over.variables.emplace_back(variable->about().name, variable->text());
    context.events.emplace_back(std::move(took_over));
    parts_.rounds.resume(checkpoint.rotation_position);
    restore_people(inheritance, puncher);
}

// The bans hold for this match. They are not written to this machine's database.
void MatchTransfer::restore_rules(Checkpoint& checkpoint) {
    Context& context = parts_.context;
    const Duration clock_ahead = context.now - checkpoint.written;
    inherit(context.own_settings, checkpoint.variables);
    parts_.match.set_overrides(
        overrides_of(parts_.match, context.own_settings, checkpoint.rotation_position));
    context.use_overrides(parts_.match.overrides());
    parts_.match.set_balancing(balancing_of(context.settings));
    parts_.voting.configure();
    parts_.admission.configure();
    for (Ban& ban : checkpoint.bans) {
        clean_texts(ban);
        if (ban.ends) *ban.ends += context.calendar() - checkpoint.date;
        if (!parts_.bans.find(ban.target, context.calendar())) parts_.bans.add(ban);
    }
    parts_.mutes = std::move(checkpoint.mutes);
    parts_.mutes.change_clock(clock_ahead);
    checkpoint.vote.adopt(context.now, clock_ahead + countdown);
    parts_.voting.resume(std::move(checkpoint.vote));
    former_hosts_ = std::move(checkpoint.former_hosts);
}

void MatchTransfer::restore_people(Inheritance& inheritance, HolePuncher& puncher) {
    // The NAT is kept open for those who are missing, the old host above all.
    constexpr Duration expected_for = 30min;
    constexpr Duration path_dead_after = 1500ms;
    Context& context = parts_.context;
    const std::vector<Seat>& seats = inheritance.checkpoint.seats;
    std::optional<game::ActorId> old_host;
    for (const Seat& seat : seats) {
        protocol::PlayerInfo& player = parts_.match.roster().at(seat.player);
        if (player.role != protocol::PlayerRole::host) continue;
        player.role = protocol::PlayerRole::guest;
        old_host = seat.player;
        former_hosts_.push_back(seat.key);
    }
    keep_last(former_hosts_, Checkpoint::max_former_hosts);

    std::string new_host = "Another player";
    for (Path& path : inheritance.paths) {
        if (context.now - path.connection.last_heard() > path_dead_after) continue;
        const Seat* seat = find_seat(seats, path.player, path.connection.peer_key());
        path.connection.send_message(net::encode(protocol::ServerMessage{protocol::NewHost{}}));
        // An old host that is leaving may have been heard a moment ago. If it stays, it joins as anybody
        // does.
        if (!seat || seat->player == old_host) {
            parts_.admission.adopt(std::move(path.connection));
            continue;
        }
        if (path.connection.peer().via == net::Via::memory) {
            parts_.match.roster().at(seat->player).role = protocol::PlayerRole::host;
            new_host = parts_.match.roster().at(seat->player).name;
        }
        parts_.membership.resume(std::move(path.connection), seat->player, seat->rate);
    }

    std::set<net::Key> known{former_hosts_.begin(), former_hosts_.end()};
    for (const Seat& seat : seats) {
        known.insert(seat.key);
        if (parts_.sessions.find(seat.player)) continue;
        parts_.membership.remove_absent(seat.key, seat.player);
        if (seat.player == old_host) puncher.aim_at(inheritance.old_host, expected_for, inheritance.term);
        if (!seat.address) continue;
        for (const net::Address& address : protocol::with_outside_guess(*seat.address, inheritance.old_host))
            puncher.aim_at(address, SavedPlayers::expected_for, inheritance.term);
    }
    parts_.admission.waive_password(std::move(known));
    parts_.chat.announce(new_host + " is now the host");
}

}  // namespace shrapnel::server
