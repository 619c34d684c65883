#include "client/joining/password_exchange.hpp"

#include "net/crypto/cpace.hpp"

namespace shrapnel::client {

std::optional<DisconnectReason> PasswordExchange::answer(const protocol::PasswordChallenge& challenge,
                                                         std::string_view password, net::Entropy& entropy,
                                                         net::Connection& connection) {
    if (password.empty())
        return DisconnectReason{DisconnectReason::Kind::needs_password, "This server needs a password."};
    const net::Cpace cpace{net::Role::responder, password, connection.handshake_hash(), entropy};
    const auto proofs = cpace.finish(challenge.share);
    if (!proofs || answered()) return DisconnectReason::protocol_error();
    expected_proof_ = proofs->initiator;
    connection.send_message(
        net::encode(protocol::ClientMessage{protocol::PasswordAnswer{cpace.share(), proofs->responder}}));
    return std::nullopt;
}

std::optional<DisconnectReason> PasswordExchange::verify(const protocol::Welcome& welcome) const {
    if (!expected_proof_) return std::nullopt;
    if (welcome.proof && net::equal_in_constant_time(*welcome.proof, *expected_proof_)) return std::nullopt;
    return DisconnectReason{DisconnectReason::Kind::other,
                            "The server asked for the password but does not know it. It may be an impostor."};
}

}  // namespace shrapnel::client
