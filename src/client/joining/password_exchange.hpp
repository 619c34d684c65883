// The client's side of the password check. It runs CPace over the sealed connection, so the password never
// travels, and the server has to prove that it knows the password too.
//
//   client                                server
//   Profile                          ->
//                                    <-   PasswordChallenge (share), if the server has a password
//   PasswordAnswer (share, proof)    ->
//                                    <-   Welcome (the server's proof)
#pragma once

#include <optional>
#include <string_view>

#include "client/disconnect_reason.hpp"
#include "net/connection/connection.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

// Both steps return the reason to disconnect if they fail, and nothing if they succeed.
class PasswordExchange {
public:
    // Answers only one challenge, because each answer lets a false server test one guess at the password.
    std::optional<DisconnectReason> answer(const protocol::PasswordChallenge& challenge,
                                           std::string_view password, net::Entropy& entropy,
                                           net::Connection& connection);
    // A server that asked for the password must include its own proof in the Welcome.
    std::optional<DisconnectReason> verify(const protocol::Welcome& welcome) const;

    bool answered() const { return expected_proof_.has_value(); }

private:
    std::optional<net::Key> expected_proof_;
};

}  // namespace shrapnel::client
