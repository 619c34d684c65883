#include "server/match/pausing.hpp"

namespace shrapnel::server {

using PauseCause = protocol::Pause::Cause;

Result<> Pausing::pause() {
    PauseState& state = parts_.match.pause();
    if (parts_.match.phase() == protocol::Phase::room) return fail("no round is being played");
    if (state.paused) return fail("the game is paused already");
    state = {.paused = true};
    had_people_ = !parts_.sessions.empty();
    parts_.chat.announce("The game is paused");
    return {};
}

Result<> Pausing::unpause() {
    PauseState& state = parts_.match.pause();
    if (!state.paused) return fail("the game is not paused");
    const bool is_awaited = parts_.match.phase() == protocol::Phase::playing && !parts_.sessions.empty();
    const int seconds = is_awaited ? *parts_.context.settings.countdown : 0;
    state = {.resumes_in_frames = seconds * PauseState::frames_per_second};
    parts_.chat.announce(seconds > 0 ? fmt::format("The game goes on in {} s", seconds) : "The game goes on");
    return {};
}

// A host who is not in the world yet needs ticks to get there.
bool Pausing::host_is_alone_in_menu() const {
    if (!host_in_menu_ || parts_.sessions.size() != 1) return false;
    const Session& session = *parts_.sessions.all().front();
    return session.player().role == protocol::PlayerRole::host && parts_.match.in_world(session.id());
}

bool Pausing::stops_ticks() const {
    const PauseState& state = parts_.match.state().pause;
    return parts_.match.world().tick.ends_frame() &&
           (state.paused || state.resumes_in_frames > 0 || host_is_alone_in_menu());
}

void Pausing::pass_frame() {
    // A client of protocol 2, or one that is still loading, works out the tick from the time since the last
    // MatchInfo. That may be wrong by no more than nine minutes.
    constexpr std::int64_t frames_per_refresh = 2min / frame_duration;
    PauseState& state = parts_.match.pause();
    state.resumes_in_frames = std::max(state.resumes_in_frames - 1, 0);
    if (++frames_stopped_ % frames_per_refresh == 0) parts_.broadcaster.send_match_info();
    // A pause ends when the last person leaves, so that it does not greet the next.
    if (had_people_ && parts_.sessions.empty()) state = {};
    had_people_ = !parts_.sessions.empty();
}

protocol::Pause Pausing::countdown() const {
    const MatchState& state = parts_.match.state();
    if (!parts_.match.counts_down()) return {};
    return {.cause = state.countdown_opens_round ? PauseCause::new_round : PauseCause::new_host,
            .ends = state.countdown_end};
}

protocol::Pause Pausing::own_pause() const {
    const PauseState& state = parts_.match.state().pause;
    if (!stops_ticks()) return countdown();
    if (state.paused) return {.cause = PauseCause::command};
    if (state.resumes_in_frames == 0) return {.cause = PauseCause::menu};
    return {.cause = PauseCause::resuming,
            .seconds_left = (state.resumes_in_frames - 1) / PauseState::frames_per_second + 1};
}

void Pausing::send_while_stopped(PauseCause migration) {
    send(migration == PauseCause::none ? own_pause() : protocol::Pause{.cause = migration});
}

void Pausing::send(const protocol::Pause& pause) {
    if (pause == sent_ && sessions_told_ == parts_.sessions.ever_added()) return;
    sent_ = pause;
    sessions_told_ = parts_.sessions.ever_added();
    for (Session* session : parts_.sessions.all()) {
        if (session->pause_sent != pause) send_to(*session, pause);
        session->pause_sent = pause;
    }
}

void Pausing::send_to(Session& session, const protocol::Pause& pause) const {
    if (session.knows_protocol_3()) {
        session.send({pause});
    } else if (pause.cause == PauseCause::new_round) {
        const std::int64_t ticks = pause.ends - parts_.match.world().tick;
        session.send_notice(fmt::format("The round starts in {} s", (ticks - 1) / ticks_per_second + 1));
    } else if (pause.cause == PauseCause::command) {
        session.send_notice("Your version shows a pause as an interrupted connection. Please wait.");
    } else if (pause.cause != PauseCause::none && pause.cause != PauseCause::resuming) {
        session.send_notice("The game is paused for a moment.");
    }
}

}  // namespace shrapnel::server
