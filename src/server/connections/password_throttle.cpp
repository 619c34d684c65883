#include "server/connections/password_throttle.hpp"

#include <algorithm>

namespace shrapnel::server {

bool PasswordThrottle::may_try(Time now, const net::Address& address) const {
    const auto record = records_.find(address.subscriber());
    return record == records_.end() || now >= record->second.until;
}

void PasswordThrottle::note_wrong(Time now, const net::Address& address) {
    constexpr std::size_t max_records = 4096;
    constexpr Duration forgiven_after = 10min;
    if (records_.size() == max_records) {
        records_.erase(
            std::ranges::min_element(records_, {}, [](const auto& entry) { return entry.second.until; }));
    }
    Record& record = records_[address.subscriber()];
    if (now - record.until > forgiven_after) record.delay = {};
    record.delay = std::clamp<Duration>(record.delay * 2, 1s, 4s);
    record.until = now + record.delay;
}

}  // namespace shrapnel::server
