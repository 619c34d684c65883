#include "server/admin/ballot.hpp"

namespace shrapnel::server {

Result<> Ballot::call(Time now, const net::Key& caller, Motion motion, const std::vector<net::Key>& voters) {
    std::erase_if(resting_, [&](const auto& entry) { return entry.second <= now; });
    if (motion_) return fail("A vote is under way.");
    if (resting_.contains(caller))
        return fail("Wait {} seconds after a vote of yours has failed, or has kicked somebody.",
                    rest.count());
    motion_ = std::move(motion);
    caller_ = caller;
    ends_ = now + length;
    voters_.clear();
    for (const net::Key& voter : voters) voters_[voter] = false;
    yes_ = no_ = 0;
    cast(caller, true);
    return {};
}

void Ballot::cast(const net::Key& voter, bool yes) {
    const auto entry = voters_.find(voter);
    if (motion_ && entry != voters_.end() && !std::exchange(entry->second, true)) ++(yes ? yes_ : no_);
}

std::optional<Ballot::Outcome> Ballot::close(Time now) {
    const bool passed = yes_ >= needed();
    if (!motion_ || (!passed && now < ends_ && std::ssize(voters_) - no_ >= needed())) return std::nullopt;
    if (!passed || motion_->kind == protocol::Vote::Kind::kick) resting_[caller_] = now + rest;
    Outcome outcome{*motion_, passed};
    motion_.reset();
    return outcome;
}

protocol::VoteInfo Ballot::info(Time now) const {
    if (!motion_) return {};
    return {motion_->text, yes_, no_, needed(),
            static_cast<std::int32_t>(std::chrono::ceil<std::chrono::seconds>(ends_ - now).count())};
}

}  // namespace shrapnel::server
