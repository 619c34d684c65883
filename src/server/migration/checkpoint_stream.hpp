// Carries checkpoints over the standby link, one at a time. Each is compressed against the last one that
// arrived, and cut into parts. The successor's reports say which parts it has.
//
//   host                                       successor
//   checkpoint 7 against 6: parts 0, 1    ->   (part 0 is lost)
//                                         <-   has 6; of 7, part 1
//   checkpoint 7 against 6: part 0        ->
//                                         <-   has 7
#pragma once

#include <optional>
#include <vector>

#include "net/datagram.hpp"
#include "protocol/migration.hpp"

namespace shrapnel::server {

// A payload from the host.
struct CheckpointPart {
    static constexpr std::size_t max_bytes = 1100;
    static constexpr std::size_t max_count = 64;

    std::uint32_t number = 0;  // Checkpoints count from 1.
    std::uint32_t base = 0;    // 0 is none.
    std::uint8_t count = 1;
    std::uint8_t index = 0;
    Bytes bytes{};

    void serialize(auto& stream) {
        stream.whole(number);
        stream.whole(base);
        stream.ranged(count, 1, max_count);
        stream.ranged(index, 0, count - 1);
        stream.text(bytes, max_bytes);
    }
};

struct CheckpointAck {
    std::uint32_t complete = 0;
    std::uint32_t partial = 0;
    std::vector<std::uint8_t> parts{};  // The indexes of those that have arrived of `partial`.

    void serialize(auto& stream) {
        stream.whole(complete);
        stream.whole(partial);
        stream.list(parts, CheckpointPart::max_count,
                    [&](std::uint8_t& index) { stream.ranged(index, 0, CheckpointPart::max_count - 1); });
    }
};

// A payload from the successor.
struct StandbyReport {
    CheckpointAck ack{};
    bool has_map = false;                  // That of the complete checkpoint.
    std::vector<game::ActorId> reached{};  // The guests who have a path open.

    void serialize(auto& stream) {
        ack.serialize(stream);
        stream.flag(has_map);
        stream.list(reached, protocol::max_migrating_players,
                    [&](game::ActorId& id) { protocol::player_field(stream, id); });
    }
};

class CheckpointSender {
public:
    bool idle() const { return parts_.empty(); }
    // It replaces one that is still under way. Returns false if it is too large to send.
    bool begin(Bytes checkpoint);
    // The part that has waited longest, unless that was sent within `resend_after`.
    std::optional<CheckpointPart> poll(Time now, Duration resend_after);
    // Returns true if this completes the checkpoint that is under way.
    bool acknowledge(const CheckpointAck& ack);

private:
    struct Unacknowledged {
        CheckpointPart part;
        Time sent = Time::min();
    };

    std::uint32_t number_ = 0;
    Bytes bytes_;
    std::uint32_t base_number_ = 0;
    Bytes base_;
    std::vector<Unacknowledged> parts_;
};

class CheckpointReceiver {
public:
    // Returns the checkpoint's bytes if this part completes one that can be unpacked.
    std::optional<Bytes> receive(const CheckpointPart& part);
    CheckpointAck ack() const;

private:
    struct Complete {
        std::uint32_t number = 0;
        Bytes bytes{};
    };

    // The newest two, since a hand-over does not wait for the checkpoint before it to be acknowledged.
    Complete newest_;
    Complete previous_;
    std::uint32_t partial_ = 0;
    std::vector<std::optional<Bytes>> parts_;
};

}  // namespace shrapnel::server
