// A bounded queue between threads.
#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace shrapnel::inline engine {

// Its room is taken at the start, so a push does not need the heap.
template <typename T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) : items_(capacity) {}

    // False, with the item dropped, if the box is full.
    bool push(T item) {
        const std::scoped_lock lock{mutex_};
        if (count_ == items_.size()) return false;
        items_[(first_ + count_++) % items_.size()] = std::move(item);
        return true;
    }

    std::optional<T> pop() {
        const std::scoped_lock lock{mutex_};
        if (count_ == 0) return std::nullopt;
        --count_;
        return std::exchange(items_[std::exchange(first_, (first_ + 1) % items_.size())], std::nullopt);
    }

    std::size_t size() const {
        const std::scoped_lock lock{mutex_};
        return count_;
    }

private:
    mutable std::mutex mutex_;
    std::vector<std::optional<T>> items_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

}  // namespace shrapnel::inline engine
