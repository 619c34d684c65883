#include "server/social/roster_table.hpp"

#include "game/modes/mode.hpp"

namespace shrapnel::server {

bool RosterTable::Cursor::forget(game::ActorId id) {
    const bool knew = known[index_of(id)];
    known.reset(index_of(id));
    named.reset(index_of(id));
    return knew;
}

RosterTable::Revision RosterTable::revise(Bytes& coded, const protocol::ServerMessage& message) {
    coded.clear();
    append(coded, net::Packet::of(message).view());
    return ++revision_;
}

void RosterTable::set_info(const protocol::PlayerInfo& player) {
    const std::size_t index = index_of(player.id);
    if (index >= entries_.size()) {
        entries_.resize(index + 1);
        numbers_.resize(index + 1);
    }
    Entry& entry = entries_[index];
    if (present_[index]) {
        if (entry.player == player) return;
        outdated_.set(index);
    } else {
        // Reserved now, so that a later change of score or ping allocates nothing.
        constexpr std::size_t max_score_bytes = 24;
        entry.score_message.reserve(max_score_bytes);
        entry.ping_message.reserve(max_score_bytes);
        ids_.push_back(player.id);
        present_.set(index);
    }
    entry.player = player;
    revise(entry.info_message, {player});
}

void RosterTable::set_score(game::ActorId id, game::Score score) {
    Numbers& numbers = numbers_[index_of(id)];
    if (std::exchange(numbers.score, score) != score)
        numbers.score_changed =
            revise(entries_[index_of(id)].score_message, {protocol::PlayerScore{id, score}});
}

void RosterTable::set_ping(game::ActorId id, std::int32_t ping) {
    Numbers& numbers = numbers_[index_of(id)];
    if (std::exchange(numbers.ping, ping) != ping)
        numbers.ping_changed = revise(entries_[index_of(id)].ping_message, {protocol::PlayerPing{id, ping}});
}

void RosterTable::remove(game::ActorId id) {
    if (std::erase(ids_, id) == 0) return;
    std::erase(leaders_, id);
    present_.reset(index_of(id));
    numbers_[index_of(id)] = {};
    entries_[index_of(id)] = {};
    ++revision_;
}

void RosterTable::rank() {
    if (!crowded() || ranked_as_of_ == revision_) return;
    ranked_as_of_ = ++revision_;
    std::ranges::sort(ids_, [this](game::ActorId one, game::ActorId other) {
        const game::Score& first = numbers_[index_of(one)].score;
        const game::Score& second = numbers_[index_of(other)].score;
        return first == second ? one < other : game::ranks_above(first, second);
    });
    std::array<std::int32_t, game::team_names.size()> ranked_in_team{};
    leaders_.clear();
    playing_ = 0;
    for (const game::ActorId id : ids_) {
        Entry& entry = entries_[index_of(id)];
        const std::optional<game::Team> team = entry.player.team;
        const std::int32_t place = team ? ++ranked_in_team[index_of(*team)] : 0;
        numbers_[index_of(id)].place = place;
        playing_ += team ? 1 : 0;
        if (team && std::cmp_less_equal(place, leaders_per_team)) {
            leaders_.push_back(id);
            if (entry.leader_since == 0) entry.leader_since = revision_;
        } else {
            entry.leader_since = 0;
        }
    }
    watching_ = static_cast<std::int32_t>(ids_.size()) - playing_;
}

protocol::PlayerCounts RosterTable::counts_for(game::ActorId id) const {
    if (!crowded() || !present_[index_of(id)]) return {};
    return {.playing = playing_, .watching = watching_, .own_place = numbers_[index_of(id)].place};
}

void RosterTable::send_name(game::ActorId id, Cursor& cursor, const Send& send) const {
    if (!is_player(id) || cursor.named[index_of(id)] || !present_[index_of(id)]) return;
    cursor.known.set(index_of(id));
    cursor.named.set(index_of(id));
    send(entries_[index_of(id)].info_message);
}

// Sends the name if the cursor lacks it, and what else has changed after `since`.
void RosterTable::send_player(game::ActorId id, Revision since, Cursor& cursor, const Send& send) const {
    if (!present_[index_of(id)]) return;
    send_name(id, cursor, send);
    const Numbers& numbers = numbers_[index_of(id)];
    const Revision told = std::max(since, cursor.everyone_as_of);
    if (numbers.score_changed > told) send(entries_[index_of(id)].score_message);
    if (numbers.ping_changed > told) send(entries_[index_of(id)].ping_message);
}

void RosterTable::send_own(game::ActorId id, Cursor& cursor, const Send& send) const {
    send_player(id, std::exchange(cursor.own_as_of, revision_), cursor, send);
}

void RosterTable::send_leaders(Cursor& cursor, const Send& send) const {
    const Revision since = std::exchange(cursor.leaders_as_of, revision_);
    for (const game::ActorId id : leaders_)
        send_player(id, entries_[index_of(id)].leader_since <= since ? since : 0, cursor, send);
}

void RosterTable::send_everyone(Cursor& cursor, const Send& send) const {
    if (cursor.everyone_as_of == revision_) return;
    for (const game::ActorId id : ids_) send_player(id, 0, cursor, send);
    cursor.everyone_as_of = revision_;
}

}  // namespace shrapnel::server
