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

    template <typename T, typename Fields>
    void list(std::vector<T>& values, std::size_t max_count, const Fields& fields) {
        std::size_t count = values.size();
        small(count, 0, static_cast<std::int64_t>(max_count));
        if constexpr (Derived::fills) values.assign(count, T{});
        for (T& value : values) fields(value);
    }

    template <typename T>
    void list(std::vector<T>& values, std::size_t max_count) {
        list(values, max_count, [this](T& value) { value.serialize(self()); });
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

    Derived& self() { return static_cast<Derived&>(*this); }
};

// Counts on past the end of its buffer, so with no buffer it measures.
class BitWriter : public Stream<BitWriter> {
public:
    static constexpr bool fills = false;

    explicit BitWriter(std::span<std::uint8_t> buffer = {}) : buffer_{buffer} {}

    template <typename Message>
    void write(const Message& message) {
        const_cast<Message&>(message).serialize(*this);  // A writer never stores into the message.
    }

    std::size_t bit_count() const { return bits_; }
    std::size_t byte_count() const { return (bits_ + 7) / 8; }

    void fixed_width(std::uint64_t value, std::uint64_t max) {
        assert(value <= max);
        put(value, static_cast<int>(std::bit_width(max)));
    }

    void variable_width(std::uint64_t value, int order, [[maybe_unused]] std::uint64_t max) {
        assert(value <= max);
        const std::uint64_t shifted = value + (std::uint64_t{1} << order);
        const auto width = static_cast<int>(std::bit_width(shifted));
        put(0, width - 1 - order);
        put(shifted, width);
    }

private:
    void put(std::uint64_t value, int count) {
        while (count > 0 && bits_ / 8 < buffer_.size()) {
            const int room = 8 - static_cast<int>(bits_ % 8);
            const int taken = std::min(count, room);
            count -= taken;
            const auto part = (value >> count & ((1U << taken) - 1)) << (room - taken);
            std::uint8_t& byte = buffer_[bits_ / 8];
            byte = static_cast<std::uint8_t>(room == 8 ? part : byte | part);
            bits_ += static_cast<std::size_t>(taken);
        }
        bits_ += static_cast<std::size_t>(count);
    }

    std::span<std::uint8_t> buffer_;
    std::size_t bits_ = 0;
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
        int width = order;
        while (ok_ && take(1) == 0) ok_ = ok_ && ++width <= widest;
        value = checked((std::uint64_t{1} << width | take(width)) - (std::uint64_t{1} << order), max);
    }

private:
    std::uint64_t checked(std::uint64_t value, std::uint64_t max) {
        ok_ = ok_ && value <= max;
        return ok_ ? value : 0;
    }

    std::uint64_t take(int count) {
        ok_ = ok_ && bits_ + static_cast<std::size_t>(count) <= data_.size() * 8;
        std::uint64_t value = 0;
        while (ok_ && count > 0) {
            const int room = 8 - static_cast<int>(bits_ % 8);
            const int taken = std::min(count, room);
            value = value << taken | (data_[bits_ / 8] >> (room - taken) & ((1U << taken) - 1));
            count -= taken;
            bits_ += static_cast<std::size_t>(taken);
        }
        return value;
    }

    ByteView data_;
    std::size_t bits_ = 0;
    bool ok_ = true;
};

template <typename Message>
std::size_t bit_size(const Message& message) {
    BitWriter counter;
    counter.write(message);
    return counter.bit_count();
}

template <typename Message>
Bytes encode(const Message& message) {
    Bytes bytes((bit_size(message) + 7) / 8);
    BitWriter{bytes}.write(message);
    return bytes;
}

// Nothing unless `bytes` is exactly one valid message.
template <typename Message>
std::optional<Message> decode(ByteView bytes) {
    BitReader reader{bytes};
    Message message{};
    message.serialize(reader);
    if (!reader.ok() || !reader.rest().empty()) return std::nullopt;
    return message;
}

}  // namespace shrapnel::net
