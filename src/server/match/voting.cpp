#include "server/match/voting.hpp"

#include "engine/text.hpp"
#include "server/social/event_log.hpp"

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
    std::multiset<net::Key> voters{caller.key()};
    // The target counts even if they are idle, so that nobody votes another out alone.
    if (proposal->kind == Vote::Kind::kick) voters.insert(proposal->player);
    for (const Session* session : parts_.sessions.all()) {
        if (!session->activity.idle) voters.insert(session->key());
    }
    return count_.call(now, caller.key(), *proposal, voters).map([&] {
        const std::string line = fmt::format("{} calls a vote to {}", caller.player().name, proposal->text);
        log_vote_start(parts_.context.log, line, caller, proposal->text);
        parts_.chat.send_to_everyone(line);
    });
}

Result<Proposal> Voting::proposal_for(const Vote& vote) const {
    if (vote.kind == Vote::Kind::kick) return proposal_to_kick(vote.subject);
    const std::string subject = lower_ascii(trim(vote.subject));
    if (!list_.empty()) return proposal_from_list(vote.kind, subject);
    if (vote.kind == Vote::Kind::mode) {
        const auto mode = game::find_mode(subject);
        if (!mode) return fail("The modes are {}.", game::list_mode_names("and"));
        return Proposal{
            .kind = vote.kind, .text = "play " + lower_ascii(row_of(*mode).title), .subject = subject};
    }
    const auto map = std::ranges::find(maps_, subject, lower_ascii);
    if (map == maps_.end()) return fail("This server's maps are {}.", list_for_chat(maps_));
    return Proposal{.kind = vote.kind, .text = "change the map to " + *map, .subject = *map};
}

// A map's name alone, or a mode, means the first entry that has it.
Result<Proposal> Voting::proposal_from_list(Vote::Kind kind, const std::string& subject) const {
    const auto label_of = [](const MapListEntry& entry) { return lower_ascii(entry.label()); };
    const auto has_subject = [&](const MapListEntry& entry) {
        if (kind == Vote::Kind::mode) return entry.mode && row_of(*entry.mode).name == subject;
        return lower_ascii(entry.name()) == subject;
    };
    auto entry = std::ranges::find(list_, subject, label_of);
    if (entry == list_.end()) entry = std::ranges::find_if(list_, has_subject);
    if (entry == list_.end())
        return fail("You can vote for {}.", list_for_chat(labels_of(*parts_.context.settings.vote_list)));
    return Proposal{
        .kind = Vote::Kind::map, .text = "change the map to " + entry->label(), .subject = entry->label()};
}

Result<Proposal> Voting::proposal_to_kick(const std::string& player) const {
    if (!*parts_.context.settings.vote_kick) return fail("This server takes no votes to kick.");
    const auto guest = parts_.moderation.find_guest(player);
    if (!guest) return fail(guest);
    const Session& target = **guest;
    if (parts_.moderation.roles().moderates(target.key()))
        return fail("Moderators and admins cannot be voted out.");
    return Proposal{.kind = Vote::Kind::kick,
                    .text = "kick " + name_and_id(target.player()),
                    .subject = target.player().name,
                    .player = target.key()};
}

const MapListEntry* Voting::listed(const std::string& label) const {
    const auto entry = std::ranges::find(list_, label, &MapListEntry::label);
    return entry == list_.end() ? nullptr : &*entry;
}

bool Voting::caller_may_call() const {
    return parts_.sessions.keys().contains(count_.caller()) &&
           !parts_.mutes.contains(parts_.context.now, count_.caller());
}

// A kick vote goes on if its target leaves, so that leaving and coming back does not escape it.
const char* Voting::reason_to_cancel(const Proposal& proposal) const {
    if (!*parts_.context.settings.votes) return "votes were switched off";
    if (!caller_may_call()) return "its caller left or was muted";
    const bool on_offer =
        list_.empty() ? std::ranges::count(maps_, proposal.subject) > 0 : listed(proposal.subject) != nullptr;
    if (proposal.kind == Vote::Kind::map && !on_offer) return "that map is gone";
    // This also keeps the vote's short ban from replacing an admin's.
    if (proposal.kind == Vote::Kind::kick &&
        parts_.moderation.bans().find(proposal.player, parts_.context.calendar()))
        return "that player is banned already";
    return nullptr;
}

void Voting::update() {
    if (const auto& proposal = count_.proposal()) {
        if (const char* reason = reason_to_cancel(*proposal)) {
            announce_end(*proposal, "cancelled", fmt::format("was cancelled: {}", reason));
            count_.cancel(parts_.context.now, !caller_may_call());
        }
    }
    if (const auto outcome = count_.take_outcome(parts_.context.now)) {
        const std::string_view result = outcome->passed ? "passed" : "failed";
        announce_end(outcome->proposal, result, result);
        if (outcome->passed) carry_out(outcome->proposal);
    }
    protocol::VoteInfo info = count_.info(parts_.context.now);
    if (info == info_sent_) return;
    info_sent_ = std::move(info);
    parts_.broadcaster.send({info_sent_});
}

Result<Proposal> Voting::veto() {
    const std::optional<Proposal> proposal = count_.proposal();
    if (!proposal) return fail("no vote is under way");
    announce_end(*proposal, "vetoed", "was vetoed");
    count_.cancel(parts_.context.now, true);
    return *proposal;
}

void Voting::announce_end(const Proposal& proposal, std::string_view result, std::string_view wording) {
    const std::string line = fmt::format("The vote to {} {}", proposal.text, wording);
    log_vote_end(parts_.context.log, line, proposal.text, result);
    parts_.chat.send_to_everyone(line);
}

void Voting::carry_out(const Proposal& proposal) {
    constexpr std::chrono::minutes ban_length = 5min;
    Context& context = parts_.context;
    if (proposal.kind == Vote::Kind::map) {
        const MapListEntry* entry = listed(proposal.subject);
        context.events.emplace_back(entry ? VotePassed{.map = entry->name(), .mode = entry->mode}
                                          : VotePassed{.map = proposal.subject});
    } else if (proposal.kind == Vote::Kind::mode) {
        context.events.emplace_back(VotePassed{.mode = game::find_mode(proposal.subject)});
    } else {
        parts_.moderation.record({.issuer = {.name = "vote"},
                                  .command = "kick",
                                  .name = proposal.subject,
                                  .key = proposal.player,
                                  .ends = context.calendar() + ban_length});
        parts_.moderation.ban({.target = proposal.player,
                               .name = proposal.subject,
                               .reason = "The players voted you out.",
                               .ends = context.calendar() + ban_length});
    }
}

}  // namespace shrapnel::server
