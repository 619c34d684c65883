#include "server/social/results_replicator.hpp"

#include "server/match/awards.hpp"

namespace shrapnel::server {

void ResultsReplicator::update() {
    if (match_.phase() != protocol::Phase::results) {
        summary_.reset();
        return;
    }
    if (!summary_ || summary_->match != match_.id()) {
        summary_ = summarise();
        ++summaries_;
        ballot_sent_ = {};
    }
    const Summary& summary = *summary_;
    const Ballot& ballot = match_.state().ballot;
    const bool ballot_changed = ballot != ballot_sent_ && ballot_updates_.allow(context_.now);
    if (ballot_changed) ballot_sent_ = ballot;
    for (Session* session : sessions_.all()) {
        if (!session->knows_protocol_3()) continue;
        const bool is_new = session->summary_sent != summaries_;
        session->summary_sent = summaries_;
        if (is_new) send_summary(*session, summary);
        if (ballot_changed || (is_new && !ballot_sent_.maps.empty())) send_ballot(*session);
    }
}

ResultsReplicator::Summary ResultsReplicator::summarise() const {
    std::vector<Contender> ranked;
    for (const auto& [id, player] : match_.roster().players()) {
        if (player.team)
            ranked.push_back({.id = id, .score = match_.score_of(id), .stats = match_.stats_of(id)});
    }
    std::ranges::stable_sort(ranked, game::ranks_above, &Contender::score);
    Summary summary{.match = match_.id(),
                    .awards = choose_awards(ranked, match_.state().mode),
                    .tally = match_.state().tally.message()};
    std::array<std::size_t, game::team_names.size()> listed{};
    for (const Contender& each : ranked) {
        const game::Team team = match_.roster().at(each.id).team.value_or(game::Team::none);
        if (++listed[index_of(team)] <= RosterTable::leaders_per_team)
            summary.leaders.push_back({.id = each.id, .stats = each.stats});
    }
    return summary;
}

void ResultsReplicator::send_summary(Session& session, const Summary& summary) {
    for (const protocol::PlayerStats& leader : summary.leaders) session.send({leader});
    if (std::ranges::count(summary.leaders, session.id(), &protocol::PlayerStats::id) == 0)
        session.send({protocol::PlayerStats{.id = session.id(), .stats = match_.stats_of(session.id())}});
    for (const protocol::Award& award : summary.awards.awards)
        roster_replicator_.send_name(session, award.player);
    session.send({summary.awards});
    session.send({summary.tally});
}

void ResultsReplicator::send_ballot(Session& session) const {
    protocol::MapBallot message{.mode = ballot_sent_.mode};
    for (std::size_t choice = 0; choice < ballot_sent_.maps.size(); ++choice)
        message.choices.push_back(
            {.map = ballot_sent_.maps[choice], .votes = ballot_sent_.votes_for(choice)});
    if (const auto own = ballot_sent_.picks.find(session.id()); own != ballot_sent_.picks.end())
        message.own_pick = own->second;
    session.send({std::move(message)});
}

}  // namespace shrapnel::server
