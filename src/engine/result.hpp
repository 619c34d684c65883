// Errors as values: a failure is a sentence for the user that names its cause.
#pragma once

#include <fmt/core.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace shrapnel::inline engine {

template <typename T = void>
using Result = tl::expected<T, std::string>;

template <typename... Args>
tl::unexpected<std::string> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected{fmt::format(format, std::forward<Args>(args)...)};
}

// Passes on the failure of `result` from a function that returns another type.
template <typename T>
tl::unexpected<std::string> fail(const Result<T>& result) {
    return tl::unexpected{result.error()};
}

}  // namespace shrapnel::inline engine
