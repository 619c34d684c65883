// Runs a list of checks on a value that cannot be trusted, and keeps the first failure as a sentence.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/result.hpp"
#include "engine/time.hpp"

namespace shrapnel::inline engine {

class Verdict {
public:
    bool ok() const { return result_.has_value(); }
    const Result<>& result() const { return result_; }

    // Returns whether all checks so far have held, so that a caller can skip those that rely on them.
    bool require(bool holds, std::string_view complaint) {
        if (!holds && ok()) result_ = fail("{}", complaint);
        return ok();
    }

    // Both ends are included.
    bool in_range(std::string_view what, std::int64_t value, std::int64_t min, std::int64_t max) {
        if ((value < min || value > max) && ok())
            result_ = fail("{} is {}, but must be from {} to {}", what, value, min, max);
        return ok();
    }

    bool in_range(std::string_view what, Tick tick, Tick first, Tick last) {
        return in_range(what, tick.count, first.count, last.count);
    }

private:
    Result<> result_;
};

}  // namespace shrapnel::inline engine
