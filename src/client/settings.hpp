// A client's console variables.
#pragma once

#include "engine/console/variable.hpp"
#include "net/link/simulated_link.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

// The help text of `cl_input_delay`. It names the modes that use rollback.
std::string_view input_delay_help();

struct Settings {
    using enum VariableFlags;
    static constexpr std::size_t max_favourites = 32;

    TextVariable name{{"name", "Your name. Others see its first 16 characters.", saved}, "Player", 256};
    IntVariable color{{"color", "The colour of your suit.", saved}, 6, 0, protocol::colors - 1};
    TextVariable password{
        {"cl_password", "The password for the server you join.", secret}, "", protocol::max_password_bytes};
    IntVariable rate{{"cl_rate", "The most bytes a second that a server should send you.", saved},
                     protocol::max_rate,
                     protocol::min_rate,
                     protocol::max_rate};
    IntVariable input_delay{{"cl_input_delay", input_delay_help(), saved}, 2, 0, 4};
    BoolVariable record{{"cl_record", "Records a demo of every match that you see.", saved}, false};
    ChoiceVariable can_host{
        {"cl_can_host", "Whether you take over when a host leaves. The other players then see your address.",
         saved},
        {"0", "1", "ask"},
        2};
    TextVariable favourites{
        {"cl_favourites", "The addresses that the lobby always lists, with spaces between them.", saved},
        "",
        4000};
    IntVariable fake_lag{
        {"net_fake_lag", "Milliseconds to add to your round trip, for testing."}, 0, 0, 1000};
    IntVariable fake_jitter{
        {"net_fake_jitter", "Milliseconds by which to vary the delay each way, for testing."}, 0, 0, 500};
    IntVariable fake_loss{
        {"net_fake_loss", "The percentage of datagrams to drop each way, for testing."}, 0, 0, 100};

    std::vector<Variable*> variables() {
        return {&name,     &color,      &password, &rate,        &input_delay, &record,
                &can_host, &favourites, &fake_lag, &fake_jitter, &fake_loss};
    }

    protocol::Profile profile() const;
    // Words in `cl_favourites` that are not addresses are skipped.
    std::vector<net::Endpoint> favourite_servers() const;
    net::LinkProfile fake_link() const { return {*fake_lag * 1ms, *fake_jitter * 1ms, *fake_loss / 100.0}; }
};

}  // namespace shrapnel::client
