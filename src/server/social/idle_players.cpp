#include "server/social/idle_players.hpp"

namespace shrapnel::server {
namespace {

void note_return(Session& session, const Settings& settings) {
    if (session.activity.watches_for_idling && !*settings.lock_teams) session.player().wants_to_watch = false;
    session.activity = {.last_controls = session.activity.last_controls};
}

}  // namespace

// Whoever can be kicked for being idle is idle, even if sv_idle_time is longer.
Duration IdlePlayers::idle_after() const {
    const auto limit = [](int seconds) { return seconds > 0 ? Duration{seconds * 1s} : Duration::max(); };
    return std::min(limit(*parts_.context.settings.idle_time), limit(*parts_.context.settings.idle_kick));
}

void IdlePlayers::update() {
    constexpr int frames_per_look = 5;
    if (parts_.context.counters.frames % frames_per_look != 0) return;
    const bool in_play = parts_.match.phase() == protocol::Phase::playing && !parts_.match.counts_down();
    for (Session* session : parts_.sessions.all()) {
        const protocol::PlayerInfo& player = session->player();
        const bool waits = player.downloading || (!player.team && !player.wants_to_watch);
        if (session->activity.has_acted || player.role == protocol::PlayerRole::host) {
            note_return(*session, parts_.context.settings);
        } else if (in_play && !waits) {
            count_inactivity(*session, frames_per_look * frame_duration);
        }
    }
    make_room();
}

void IdlePlayers::count_inactivity(Session& session, Duration passed) const {
    constexpr std::chrono::seconds warning_time = 10s;
    Activity& activity = session.activity;
    activity.inactive_for += passed;
    activity.idle = activity.inactive_for >= idle_after();
    if (session.player().wants_to_watch || *parts_.context.settings.lock_teams) return;
    if (activity.inactive_for + warning_time == idle_after())
        session.send_notice(
            fmt::format("Move within {} seconds, or you go to the spectators.", warning_time.count()));
    if (!activity.idle) return;
    session.player().wants_to_watch = true;
    activity.watches_for_idling = true;
    session.send_notice("You were idle, so you are watching. Move to play again.");
}

void IdlePlayers::make_room() {
    const Settings& settings = parts_.context.settings;
    if (*settings.idle_kick == 0 || std::cmp_less(parts_.sessions.size(), public_places(settings))) return;
    Session* longest = nullptr;
    for (Session* session : parts_.sessions.all()) {
        const Duration away = session->activity.inactive_for;
        if (away < *settings.idle_kick * 1s || parts_.roles.moderates(session->key())) continue;
        if (!longest || away > longest->activity.inactive_for) longest = session;
    }
    if (!longest) return;
    const std::string reason = "you were idle, and the server is full.";
    parts_.moderation.record({.issuer = {.name = "server"},
                              .command = "kick",
                              .name = longest->player().name,
                              .key = longest->key(),
                              .detail = "idle"});
    parts_.moderation.kick(*longest, reason);
}

}  // namespace shrapnel::server
