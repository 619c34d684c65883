#include "server/match/vote_count.hpp"

#include "engine/text.hpp"

namespace shrapnel::server {

Result<> VoteCount::call(Time now, const net::Key& caller, Proposal proposal,
                         const std::multiset<net::Key>& voters) {
    std::erase_if(cooldown_ends_, [&](const auto& entry) { return entry.second <= now; });
    if (proposal_) return fail("A vote is under way.");
    if (cooldown_ends_.contains(caller))
        return fail("Wait {} seconds after a vote of yours has failed, or has kicked somebody.",
                    cooldown.count());
    proposal_ = std::move(proposal);
    caller_ = caller;
    ends_ = now + length;
    yet_to_vote_ = std::set<net::Key>(voters.begin(), voters.end());
    voters_ = static_cast<std::int32_t>(yet_to_vote_.size());
    yes_ = 0;
    no_ = 0;
    cast(caller, true);
    return {};
}

void VoteCount::cast(const net::Key& voter, bool yes) {
    if (!proposal_ || yet_to_vote_.erase(voter) == 0) return;
    if (yes) {
        ++yes_;
    } else {
        ++no_;
    }
}

std::optional<VoteCount::Outcome> VoteCount::take_outcome(Time now) {
    if (!proposal_) return std::nullopt;
    const bool passed = yes_ >= needed();
    const bool failed = now >= ends_ || voters_ - no_ < needed();
    if (!passed && !failed) return std::nullopt;
    if (!passed || proposal_->kind == protocol::Vote::Kind::kick) cooldown_ends_[caller_] = now + cooldown;
    Outcome outcome{.proposal = *proposal_, .passed = passed};
    proposal_.reset();
    return outcome;
}

void VoteCount::cancel(Time now, bool penalize) {
    if (penalize) cooldown_ends_[caller_] = now + cooldown;
    proposal_.reset();
}

void VoteCount::adopt(Time now, Duration clock_ahead) {
    move_to_clock(ends_, clock_ahead);
    ends_ = std::min<Time>(ends_, now + length);
    for (auto& [key, end] : cooldown_ends_) move_to_clock(end, clock_ahead);
    if (!proposal_) return;
    for (std::string* text : {&proposal_->text, &proposal_->subject})
        *text = clean_line(*text, protocol::max_chat_characters, protocol::max_chat_bytes);
    const bool adds_up = yes_ + no_ + std::ssize(yet_to_vote_) == voters_;
    if (!adds_up || proposal_->kind < protocol::Vote::Kind::map) proposal_.reset();
}

protocol::VoteInfo VoteCount::info(Time now) const {
    if (!proposal_) return {};
    const auto seconds_left = std::chrono::ceil<std::chrono::seconds>(ends_ - now).count();
    return {.text = proposal_->text,
            .yes = yes_,
            .no = no_,
            .needed = needed(),
            .seconds_left = static_cast<std::int32_t>(seconds_left)};
}

}  // namespace shrapnel::server
