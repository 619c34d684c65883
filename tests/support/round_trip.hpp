// A property for every codec: what is written reads back the same, and no shorter piece of it reads at all.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "net/bit_stream.hpp"

namespace shrapnel::test {

// Fills a message through its own `serialize`, with values from all over each field's range.
class GeneratingStream : public net::Stream<GeneratingStream> {
public:
    static constexpr bool fills = true;
    static bool ok() { return true; }

    static void fixed_width(std::uint64_t& value, std::uint64_t max) {
        const int kind = *rc::gen::resize(100, rc::gen::inRange(0, 8));
        value = kind == 0 ? max : *rc::gen::resize(kind * 15, rc::gen::inRange<std::uint64_t>(0, max + 1));
    }

    // Mostly small, or lists of lists would take for ever.
    static void variable_width(std::uint64_t& value, int /*order*/, std::uint64_t max) {
        const bool rare = *rc::gen::resize(100, rc::gen::inRange(0, 40)) == 1;
        fixed_width(value, rare ? max : std::min<std::uint64_t>(max, 9));
    }
};

template <typename Message>
void expect_round_trips() {
    EXPECT_TRUE(rc::check([] {
        Message message{};
        GeneratingStream stream;
        message.serialize(stream);
        const Bytes bytes = net::encode(message);
        RC_ASSERT(net::decode<Message>(bytes) == message);
        RC_ASSERT(!net::decode<Message>(ByteView{bytes}.first(bytes.size() - 1)));
    }));
}

}  // namespace shrapnel::test
