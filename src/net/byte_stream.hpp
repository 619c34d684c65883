// Streams for the same `serialize` functions as in bit_stream.hpp, which keep every field on whole bytes. The
// result is larger, but a field that has not changed keeps its bytes, so it compresses well against an
// earlier version of itself.
//
// A field whose range fits a byte takes one. Any other takes seven bits to a byte, the lowest first, with the
// top bit set in all but the last.
#pragma once

#include "net/bit_stream.hpp"

namespace shrapnel::net {

class ByteWriter : public Stream<ByteWriter> {
public:
    static constexpr bool fills = false;

    ByteWriter() = default;

    template <typename Message>
    static Bytes encode(const Message& message) {
        ByteWriter writer;
        const_cast<Message&>(message).serialize(writer);  // A writer never stores into the message.
        return std::move(writer.bytes_);
    }

    void fixed_width(std::uint64_t value, std::uint64_t max) {
        assert(value <= max);
        for (; max > UINT8_MAX && value >= 0x80; value >>= 7)
            bytes_.push_back(static_cast<std::uint8_t>(value | 0x80));
        bytes_.push_back(static_cast<std::uint8_t>(value));
    }
    void variable_width(std::uint64_t value, int /*order*/, std::uint64_t max) { fixed_width(value, max); }

private:
    Bytes bytes_;
};

// Reads untrusted bytes. As with a BitReader, every field after a fault reads as its minimum.
class ByteReader : public Stream<ByteReader> {
public:
    static constexpr bool fills = true;

    explicit ByteReader(ByteView data) : rest_{data} {}

    // Returns nothing unless `bytes` is exactly one valid message.
    template <typename Message>
    static std::optional<Message> decode(ByteView bytes) {
        ByteReader reader{bytes};
        Message message{};
        message.serialize(reader);
        if (!reader.ok_ || !reader.rest_.empty()) return std::nullopt;
        return message;
    }

    bool ok() const { return ok_; }
    void fixed_width(std::uint64_t& value, std::uint64_t max) {
        value = max > UINT8_MAX ? take_long() : take_byte();
        ok_ = ok_ && value <= max;
        if (!ok_) value = 0;
    }
    void variable_width(std::uint64_t& value, int /*order*/, std::uint64_t max) { fixed_width(value, max); }

private:
    std::uint8_t take_byte() {
        ok_ = ok_ && !rest_.empty();
        if (!ok_) return 0;
        const std::uint8_t byte = rest_.front();
        rest_ = rest_.subspan(1);
        return byte;
    }

    std::uint64_t take_long() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            const std::uint8_t byte = take_byte();
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return value;
        }
        ok_ = false;
        return 0;
    }

    ByteView rest_;
    bool ok_ = true;
};

}  // namespace shrapnel::net
