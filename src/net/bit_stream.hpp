// Bit-packed reading and writing. A message has one `serialize(stream)` that lists its fields with their
// ranges. That one function reads, writes and measures the message, so the reader and the writer cannot
// disagree, and every value from the network is checked against its range.
//
//   void serialize(auto& stream) {
//       stream.ranged(health, 0, 100);  // 7 bits
//       stream.maybe(target);           // 1 bit, then the target if there is one
//   }
//
// The stream is a BitReader, a BitWriter, a BitCounter or a BitString. Bits go most significant first.
//
// A field costs a few instructions only if its `serialize` is inlined, so that its range is a constant and
// the stream stays in registers. So the functions that code the most messages are marked [[gnu::flatten]].
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "engine/bytes.hpp"

namespace shrapnel::net {

template <typename Derived>
class WriteStream;

// The field encodings that all streams share. They are built on two primitives that Derived supplies,
// `fixed_width` and `variable_width`, each of which codes a number from 0 to a maximum. Derived::fills is
// true for a stream that stores into the message, such as a reader. Such a stream also has `ok()`, which is
// false once its input has run out or been refused.
template <typename Derived>
class Stream {
public:
    // Codes the value in as many bits as `max - min` needs.
    template <typename T>
    void ranged(T& value, std::int64_t min, std::int64_t max) {
        auto raw = static_cast<std::uint64_t>(static_cast<std::int64_t>(value) - min);
        self().fixed_width(raw, static_cast<std::uint64_t>(max - min));
        store(value, static_cast<std::int64_t>(raw) + min);
    }

    template <std::unsigned_integral T>
    void whole(T& value) {
        static_assert(sizeof(T) <= 4);
        ranged(value, 0, std::numeric_limits<T>::max());
    }

    void flag(bool& value) { ranged(value, 0, 1); }

    template <typename Enum>
    void choice(Enum& value, Enum last) {
        ranged(value, 0, static_cast<std::int64_t>(last));
    }

    // Exp-Golomb coding, for values that are usually small: those below 2^order take order + 1 bits, and each
    // doubling takes two more.
    template <typename T>
    void small(T& value, int order, std::int64_t max) {
        auto raw = static_cast<std::uint64_t>(value);
        self().variable_width(raw, order, static_cast<std::uint64_t>(max));
        store(value, static_cast<std::int64_t>(raw));
    }

    // Like `small`, after zigzag coding: 0, -1, 1, -2, 2 become 0, 1, 2, 3, 4.
    template <typename T>
    void signed_small(T& value, int order, std::int64_t limit) {
        std::int64_t zigzag = value < 0 ? -2 * std::int64_t{value} - 1 : 2 * std::int64_t{value};
        small(zigzag, order, 2 * limit);
        store(value, zigzag % 2 == 0 ? zigzag / 2 : -(zigzag + 1) / 2);
    }

    template <std::size_t Size>
    void bytes(std::array<std::uint8_t, Size>& value) {
        for (std::uint8_t& byte : value) whole(byte);
    }

    // Codes a string or Bytes as its length followed by its bytes.
    template <typename Sequence>
    void text(Sequence& value, std::size_t max_bytes) {
        std::size_t size = value.size();
        ranged(size, 0, static_cast<std::int64_t>(max_bytes));
        if constexpr (Derived::fills) value.resize(size);
        for (auto& element : value) {
            auto byte = static_cast<std::uint8_t>(element);
            whole(byte);
            store(element, byte);
        }
    }

    template <typename T, typename Fields>
    void maybe(std::optional<T>& value, const Fields& fields) {
        bool present = value.has_value();
        flag(present);
        if constexpr (Derived::fills) {
            value.reset();
            if (present) value.emplace(T{});
        }
        if (value) fields(*value);
    }

    template <typename T>
    void maybe(std::optional<T>& value) {
        maybe(value, [this](T& inner) { inner.serialize(self()); });
    }

    // Codes the number of entries in a list.
    void count(std::size_t& entries, std::size_t max_count) {
        small(entries, 0, static_cast<std::int64_t>(max_count));
    }

    // A reader adds entries only while its input lasts, so a count alone cannot make it allocate or loop.
    template <typename List, typename Fields>
    void list(List& values, std::size_t max_count, const Fields& fields) {
        std::size_t entries = values.size();
        count(entries, max_count);
        if constexpr (Derived::fills) {
            values.assign(0, {});
            for (std::size_t index = 0; index < entries && self().ok(); ++index) {
                fields(values.emplace_back());
            }
        } else {
            for (auto& value : values) fields(value);
        }
    }

    template <typename List>
    void list(List& values, std::size_t max_count) {
        list(values, max_count, [this](auto& value) { value.serialize(self()); });
    }

    // Codes and returns whether another entry of an open list follows.
    bool more(bool follows) {
        flag(follows);
        return follows;
    }

    // An open list has a continuation bit before each entry in place of a count, so a writer can add entries
    // until the packet is full.
    template <typename T>
    void open_list(std::vector<T>& values, std::size_t max_count) {
        if constexpr (Derived::fills) values.clear();
        for (std::size_t index = 0; index < max_count && more(index < values.size()); ++index) {
            if constexpr (Derived::fills) values.emplace_back();
            values[index].serialize(self());
        }
    }

    template <typename... Alternatives>
    void one_of(std::variant<Alternatives...>& value) {
        one_of(value, [this](std::size_t& index) { ranged(index, 0, sizeof...(Alternatives) - 1); });
    }

    // `index_field` codes which alternative it is, in a range that may leave room for more.
    template <typename... Alternatives, typename IndexField>
    void one_of(std::variant<Alternatives...>& value, const IndexField& index_field) {
        std::size_t index = value.index();
        index_field(index);
        if constexpr (requires { self().refuse(); }) {
            if (index >= sizeof...(Alternatives)) self().refuse();
        }
        if constexpr (Derived::fills) {
            std::size_t candidate = 0;
            ((candidate++ == index ? void(value.template emplace<Alternatives>()) : void()), ...);
        }
        std::visit([this](auto& alternative) { alternative.serialize(self()); }, value);
    }

    // Assigns `value` to `field` when reading, and does nothing when writing. Use it for a field whose wire
    // form differs from its form in memory.
    template <typename T, typename Value>
    static void store(T& field, const Value& value) {
        if constexpr (Derived::fills) field = static_cast<T>(value);
    }

private:
    Stream() = default;
    friend Derived;
    friend class WriteStream<Derived>;

    Derived& self() { return static_cast<Derived&>(*this); }
};

// The base of the streams that write. Derived supplies `put(value, count)`, which appends up to
// `max_put_bits` bits.
template <typename Derived>
class WriteStream : public Stream<Derived> {
public:
    static constexpr bool fills = false;
    static constexpr int max_put_bits = 56;

    template <typename Message>
    void write(const Message& message) {
        const_cast<Message&>(message).serialize(self());  // A writer never stores into the message.
    }

    void fixed_width(std::uint64_t value, std::uint64_t max) {
        assert(value <= max);
        self().put(value, static_cast<int>(std::bit_width(max)));
    }

    // Writes value + 2^order, after one zero for each bit that this sum has beyond order + 1. The reader
    // counts the zeros to learn the width.
    void variable_width(std::uint64_t value, int order, [[maybe_unused]] std::uint64_t max) {
        assert(value <= max);
        const std::uint64_t shifted = value + (std::uint64_t{1} << order);
        int width = 2 * static_cast<int>(std::bit_width(shifted)) - 1 - order;
        if (width > max_put_bits) {
            self().put(0, width - max_put_bits);
            width = max_put_bits;
        }
        self().put(shifted, width);
    }

private:
    WriteStream() = default;
    friend Derived;

    Derived& self() { return static_cast<Derived&>(*this); }
};

class BitCounter : public WriteStream<BitCounter> {
public:
    BitCounter() = default;

    void put(std::uint64_t /*value*/, int count) { bits_ += static_cast<std::size_t>(count); }
    std::size_t bit_count() const { return bits_; }

private:
    std::size_t bits_ = 0;
};

// Writes nothing, and notes whether each field is in its range, where a writer would assert that.
class RangeChecker : public Stream<RangeChecker> {
public:
    static constexpr bool fills = false;

    RangeChecker() = default;

    bool ok() const { return ok_; }
    void fixed_width(std::uint64_t value, std::uint64_t max) { ok_ = ok_ && value <= max; }
    void variable_width(std::uint64_t value, int /*order*/, std::uint64_t max) { fixed_width(value, max); }

private:
    bool ok_ = true;
};

// Up to `max_put_bits` bits that were encoded in advance, and their count, in one machine word.
class BitWord {
public:
    BitWord() = default;
    BitWord(std::uint64_t bits, std::size_t count) : packed_{bits << 8 | count} {}

    std::uint64_t bits() const { return packed_ >> 8; }
    std::size_t bit_count() const { return packed_ & 0xff; }

private:
    std::uint64_t packed_ = 0;
};

// Holds a few fields that were encoded in advance, so that they can be measured or copied into many packets.
class BitString : public WriteStream<BitString> {
public:
    BitString() {}  // NOLINT(modernize-use-equals-default): if defaulted, `{}` needs the private base.

    // No index here is a variable, so the compiler can keep the whole string in registers.
    void put(std::uint64_t value, int count) {
        if (last_count_ + count > max_put_bits) {
            assert(earlier_[0].bit_count() == 0);
            earlier_[0] = earlier_[1];
            earlier_[1] = earlier_[2];
            earlier_[2] = last_word();
            earlier_count_ += std::exchange(last_count_, 0);
            last_bits_ = 0;
        }
        last_bits_ = last_bits_ << count | value;
        last_count_ += count;
    }
    std::size_t bit_count() const { return std::size_t{earlier_count_} + last_count_; }

    // Most strings are no longer than their last word.
    bool is_one_word() const { return earlier_count_ == 0; }
    BitWord last_word() const { return {last_bits_, last_count_}; }
    // The words before the last. Those at the front may be empty.
    const std::array<BitWord, 3>& earlier_words() const { return earlier_; }

private:
    std::array<BitWord, 3> earlier_{};
    std::uint64_t last_bits_ = 0;
    std::uint32_t last_count_ = 0;
    std::uint32_t earlier_count_ = 0;
};

// These convert between eight bytes and one number.
inline std::uint64_t load_big_endian(const std::uint8_t* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return std::endian::native == std::endian::big ? value : __builtin_bswap64(value);
}

inline void store_big_endian(std::uint8_t* bytes, std::uint64_t value) {
    const std::uint64_t stored = std::endian::native == std::endian::big ? value : __builtin_bswap64(value);
    std::memcpy(bytes, &stored, sizeof stored);
}

// Writes into a caller's buffer, eight bytes at a time, so it may zero up to eight bytes past the end of the
// message. Bits that do not fit the buffer are dropped but still counted, so the caller can detect overflow.
class BitWriter : public WriteStream<BitWriter> {
public:
    explicit BitWriter(std::span<std::uint8_t> buffer) : buffer_{buffer} {}

    std::size_t bit_count() const { return bits_; }
    std::size_t byte_count() const { return (bits_ + 7) / 8; }

    void append(BitWord word) { put(word.bits(), static_cast<int>(word.bit_count())); }
    void append(const BitString& coded) {
        // Strings of one and of two words are both common. Writing an empty word is faster than guessing
        // wrong.
        const auto& [first, second, third] = coded.earlier_words();
        if (second.bit_count() > 0) {
            append(first);
            append(second);
        }
        append(third);
        append(coded.last_word());
    }

    void put(std::uint64_t value, int count) {
        const std::size_t at = bits_ / 8;
        const int pending = static_cast<int>(bits_ % 8) + count;
        recent_bits_ = recent_bits_ << count | value;
        bits_ += static_cast<std::size_t>(count);
        // Align the unfinished byte and the new bits to the top. Two shifts avoid an undefined shift by 64.
        const std::uint64_t word = recent_bits_ << 1 << (63 - pending);
        if (at + 8 <= buffer_.size()) {
            store_big_endian(buffer_.data() + at, word);
            return;
        }
        for (std::size_t byte = at; byte < buffer_.size(); ++byte)
            buffer_[byte] = static_cast<std::uint8_t>(word >> (56 - 8 * (byte - at)));
    }

private:
    std::span<std::uint8_t> buffer_;
    std::size_t bits_ = 0;
    std::uint64_t recent_bits_ = 0;  // The last 64 bits written.
};

// Reads untrusted bytes. After a value out of range or the end of the data, `ok` is false and every further
// field reads as its minimum, so `serialize` needs no error handling of its own.
class BitReader : public Stream<BitReader> {
public:
    static constexpr bool fills = true;

    explicit BitReader(ByteView data) : data_{data} {}

    bool ok() const { return ok_; }
    void refuse() { ok_ = false; }
    // Returns the unread bytes, from the next byte boundary on.
    ByteView rest() const { return data_.subspan((bits_ + 7) / 8); }

    void fixed_width(std::uint64_t& value, std::uint64_t max) {
        value = checked(take(static_cast<int>(std::bit_width(max))), max);
    }

    void variable_width(std::uint64_t& value, int order, std::uint64_t max) {
        constexpr int max_width = 48;  // No field is this wide, so a longer run of zeros is malformed.
        const int zeros = std::min(std::countl_zero(peek()), max_width);
        ok_ = ok_ && zeros + order < max_width;
        take(zeros);
        value = checked(take(ok_ ? zeros + order + 1 : 0) - (std::uint64_t{1} << order), max);
    }

private:
    std::uint64_t checked(std::uint64_t value, std::uint64_t max) {
        ok_ = ok_ && value <= max;
        return ok_ ? value : 0;
    }

    // Returns at least the next 56 bits, aligned to the top. Bits past the end of the data are zero.
    std::uint64_t peek() const {
        const std::size_t at = bits_ / 8;
        if (at + 8 <= data_.size()) return load_big_endian(data_.data() + at) << bits_ % 8;
        std::uint64_t word = 0;
        for (std::size_t byte = at; byte < data_.size(); ++byte)
            word |= std::uint64_t{data_[byte]} << (56 - 8 * (byte - at));
        return word << bits_ % 8;
    }

    std::uint64_t take(int count) {
        ok_ = ok_ && bits_ + static_cast<std::size_t>(count) <= data_.size() * 8;
        if (!ok_) return 0;
        const std::uint64_t value = peek() >> 1 >> (63 - count);
        bits_ += static_cast<std::size_t>(count);
        return value;
    }

    ByteView data_;
    std::size_t bits_ = 0;
    bool ok_ = true;
};

template <typename Message>
std::size_t bit_size(const Message& message) {
    BitCounter counter;
    counter.write(message);
    return counter.bit_count();
}

// Whether the message can be written.
template <typename Message>
bool fits_its_ranges(const Message& message) {
    RangeChecker checker;
    const_cast<Message&>(message).serialize(checker);  // It never stores into the message.
    return checker.ok();
}

template <typename Message>
Bytes encode(const Message& message) {
    Bytes bytes((bit_size(message) + 7) / 8);
    BitWriter{bytes}.write(message);
    return bytes;
}

// Returns false unless `bytes` is exactly one valid message. The lists in `message` keep their capacity.
template <typename Message>
bool decode_into(ByteView bytes, Message& message) {
    BitReader reader{bytes};
    message.serialize(reader);
    return reader.ok() && reader.rest().empty();
}

template <typename Message>
std::optional<Message> decode(ByteView bytes) {
    Message message{};
    if (!decode_into(bytes, message)) return std::nullopt;
    return message;
}

}  // namespace shrapnel::net
