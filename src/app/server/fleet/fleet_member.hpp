// The main thread's part of --agones. It shows the server to the AgonesThread, and puts the address that
// Agones gives into sv_public_address.
#pragma once

#include "app/server/fleet/agones_thread.hpp"
#include "app/server/server_host.hpp"

namespace shrapnel::app {

class FleetMember {
public:
    // Fails if AGONES_SDK_HTTP_PORT is malformed. Nothing is sent before the first `update`.
    static Result<std::shared_ptr<FleetMember>> open(Context& context, ServerHost& host,
                                                     const NetSettings& settings);
    FleetMember(Context& context, ServerHost& host, const NetSettings& settings, std::uint16_t sdk_port)
        : context_{context}, host_{host}, settings_{settings}, thread_{sdk_port, context.log} {}

    // The main loop calls this. It needs the server's thread too, so health ends when either thread hangs.
    void update();
    // Tells Agones that the process ends, if the SDK answers promptly.
    void quit() { thread_.quit(500ms); }

private:
    void advertise_address();
    void refresh_invite(const std::string& fingerprint);

    Context& context_;
    ServerHost& host_;
    const NetSettings& settings_;
    RateLimit updates_{1, 250ms};
    std::string advertised_;  // What was last put into sv_public_address. Any other value is the admin's.
    std::string invite_;
    std::pair<std::string, std::string> invite_made_of_;  // The key's fingerprint and the public address.
    AgonesThread thread_;
};

}  // namespace shrapnel::app
