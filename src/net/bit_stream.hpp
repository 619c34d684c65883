// Bit-packed reading and writing. A message has one `serialize(stream)` that lists its fields with their
// ranges, and that function both reads and writes it. Bits go most significant first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "engine/bytes.hpp"

namespace shrapnel::net {

template <typename Derived>
class Writing;

// The kinds of field, built on two that Derived supplies: `fixed_width` and `variable_width`, each a
// number from 0 to a maximum. Derived::fills says whether the stream stores into the message.
template <typename Derived>
class Stream {
public:
    // In as many bits as `max - min` needs.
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

    // Exp-Golomb: values below 2^order take order + 1 bits, and each doubling two more.
    template <typename T>
    void small(T& value, int order, std::int64_t max) {
        auto raw = static_cast<std::uint64_t>(value);
        self().variable_width(raw, order, static_cast<std::uint64_t>(max));
        store(value, static_cast<std::int64_t>(raw));
    }

    // As `small`, of the sequence 0, -1, 1, -2, 2 and so on.
    template <typename T>
    void signed_small(T& value, int order, std::int64_t limit) {
        std::int64_t folded = value < 0 ? -2 * std::int64_t{value} - 1 : 2 * std::int64_t{value};
        small(folded, order, 2 * limit);
        store(value, folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2);
    }

    template <std::size_t Size>
    void bytes(std::array<std::uint8_t, Size>& value) {
        for (std::uint8_t& byte : value) whole(byte);
    }

    // A string or Bytes.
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
        if constexpr (Derived::fills) value = present ? std::optional<T>{T{}} : std::nullopt;
        if (value) fields(*value);
    }

    template <typename T>
    void maybe(std::optional<T>& value) {
        maybe(value, [this](T& inner) { inner.serialize(self()); });
    }

    // How many entries a list has.
    void count(std::size_t& entries, std::size_t max_count) {
        small(entries, 0, static_cast<std::int64_t>(max_count));
    }

    template <typename List, typename Fields>
    void list(List& values, std::size_t max_count, const Fields& fields) {
        std::size_t entries = values.size();
        count(entries, max_count);
        if constexpr (Derived::fills) values.assign(entries, {});
        for (auto& value : values) fields(value);
    }

    template <typename List>
    void list(List& values, std::size_t max_count) {
        list(values, max_count, [this](auto& value) { value.serialize(self()); });
    }

    // Whether another entry of an open list follows.
    bool more(bool follows) {
        flag(follows);
        return follows;
    }

    // A list that can be written before its length is known.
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
        std::size_t index = value.index();
        ranged(index, 0, sizeof...(Alternatives) - 1);
        if constexpr (Derived::fills) {
            std::size_t candidate = 0;
            ((candidate++ == index ? void(value.template emplace<Alternatives>()) : void()), ...);
        }
        std::visit([this](auto& alternative) { alternative.serialize(self()); }, value);
    }

    // For a field that is sent in another form than it is kept in: stores only when reading.
    template <typename T, typename Value>
    static void store(T& field, const Value& value) {
        if constexpr (Derived::fills) field = static_cast<T>(value);
    }

private:
    Stream() = default;
    friend Derived;
    friend class Writing<Derived>;

    Derived& self() { return static_cast<Derived&>(*this); }
};

// What all that write have in common. Derived has `put(value, count)`, for up to `widest_put` bits.
template <typename Derived>
class Writing : public Stream<Derived> {
public:
    static constexpr bool fills = false;
    static constexpr int widest_put = 56;

    template <typename Message>
    void write(const Message& message) {
        const_cast<Message&>(message).serialize(self());  // A writer never stores into the message.
    }

    void fixed_width(std::uint64_t value, std::uint64_t max) {
        assert(value <= max);
        self().put(value, static_cast<int>(std::bit_width(max)));
    }

    // Its leading zeros say how wide it is.
    void variable_width(std::uint64_t value, int order, [[maybe_unused]] std::uint64_t max) {
        assert(value <= max);
        const std::uint64_t shifted = value + (std::uint64_t{1} << order);
        int width = 2 * static_cast<int>(std::bit_width(shifted)) - 1 - order;
        if (width > widest_put) self().put(0, std::exchange(width, widest_put) - widest_put);
        self().put(shifted, width);
    }

private:
    Writing() = default;
    friend Derived;

    Derived& self() { return static_cast<Derived&>(*this); }
};

class BitCounter : public Writing<BitCounter> {
public:
    BitCounter() = default;

    void put(std::uint64_t /*value*/, int count) { bits_ += static_cast<std::size_t>(count); }
    std::size_t bit_count() const { return bits_; }

private:
    std::size_t bits_ = 0;
};

// A few fields, coded ahead so that they can be measured, or written many times.
class BitString : public Writing<BitString> {
public:
    BitString() {}  // NOLINT(modernize-use-equals-default): defaulted, `{}` could not reach the base's.

    void put(std::uint64_t value, int count) {
        if (counts_[last_] + count > widest_put) ++last_;
        assert(last_ < words_.size());
        words_[last_] = words_[last_] << count | value;
        counts_[last_] = static_cast<std::uint8_t>(counts_[last_] + count);
    }
    std::size_t bit_count() const { return std::size_t{counts_[0]} + counts_[1] + counts_[2] + counts_[3]; }

private:
    friend class BitWriter;

    std::array<std::uint64_t, 4> words_{};
    std::array<std::uint8_t, 4> counts_{};
    std::uint8_t last_ = 0;
};

// Eight bytes as one number, and back. Compilers make one load or store of each.
inline std::uint64_t load_big_endian(const std::uint8_t* bytes) {
    return [&]<std::size_t... At>(std::index_sequence<At...>) {
        return ((std::uint64_t{bytes[At]} << (56 - 8 * At)) | ...);
    }(std::make_index_sequence<8>{});
}

inline void store_big_endian(std::uint8_t* bytes, std::uint64_t value) {
    [&]<std::size_t... At>(std::index_sequence<At...>) {
        ((bytes[At] = static_cast<std::uint8_t>(value >> (56 - 8 * At))), ...);
    }(std::make_index_sequence<8>{});
}

// It may clear some of the buffer beyond what it writes, and counts on past the buffer's end.
class BitWriter : public Writing<BitWriter> {
public:
    explicit BitWriter(std::span<std::uint8_t> buffer) : buffer_{buffer} {}

    std::size_t bit_count() const { return bits_; }
    std::size_t byte_count() const { return (bits_ + 7) / 8; }

    void append(const BitString& coded) {
        for (std::size_t word = 0; word <= coded.last_; ++word) put(coded.words_[word], coded.counts_[word]);
    }

    void put(std::uint64_t value, int count) {
        const std::size_t at = bits_ / 8;
        const int pending = static_cast<int>(bits_ % 8) + count;
        latest_ = latest_ << count | value;
        bits_ += static_cast<std::size_t>(count);
        const std::uint64_t word = latest_ << 1 << (63 - pending);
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
    std::uint64_t latest_ = 0;  // The last bits written.
};

// After a value out of range or the end of the data, `ok` is false and every field reads as its minimum.
class BitReader : public Stream<BitReader> {
public:
    static constexpr bool fills = true;

    explicit BitReader(ByteView data) : data_{data} {}

    bool ok() const { return ok_; }
    // From the next byte boundary on.
    ByteView rest() const { return data_.subspan((bits_ + 7) / 8); }

    void fixed_width(std::uint64_t& value, std::uint64_t max) {
        value = checked(take(static_cast<int>(std::bit_width(max))), max);
    }

    void variable_width(std::uint64_t& value, int order, std::uint64_t max) {
        constexpr int widest = 48;
        const int zeros = std::min(std::countl_zero(peek()), widest);
        ok_ = ok_ && zeros + order < widest;
        take(zeros);
        value = checked(take(ok_ ? zeros + order + 1 : 0) - (std::uint64_t{1} << order), max);
    }

private:
    std::uint64_t checked(std::uint64_t value, std::uint64_t max) {
        ok_ = ok_ && value <= max;
        return ok_ ? value : 0;
    }

    // The next 56 bits or more at the top, with zeros past the end.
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

template <typename Message>
Bytes encode(const Message& message) {
    Bytes bytes((bit_size(message) + 7) / 8);
    BitWriter{bytes}.write(message);
    return bytes;
}

// False unless `bytes` is exactly one valid message. The room in its lists is used again.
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
