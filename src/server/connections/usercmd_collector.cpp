#include "server/connections/usercmd_collector.hpp"

#include "server/connections/client_prefetch.hpp"
#include "server/match/match.hpp"

namespace shrapnel::server {

void UsercmdCollector::collect(std::size_t ticks) {
    const std::span<Session* const> sessions = sessions_.all();
    collected_.resize(sessions.size());
    const auto work = [&](const Worker& worker, std::size_t task) {
        const std::span<Session* const> batch = part_of(sessions, clients_per_batch, task);
        prefetch_for_usercmds(batch);
        for (std::size_t index = 0; index < batch.size(); ++index)
            collect_from(worker, *batch[index], ticks, collected_[task * clients_per_batch + index]);
    };
    workers_.run(workers_.count_for(sessions.size()), count_parts(sessions.size(), clients_per_batch),
                 std::cref(work));
}

void UsercmdCollector::collect_from(const Worker& worker, Session& session, std::size_t ticks,
                                    Collected& collected) const {
    collected.player.reset();
    if (!session.in_match() || !match_.in_world(session.id())) return;
    collected.player = session.id();
    const std::span<game::Usercmd> usercmds = std::span{collected.usercmds}.first(ticks);
    session.replicator()->take_usercmds(worker, session.connection().stats(), usercmds);
    for (const game::Usercmd& usercmd : usercmds) session.activity.note(usercmd.controls);
}

void UsercmdCollector::apply(std::size_t tick) {
    for (const auto& [player, usercmds] : collected_) {
        if (player) match_.set_usercmd(*player, usercmds[tick]);
    }
}

}  // namespace shrapnel::server
