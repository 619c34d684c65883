// The input of a target that takes many datagrams or messages. Any bytes are a valid script:
//
//   8 bits    setup, such as the mode
//   then for each step:
//   8 bits    action: what to do with the bytes
//   16 bits   their number, low byte first, modulo one more than the most allowed
//   ...       the bytes
#pragma once

#include <algorithm>
#include <array>

#include "engine/bytes.hpp"

namespace shrapnel::fuzz {

struct Step {
    std::uint8_t action = 0;
    Bytes bytes{};
};

struct Script {
    static constexpr std::size_t max_steps = 1024;
    static constexpr std::size_t max_step_bytes = 1160;  // A chunk of a bulk stream, with its header.

    std::uint8_t setup = 0;
    std::vector<Step> steps{};

    static Script of(ByteView input) {
        if (input.empty()) return {};
        Script script{input[0]};
        for (input = input.subspan(1); input.size() >= 3 && script.steps.size() < max_steps;) {
            const auto size =
                std::min<std::size_t>((input[1] | input[2] << 8) % (max_step_bytes + 1), input.size() - 3);
            const ByteView bytes = input.subspan(3, size);
            script.steps.push_back({input[0], {bytes.begin(), bytes.end()}});
            input = input.subspan(3 + size);
        }
        return script;
    }

    Bytes input() const {
        Bytes all{setup};
        for (const auto& [action, bytes] : steps) {
            append(all, std::array{action, static_cast<std::uint8_t>(bytes.size()),
                                   static_cast<std::uint8_t>(bytes.size() >> 8)});
            append(all, bytes);
        }
        return all;
    }
};

}  // namespace shrapnel::fuzz
