// Stops the ticks for a host or an admin, and tells the clients why nothing moves, whatever the cause.
//
//     playing  --pause-->  paused  --unpause-->  resuming, for sv_countdown seconds  -->  playing
//
// The world is not touched, so even a bullet in flight goes on afterwards as it would have.
#pragma once

#include "server/social/chat.hpp"

namespace shrapnel::server {

class Pausing {
public:
    struct Parts {
        const Context& context;
        const SessionTable& sessions;
        Match& match;
        Broadcaster& broadcaster;
        Chat& chat;
    };

    explicit Pausing(const Parts& parts) : parts_{parts} {}

    Result<> pause();
    Result<> unpause();
    // While the host's player is in the menu and no other person is here, the game is paused.
    void set_host_in_menu(bool in_menu) { host_in_menu_ = in_menu; }

    // A frame that has begun is finished first.
    bool stops_ticks() const;
    // Call at the end of each frame without ticks.
    void pass_frame();
    // Call one of these in each frame, before the datagrams are sent. So a client hears of a pause in place
    // of the first frame that is left out, and of its end with the next that is run, and stops its clock for
    // just as long as the server. `migration` is that part's reason to pause.
    void send_while_playing() { send(countdown()); }
    void send_while_stopped(protocol::Pause::Cause migration);

private:
    bool host_is_alone_in_menu() const;
    protocol::Pause countdown() const;
    protocol::Pause own_pause() const;
    void send(const protocol::Pause& pause);
    void send_to(Session& session, const protocol::Pause& pause) const;

    Parts parts_;
    bool host_in_menu_ = false;
    bool had_people_ = false;
    std::int64_t frames_stopped_ = 0;
    protocol::Pause sent_;
    std::uint64_t sessions_told_ = 0;
};

}  // namespace shrapnel::server
