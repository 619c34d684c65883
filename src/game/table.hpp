// Tables that have one row for each value of an enum, and are checked when they are compiled.
#pragma once

#include <array>
#include <cstddef>

namespace shrapnel::game {

template <typename Enum>
constexpr std::size_t index_of(Enum value) {
    return static_cast<std::size_t>(value);
}

// A row has an `id`, whose enum ends with `count`.
template <typename Row>
using Table = std::array<Row, index_of(decltype(Row::id)::count)>;

// A missing row is filled with zeros by the compiler, and so fails this too.
template <typename Row, std::size_t Size>
consteval bool has_one_row_each(const std::array<Row, Size>& table) {
    for (std::size_t index = 0; index < Size; ++index) {
        if (index_of(table[index].id) != index) return false;
    }
    return true;
}

template <typename Row, std::size_t Size, typename Field>
constexpr std::array<Field, Size> column(const std::array<Row, Size>& table, Field Row::* field) {
    std::array<Field, Size> values{};
    for (std::size_t index = 0; index < Size; ++index) values[index] = table[index].*field;
    return values;
}

}  // namespace shrapnel::game
