#include "net/bulk/congestion_control.hpp"

#include <algorithm>
#include <utility>

namespace shrapnel::net {
namespace {

constexpr double least_rate = 4;
constexpr Duration burst = 10ms;
constexpr Duration receipt_delay = 15ms;

}  // namespace

// The rate alone would go on filling a queue until news of it came back. The window follows what has been
// carried, so it caps the queue at once.
bool CongestionControl::allows(Time now, std::size_t in_flight) const {
    return paid_until_ <= now && static_cast<double>(in_flight) < window_;
}

void CongestionControl::note_sent(Time now) {
    paid_until_ = std::max(paid_until_, now - burst) + std::chrono::duration_cast<Duration>(1s / rate_);
}

void CongestionControl::note_round_trip(Duration round_trip) {
    round_trip_ = (7 * round_trip_.value_or(round_trip) + round_trip) / 8;
    least_ = std::min(least_, round_trip);
    least_ever_ = std::min(least_ever_, round_trip);
}

void CongestionControl::note_fate(bool lost) {
    constexpr int batch = 64;
    ++settled_;
    lost_ += lost ? 1 : 0;
    if (++judged_ < batch) return;
    const double loss = static_cast<double>(std::exchange(lost_, 0)) / std::exchange(judged_, 0);
    const double usual = usual_loss_.value_or(std::min(loss, 0.25));
    if (loss > usual + 0.12) {
        rate_ = std::max(rate_ * 0.8, least_rate);
        starting_ = false;
        usual_loss_ = usual;
    } else {
        usual_loss_ = std::min(usual + (loss - usual) / 16, 0.25);
    }
}

void CongestionControl::adjust(Time now) {
    if (!began_) began_ = now;
    if (least_ == Duration::max() || settled_ < 4 || now - *began_ < std::max<Duration>(least_, 60ms)) return;
    const double carried = std::exchange(settled_, 0) / seconds_in(now - *began_);
    // The quickest of a round has been spared the jitter, so what it has over the quickest ever is a queue.
    const Duration queue = std::exchange(least_, Duration::max()) - least_ever_;
    const Duration tolerated = tolerated_queue + least_ever_ / 16;
    if (queue > tolerated) {
        rate_ = std::clamp(carried * 0.85, rate_ * 0.4, rate_ * 0.9);
        starting_ = false;
    } else if (rate_ < 2 * carried) {
        rate_ = starting_ ? rate_ * (queue < tolerated / 2 ? 1.5 : 1.1) : rate_ * 1.05 + 1;
    }
    rate_ = std::max(rate_, least_rate);
    const Duration cycle = least_ever_ + tolerated + receipt_delay;
    window_ = 2 + (starting_ ? 1.5 : 1.25) * std::max(carried, std::exchange(carried_before_, carried)) *
                      seconds_in(cycle);
    began_ = now;
}

}  // namespace shrapnel::net
