#include "server/match/restarting.hpp"

#include "server/connections/disconnect.hpp"

namespace shrapnel::server {

void Restarting::schedule(When when, const std::string& reason) {
    when_ = when;
    ending_ = reason.empty() ? "" : ": " + reason;
    if (!reason.ends_with('.') && !reason.ends_with('!')) ending_ += '.';
    if (when == When::round && !is_due(when))
        parts_.chat.announce("The server restarts after this round" + ending_);
}

Result<> Restarting::cancel() {
    if (!when_) return fail("no restart is waiting");
    if (when_ == When::round) parts_.chat.announce("The restart is cancelled.");
    when_.reset();
    return {};
}

bool Restarting::is_due(When when) const {
    return when == When::now || parts_.sessions.empty() ||
           (when == When::round && parts_.match.next_round_due());
}

void Restarting::update() {
    if (has_begun_ || !when_ || !is_due(*when_)) return;
    when_.reset();
    has_begun_ = true;
    const std::string text = clean_close_text("The server is restarting" + ending_);
    parts_.context.log.info("{}", text);
    parts_.migration.shut_down(close_reason(protocol::DisconnectCode::restarting, text));
    parts_.context.events.emplace_back(RestartDue{});
}

}  // namespace shrapnel::server
