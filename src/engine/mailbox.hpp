// A bounded queue between threads.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace shrapnel::inline engine {

template <typename T>
class Mailbox {
public:
    explicit Mailbox(std::size_t capacity) : capacity_{capacity} {}

    // False, with the item dropped, if the box is full.
    bool push(T item) {
        const std::scoped_lock lock{mutex_};
        if (items_.size() == capacity_) return false;
        items_.push_back(std::move(item));
        return true;
    }

    std::optional<T> pop() {
        const std::scoped_lock lock{mutex_};
        if (items_.empty()) return std::nullopt;
        std::optional<T> item{std::move(items_.front())};
        items_.pop_front();
        return item;
    }

private:
    std::mutex mutex_;
    std::deque<T> items_;
    std::size_t capacity_;
};

}  // namespace shrapnel::inline engine
