// A bounded queue between threads.
#pragma once

#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace shrapnel::inline engine {

// The storage is allocated once, in the constructor, so a push never allocates.
template <typename T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) : items_(capacity) {}

    // Returns false, and drops the item, if the queue is full.
    bool push(T item) {
        const std::scoped_lock lock{mutex_};
        if (count_ == items_.size()) return false;
        items_[(first_ + count_) % items_.size()] = std::move(item);
        ++count_;
        return true;
    }

    std::optional<T> pop() {
        const std::scoped_lock lock{mutex_};
        if (count_ == 0) return std::nullopt;
        std::optional<T>& slot = items_[first_];
        first_ = (first_ + 1) % items_.size();
        --count_;
        return std::exchange(slot, std::nullopt);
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
