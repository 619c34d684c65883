// The client's side of the password check. It runs CPace over the sealed connection, so the password never
// travels, and the server has to prove that it knows the password too.
//
//   client                                server
//   Profile                          ->
//                                    <-   PasswordChallenge (share), if the server has a password
//   PasswordAnswer (share, proof)    ->
//                                    <-   Welcome (the server's proof)
//
// Unicode has two spellings of a letter such as "é": one character, or an "e" and an accent. They look alike,
// and which one is typed depends on the system. CPace compares bytes, and a server takes those of its config
// as they are. So after a refusal, the client connects again with the password's other spelling.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/disconnect_reason.hpp"
#include "net/connection/connection.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

// Both steps return the reason to disconnect if they fail, and nothing if they succeed.
class PasswordExchange {
public:
    explicit PasswordExchange(const std::string& password);

    // Answers only one challenge for each spelling, because each answer lets a false server test one guess at
    // the password.
    std::optional<DisconnectReason> answer(const protocol::PasswordChallenge& challenge,
                                           net::Entropy& entropy, net::Connection& connection);
    // A server that asked for the password must include its own proof in the Welcome.
    std::optional<DisconnectReason> verify(const protocol::Welcome& welcome) const;

    // Call when the server has refused the password. Returns false if there is no other spelling to try.
    bool try_next_spelling();

    const std::string& spelling() const { return spellings_.front(); }
    bool answered() const { return expected_proof_.has_value(); }

private:
    std::vector<std::string> spellings_;  // The first is the one in use.
    std::optional<net::Key> expected_proof_;
};

}  // namespace shrapnel::client
