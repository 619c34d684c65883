// The answers to `nextmap` and `timeleft`.
#pragma once

#include "server/match/rounds.hpp"

namespace shrapnel::server {

class RoundAnswers {
public:
    RoundAnswers(const Context& context, const Match& match, const Rounds& rounds)
        : context_{context}, match_{match}, rounds_{rounds} {}

    // Returns nothing unless `question` is one of the two words. A ! or / may come before it, as in other
    // games' chat.
    std::optional<std::string> answer(std::string_view question) const;

private:
    std::string next_map() const;
    std::string time_left() const;

    const Context& context_;
    const Match& match_;
    const Rounds& rounds_;
};

}  // namespace shrapnel::server
