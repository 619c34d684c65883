// The fields of stored files: demos and map bundles. Unlike fields on the wire, they take whole bytes, which
// compress well. Their encoding does not depend on their range, so a range may grow without a new format.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "engine/bytes.hpp"

namespace shrapnel::inline engine::stored {

// Built on `integer` and `raw`, which Derived supplies. Derived::fills says whether it stores into the
// fields.
template <typename Derived>
class Stream {
public:
    // A writer clamps the value to the range.
    template <typename T>
    void number(T& value, std::int64_t min, std::int64_t max) {
        auto wide = static_cast<std::int64_t>(value);
        self().integer(wide, min, max);
        if constexpr (Derived::fills) value = static_cast<T>(wide);
    }

    // Several bools as one number, with the first in the lowest bit.
    template <typename... Flags>
    void flags(Flags&... values) {
        int bits = 0;
        int place = 0;
        ((bits |= (values ? 1 : 0) << place++), ...);
        number(bits, 0, (1 << sizeof...(Flags)) - 1);
        if constexpr (Derived::fills) ((values = (bits & 1) != 0, bits >>= 1), ...);
    }

    // Rounded to `steps` for each unit.
    void real(float& value, int steps, std::int64_t min, std::int64_t max) {
        auto count = static_cast<std::int64_t>(std::floor(value * static_cast<float>(steps) + 0.5F));
        self().integer(count, min * steps, max * steps);
        if constexpr (Derived::fills) value = static_cast<float>(count) / static_cast<float>(steps);
    }

    // An enum, stored as its position in `table`. The table is part of the format, and may only grow at its
    // end.
    template <typename Enum, std::size_t Size>
    void word(Enum& value, const std::array<Enum, Size>& table) {
        auto place = static_cast<std::size_t>(std::ranges::find(table, value) - table.begin());
        number(place, 0, Size - 1);
        if constexpr (Derived::fills) value = table[place];
    }

    // A string or Bytes.
    template <typename Sequence>
    void text(Sequence& value, std::size_t max_bytes) {
        resize(value, max_bytes);
        self().raw({reinterpret_cast<std::uint8_t*>(value.data()), value.size()});
    }

    // A writer leaves out what is over `max_count`.
    template <typename Sequence, typename Fields>
    void list(Sequence& values, std::size_t max_count, const Fields& fields) {
        resize(values, max_count);
        for (auto& value : values) fields(value);
    }

    template <typename T, typename Fields>
    void maybe(std::optional<T>& value, const Fields& fields) {
        bool present = value.has_value();
        flags(present);
        if constexpr (Derived::fills) value = present ? std::optional<T>{T{}} : std::nullopt;
        if (value) fields(*value);
    }

private:
    Stream() = default;
    friend Derived;

    Derived& self() { return static_cast<Derived&>(*this); }

    // Every element takes at least a byte, so a count above the bytes that are left is refused before
    // allocating.
    void resize(auto& values, std::size_t max_count) {
        std::size_t count = std::min(values.size(), max_count);
        number(count, 0, static_cast<std::int64_t>(std::min(max_count, self().bytes_left())));
        values.resize(count);
    }
};

// Integers are zigzagged, and then written seven bits to a byte, the lowest first.
class Writer : public Stream<Writer> {
public:
    static constexpr bool fills = false;

    explicit Writer(Bytes& bytes) : bytes_{bytes} {}

    static std::size_t bytes_left() { return SIZE_MAX; }
    void raw(std::span<std::uint8_t> bytes) { append(bytes_, bytes); }
    void integer(std::int64_t value, std::int64_t min, std::int64_t max) {
        value = std::clamp(value, min, max);
        auto rest = static_cast<std::uint64_t>(value < 0 ? -2 * value - 1 : 2 * value);
        for (; rest >= 0x80; rest >>= 7) bytes_.push_back(static_cast<std::uint8_t>(rest | 0x80));
        bytes_.push_back(static_cast<std::uint8_t>(rest));
    }

private:
    Bytes& bytes_;
};

// After a value out of range or the end of the data, `ok` is false and every field reads as its minimum.
class Reader : public Stream<Reader> {
public:
    static constexpr bool fills = true;

    explicit Reader(ByteView bytes) : rest_{bytes} {}

    bool ok() const { return ok_; }
    std::size_t bytes_left() const { return rest_.size(); }

    void raw(std::span<std::uint8_t> bytes) {
        ok_ = ok_ && bytes.size() <= rest_.size();
        if (!ok_) return;
        std::ranges::copy(rest_.first(bytes.size()), bytes.begin());
        rest_ = rest_.subspan(bytes.size());
    }

    void integer(std::int64_t& value, std::int64_t min, std::int64_t max) {
        std::int64_t folded = 0;
        for (int shift = 0, byte = 0x80; ok_ && byte >= 0x80; shift += 7) {
            ok_ = !rest_.empty() && shift < 56;
            if (!ok_) break;
            byte = std::exchange(rest_, rest_.subspan(1))[0];
            folded |= std::int64_t{byte & 0x7f} << shift;
        }
        value = folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
        ok_ = ok_ && value >= min && value <= max;
        if (!ok_) value = min;
    }

private:
    ByteView rest_;
    bool ok_ = true;
};

}  // namespace shrapnel::inline engine::stored
