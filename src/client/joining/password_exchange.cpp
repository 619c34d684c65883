#include "client/joining/password_exchange.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "net/crypto/cpace.hpp"

namespace shrapnel::client {

PasswordExchange::PasswordExchange(const std::string& password) {
    for (const std::string& spelling : {password, composed(password), decomposed(password)}) {
        if (std::ranges::count(spellings_, spelling) == 0) spellings_.push_back(spelling);
    }
}

bool PasswordExchange::try_next_spelling() {
    if (!answered() || spellings_.size() == 1) return false;
    spellings_.erase(spellings_.begin());
    expected_proof_.reset();
    return true;
}

std::optional<DisconnectReason> PasswordExchange::answer(const protocol::PasswordChallenge& challenge,
                                                         net::Entropy& entropy, net::Connection& connection) {
    const std::string& password = spellings_.front();
    if (password.empty())
        return DisconnectReason{DisconnectReason::Kind::needs_password, "This server needs a password."};
    const net::Cpace cpace{net::Role::responder, password, connection.handshake_hash(), entropy};
    const auto proofs = cpace.finish(challenge.share);
    if (!proofs || answered()) return DisconnectReason::protocol_error();
    expected_proof_ = proofs->initiator;
    protocol::send_to_server(connection, {protocol::PasswordAnswer{cpace.share(), proofs->responder}});
    return std::nullopt;
}

std::optional<DisconnectReason> PasswordExchange::verify(const protocol::Welcome& welcome) const {
    if (!expected_proof_) return std::nullopt;
    if (welcome.proof && net::equal_in_constant_time(*welcome.proof, *expected_proof_)) return std::nullopt;
    return DisconnectReason{DisconnectReason::Kind::other,
                            "The server asked for the password but does not know it. It may be an impostor."};
}

}  // namespace shrapnel::client
