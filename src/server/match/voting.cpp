#include "server/match/voting.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

using protocol::Vote;

namespace {

// As many of the names as fit in a line of chat, and the number of the others.
std::string list_for_chat(std::span<const std::string> names) {
    constexpr std::size_t max_bytes = protocol::max_chat_characters - 50;
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < names.size(); ++count) {
        bytes += names[count].size() + 2;
        if (bytes > max_bytes) break;
    }
    const std::string listed = join(names.first(count), ", ");
    return count == names.size() ? listed : fmt::format("{} and {} more", listed, names.size() - count);
}

}  // namespace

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
        const auto mode = game::find_mode(subject);
        if (!mode) return fail("The modes are {}.", game::list_mode_names("and"));
        return Proposal{
            .kind = vote.kind, .text = "play " + lower_ascii(row_of(*mode).title), .subject = subject};
    }
    if (vote.kind == Vote::Kind::map) {
        const auto map = std::ranges::find(maps_, subject, lower_ascii);
        if (map == maps_.end()) return fail("This server's maps are {}.", list_for_chat(maps_));
        return Proposal{.kind = vote.kind, .text = "change the map to " + *map, .subject = *map};
    }
    return parts_.moderation.find_guest(vote.subject).map([&](const Session* guest) {
        return Proposal{.kind = vote.kind,
                        .text = "kick " + name_and_id(guest->player()),
                        .subject = guest->player().name,
                        .player = guest->key()};
    });
}

bool Voting::caller_may_call() const {
    return parts_.sessions.keys().contains(count_.caller()) &&
           !parts_.mutes.contains(parts_.context.now, count_.caller());
}

// A kick vote goes on if its target leaves, so that leaving and coming back does not escape it.
const char* Voting::reason_to_cancel(const Proposal& proposal) const {
    if (!*parts_.context.settings.votes) return "votes were switched off";
    if (!caller_may_call()) return "its caller left or was muted";
    if (proposal.kind == Vote::Kind::map && std::ranges::count(maps_, proposal.subject) == 0)
        return "that map is gone";
    // This also keeps the vote's short ban from replacing an admin's.
    if (proposal.kind == Vote::Kind::kick &&
        parts_.moderation.bans().find(proposal.player, parts_.context.calendar()))
        return "that player is banned already";
    return nullptr;
}

void Voting::update() {
    if (const auto& proposal = count_.proposal()) {
        if (const char* reason = reason_to_cancel(*proposal)) {
            parts_.chat.announce(fmt::format("The vote to {} was cancelled: {}", proposal->text, reason));
            count_.cancel(parts_.context.now, !caller_may_call());
        }
    }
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
    } else {
        parts_.moderation.ban({.target = proposal.player,
                               .name = proposal.subject,
                               .reason = "The players voted you out.",
                               .ends = context.calendar() + ban_length});
    }
}

}  // namespace shrapnel::server
