#include "server/match/voting.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

using protocol::Vote;

void Voting::receive(Session& session, const Vote& vote) {
    if (vote.kind == Vote::Kind::yes || vote.kind == Vote::Kind::no) {
        count_.cast(session.key(), vote.kind == Vote::Kind::yes);
    } else if (const auto called = call(session, vote); !called) {
        session.send_notice(called.error());
    }
}

Result<> Voting::call(const Session& caller, const Vote& vote) {
    const Time now = parts_.context.now;
    if (!*parts_.context.settings.votes) return fail("This server takes no votes.");
    if (parts_.mutes.contains(now, caller.key())) return fail("You are muted.");
    const auto proposal = proposal_for(vote);
    if (!proposal) return fail(proposal);
    auto called = count_.call(now, caller.key(), *proposal, parts_.sessions.keys());
    if (called)
        parts_.chat.announce(fmt::format("{} calls a vote to {}", caller.player().name, proposal->text));
    return called;
}

Result<Proposal> Voting::proposal_for(const Vote& vote) const {
    const std::string subject = lower_ascii(trim(vote.subject));
    if (vote.kind == Vote::Kind::mode) {
        if (!game::find_mode(subject)) return fail("The modes are {}.", game::list_mode_names("and"));
        return Proposal{.kind = vote.kind, .text = "play " + subject, .subject = subject};
    }
    if (vote.kind == Vote::Kind::map) {
        const auto map = std::ranges::find(maps_, subject, lower_ascii);
        if (map == maps_.end()) return fail("This server's maps are {}.", join(maps_, ", "));
        return Proposal{.kind = vote.kind, .text = "change the map to " + *map, .subject = *map};
    }
    return parts_.moderation.find_guest(vote.subject).map([&](const Session* guest) {
        return Proposal{.kind = vote.kind, .text = "kick " + guest->player().name, .player = guest->key()};
    });
}

void Voting::update() {
    if (const auto outcome = count_.take_outcome(parts_.context.now)) {
        parts_.chat.announce(
            fmt::format("The vote to {} {}", outcome->proposal.text, outcome->passed ? "passed" : "failed"));
        if (outcome->passed) carry_out(outcome->proposal);
    }
    protocol::VoteInfo info = count_.info(parts_.context.now);
    if (info == info_sent_) return;
    info_sent_ = std::move(info);
    parts_.broadcaster.send({info_sent_});
}

void Voting::carry_out(const Proposal& proposal) {
    constexpr std::chrono::minutes ban_length = 5min;
    Context& context = parts_.context;
    if (proposal.kind == Vote::Kind::map) {
        context.events.emplace_back(VotePassed{.map = proposal.subject});
    } else if (proposal.kind == Vote::Kind::mode) {
        context.events.emplace_back(VotePassed{.mode = game::find_mode(proposal.subject)});
    } else if (!parts_.moderation.bans().find(proposal.player, {}, context.calendar())) {
        // A ban that an admin has made in the meantime is not replaced by this shorter one.
        parts_.moderation.ban({.target = proposal.player,
                               .reason = "The players voted you out.",
                               .ends = context.calendar() + ban_length});
    }
}

}  // namespace shrapnel::server
