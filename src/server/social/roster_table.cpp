#include "server/social/roster_table.hpp"

#include "game/modes/mode.hpp"

namespace shrapnel::server {

bool RosterTable::Cursor::forget(game::ActorId id) {
    if (index_of(id) >= sent.size()) return false;
    const bool knew = sent[index_of(id)][info_part] != 0;
    sent[index_of(id)] = {};
    return knew;
}

void RosterTable::revise(Entry& entry, Part part, const protocol::ServerMessage& message) {
    entry.revisions[part] = static_cast<std::uint8_t>(entry.revisions[part] % UINT8_MAX + 1);
    entry.messages[part].clear();
    append(entry.messages[part], net::Packet::of(message).view());
    ++changes_;
}

void RosterTable::update(const protocol::PlayerInfo& player) {
    if (index_of(player.id) >= entries_.size()) entries_.resize(index_of(player.id) + 1);
    Entry& entry = entries_[index_of(player.id)];
    if (entry.present && entry.player == player) return;
    if (!entry.present) {
        // Reserved now, so that a later change of score or ping allocates nothing.
        constexpr std::size_t max_score_bytes = 24;
        for (Bytes& message : entry.messages) message.reserve(max_score_bytes);
        ids_.push_back(player.id);
        entry.present = true;
    }
    entry.player = player;
    revise(entry, info_part, {player});
}

// A client assumes that a new player's score and ping are zero, so those are not sent until they change.
void RosterTable::update(const protocol::PlayerInfo& player, game::Score score, std::int32_t ping) {
    update(player);
    Entry& entry = entries_[index_of(player.id)];
    if (entry.score != score) revise(entry, score_part, {protocol::PlayerScore{player.id, score}});
    if (entry.ping != ping) revise(entry, ping_part, {protocol::PlayerPing{player.id, ping}});
    entry.score = score;
    entry.ping = ping;
}

void RosterTable::remove(game::ActorId id) {
    if (std::erase(ids_, id) > 0) entries_[index_of(id)] = {};
    ++changes_;
}

void RosterTable::rank() {
    if (!crowded() || ranked_as_of_ == changes_) return;
    ranked_as_of_ = changes_;
    std::ranges::sort(ids_, [this](game::ActorId one, game::ActorId other) {
        const game::Score& first = entries_[index_of(one)].score;
        const game::Score& second = entries_[index_of(other)].score;
        return first == second ? one < other : game::ranks_above(first, second);
    });
    std::array<std::int32_t, game::team_names.size()> ranked_in_team{};
    leaders_.clear();
    playing_ = 0;
    for (const game::ActorId id : ids_) {
        Entry& entry = entries_[index_of(id)];
        const std::optional<game::Team> team = entry.player.team;
        entry.place = team ? ++ranked_in_team[index_of(*team)] : 0;
        playing_ += team ? 1 : 0;
        if (team && std::cmp_less_equal(entry.place, leaders_per_team)) leaders_.push_back(id);
    }
}

protocol::PlayerCounts RosterTable::counts_for(game::ActorId id) const {
    if (!crowded() || index_of(id) >= entries_.size()) return {};
    return {.playing = playing_,
            .watching = static_cast<std::int32_t>(ids_.size()) - playing_,
            .own_place = entries_[index_of(id)].place};
}

}  // namespace shrapnel::server
