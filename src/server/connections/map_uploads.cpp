#include "server/connections/map_uploads.hpp"

#include "protocol/messages.hpp"

namespace shrapnel::server {

void MapUploads::offer(content::LevelPtr level) {
    if (level_ && level_->hash == level->hash) return;
    uploads_.clear();
    level_ = std::move(level);
}

bool MapUploads::receive(Time now, net::Connection& from, ByteView ack) {
    const auto decoded = net::decode<net::BulkAck>(ack);
    if (!decoded || decoded->stream != protocol::stream_of(level_->hash)) return decoded.has_value();
    auto upload = std::ranges::find(uploads_, &from, &Upload::to);
    // If a map is played again, a late ack from the earlier download would claim chunks that the client has
    // discarded. So each download has an attempt number.
    const int newer_by =
        upload == uploads_.end() ? 1 : static_cast<std::int8_t>(decoded->attempt - upload->attempt);
    if (newer_by < 0) return true;
    if (newer_by > 0) {
        forget(from);
        upload = uploads_.insert(uploads_.end(),
                                 {&from, decoded->attempt, {decoded->stream, level_->bundle}, now});
    }
    upload->last_heard = now;
    upload->sender.receive(now, *decoded);
    return true;
}

void MapUploads::forget(const net::Connection& connection) {
    std::erase_if(uploads_, [&](const Upload& upload) { return upload.to == &connection; });
}

bool MapUploads::serves(const net::Connection& connection) const {
    return std::ranges::find(uploads_, &connection, &Upload::to) != uploads_.end();
}

void MapUploads::update(Context& context) {
    constexpr Duration burst = 10ms;
    constexpr Duration timeout = 2s;
    const Time now = context.now;
    const std::int64_t bytes_per_second = std::int64_t{*context.settings.map_rate} * 1024;
    context.timer.begin(FramePhase::send);
    std::erase_if(uploads_, [&](const Upload& upload) {
        return upload.sender.complete() || context.waited_since(upload.last_heard) > timeout;
    });
    const auto spent = std::ranges::find_if(
        uploads_, [&](const Upload& upload) { return upload.sent_in_turn > 2 * level_->bundle.size(); });
    if (spent != uploads_.end()) {
        spent->sent_in_turn = 0;
        std::rotate(spent, spent + 1, uploads_.end());
    }
    for (Upload& upload : uploads_) {
        while (next_send_ <= now) {
            const auto chunk = upload.sender.poll_chunk(now);
            if (!chunk) break;
            upload.to->send_bulk(now, chunk->view(), context.outbox);
            const std::size_t sent = context.outbox.back().packet.size();
            context.counters.bytes_out += sent;
            upload.sent_in_turn += chunk->size();
            next_send_ = std::max(next_send_, now - burst) +
                         Duration{1s} * static_cast<std::int64_t>(sent) / bytes_per_second;
        }
    }
}

}  // namespace shrapnel::server
