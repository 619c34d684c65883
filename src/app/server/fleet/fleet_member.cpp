#include "app/server/fleet/fleet_member.hpp"

#include "platform/clock.hpp"
#include "platform/environment.hpp"

namespace shrapnel::app {

Result<std::shared_ptr<FleetMember>> FleetMember::open(Context& context, ServerHost& host,
                                                       const NetSettings& settings) {
    const auto port = server::agones::sdk_port(platform::environment_variable("AGONES_SDK_HTTP_PORT"));
    if (!port) return fail(port);
    auto member = std::make_shared<FleetMember>(context, host, settings, *port);
    // A reload may empty sv_public_address. The listener cannot be removed, and outlives the member.
    context.config.on_reload([weak = std::weak_ptr{member}] {
        if (const auto alive = weak.lock()) alive->advertise_address();
    });
    return member;
}

void FleetMember::update() {
    if (!updates_.allow(platform::now())) return;
    advertise_address();
    server::agones::Observation seen{.fingerprint = host_.status().key,
                                     .limits = {.grace = *settings_.agones_grace * 1s,
                                                .join_timeout = *settings_.agones_join_timeout * 1s}};
    const auto answered = host_.call([&](const server::Server& server, ServerThread&) {
        const server::ServerStatus status = server.status(server::ServerStatus::Detail::summary);
        seen.mode = row_of(status.mode).name;
        seen.map = status.map;
        seen.max_players = status.max_people;
        seen.players.assign(server.sessions().keys().begin(), server.sessions().keys().end());
        seen.joins = server.sessions().ever_added();
    });
    if (!answered) return;
    refresh_invite(seen.fingerprint);
    seen.invite = invite_;
    thread_.observe(std::move(seen));
}

void FleetMember::advertise_address() {
    const std::string outside = thread_.outside_address();
    const std::string& present = *settings_.public_address;
    const bool set_by_admin = !present.empty() && present != advertised_;
    if (outside.empty() || outside == present || set_by_admin) return;
    const auto done = context_.console.run({"set", "sv_public_address", outside});
    if (done && outside != advertised_) context_.log.info("Agones gives this server the address {}", outside);
    advertised_ = outside;
}

// Making an invite lists the network interfaces, which is too slow to do at each update.
void FleetMember::refresh_invite(const std::string& fingerprint) {
    const std::pair made_of{fingerprint, *settings_.public_address};
    if (made_of == invite_made_of_) return;
    invite_made_of_ = made_of;
    invite_ = settings_.public_address->empty() ? "" : host_.invite().text();
}

}  // namespace shrapnel::app
