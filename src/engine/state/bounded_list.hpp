// A list of plain values with inline storage, so it never allocates. Unused capacity is neither zeroed nor
// copied.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <initializer_list>

namespace shrapnel::inline engine {

template <typename T, std::size_t Capacity>
class BoundedList {
public:
    static constexpr std::size_t capacity = Capacity;

    // NOLINTNEXTLINE(modernize-use-equals-default): with a defaulted one, `{}` would zero the storage.
    BoundedList() {}
    BoundedList(std::initializer_list<T> values) { append(values); }
    BoundedList(const BoundedList& other) { append(other); }
    BoundedList& operator=(const BoundedList& other) {
        if (this == &other) return *this;
        size_ = 0;
        append(other);
        return *this;
    }
    ~BoundedList() = default;

    bool operator==(const BoundedList& other) const { return std::ranges::equal(*this, other); }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return values_.data(); }
    const T* data() const { return values_.data(); }
    T* begin() { return data(); }
    const T* begin() const { return data(); }
    T* end() { return data() + size_; }
    const T* end() const { return data() + size_; }
    T& operator[](std::size_t index) { return values_[index]; }
    const T& operator[](std::size_t index) const { return values_[index]; }
    const T& back() const { return values_[size_ - 1]; }

    // New elements are uninitialised, and the caller must fill them.
    void resize(std::size_t size) {
        assert(size <= Capacity);
        size_ = size;
    }
    void assign(std::size_t count, const T& value) {
        resize(count);
        std::fill(begin(), end(), value);
    }
    void push_back(const T& value) {
        resize(size_ + 1);
        values_[size_ - 1] = value;
    }
    T& emplace_back() {
        resize(size_ + 1);
        return values_[size_ - 1] = T{};
    }
    void append(const auto& values) {
        resize(size_ + values.size());
        std::copy(values.begin(), values.end(), end() - values.size());
    }

private:
    std::size_t size_ = 0;
    std::array<T, Capacity> values_;
};

}  // namespace shrapnel::inline engine
