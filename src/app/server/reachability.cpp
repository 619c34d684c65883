#include "app/server/reachability.hpp"

#include "app/server/share_addresses.hpp"
#include "engine/text.hpp"
#include "platform/desktop.hpp"
#include "platform/native/process.hpp"

namespace shrapnel::app {

Reachability::Reachability(Context& context, const server::Settings& settings,
                           const NetSettings& net_settings, std::function<bool()> serves_browsers)
    : log_{context.log},
      settings_{settings},
      net_settings_{net_settings},
      serves_browsers_{std::move(serves_browsers)} {
    context.console.add({"addresses", "[--json]",
                         "Lists the invite, the addresses and the browser links to give to friends.", 0, 1,
                         [this](Arguments arguments) { return print_addresses(arguments); }});
}

void Reachability::on_launch(const net::Key& key) {
    key_ = key;
    server_runs_ = true;
}

void Reachability::update_port_mapper(bool rcon_is_beyond_this_machine) {
    // RCON shares the TCP port, and a router's forwarding must not take it beyond the LAN.
    const bool serves_page = serves_browsers_();
    const bool with_tcp = serves_page && !rcon_is_beyond_this_machine;
    if (!*net_settings_.upnp || (port_mapper_ && port_mapper_->with_tcp() != with_tcp)) port_mapper_.reset();
    if (!*net_settings_.upnp || port_mapper_) return;
    port_mapper_.emplace(sockets_.front(), with_tcp, *net_settings_.upnp_lease * 1s, log_);
    if (serves_page && !with_tcp)
        log_.warn(
            "browsers outside cannot join: the router is not asked to forward the TCP port, because "
            "rcon_bind would let rcon be reached through it");
}

void Reachability::on_stop() {
    port_mapper_.reset();
    sockets_.clear();
    server_runs_ = false;
}

void Reachability::announce() const {
    Words places;
    std::ranges::transform(sockets_, std::back_inserter(places), &net::Address::text);
    log_.write(LogLevel::notice, "listening on " + join(places, " and "));
    log_.info("the server's key is {}; {}", net::fingerprint(key_),
              settings_.password->empty() ? "anyone may join" : "joining needs the password");
    if (const auto notice = platform::firewall_notice(); !notice.empty()) log_.info("{}", notice);
    platform::notify_service_manager("READY=1\nSTATUS=listening on " + join(places, " and "));
}

ui::PortMappingStatus Reachability::router() const {
    return port_mapper_ ? port_mapper_->status() : ui::PortMappingStatus{};
}

std::vector<ui::ShareAddress> Reachability::addresses_to_share() const {
    std::vector<ui::ShareAddress> shares = share_addresses(sockets_, *net_settings_.public_address);
    if (!serves_browsers_()) return shares;
    for (ui::ShareAddress& share : shares) share.browser = browser_link(share.text(port()));
    return shares;
}

net::Invite Reachability::invite() const {
    return make_invite(addresses_to_share(), port(), router(),
                       server_runs_ ? std::optional{net::fingerprint_of(key_)} : std::nullopt);
}

Result<> Reachability::print_addresses(Arguments arguments) const {
    if (!arguments.empty() && arguments[0] != "--json") return fail("usage: addresses [--json]");
    const auto shares = addresses_to_share();
    const std::string link = invite().text();
    log_.answer_lines(arguments.empty() ? address_lines(shares, port(), router(), link)
                                        : Words{addresses_json(shares, router(), link)});
    return {};
}

std::uint16_t Reachability::port() const {
    return sockets_.empty() ? static_cast<std::uint16_t>(*settings_.port) : sockets_.front().port;
}

}  // namespace shrapnel::app
