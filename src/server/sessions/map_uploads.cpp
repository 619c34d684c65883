#include "server/sessions/map_uploads.hpp"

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
    // When a map comes back, a late receipt from the time before tells of pieces that have been thrown away.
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

void MapUploads::update(Time now, std::int64_t bytes_per_second, net::Outbox& outbox) {
    constexpr Duration burst = 10ms;
    std::erase_if(uploads_, [&](const Upload& upload) {
        return upload.sender.complete() || now > upload.last_heard + 2s;
    });
    const auto spent = std::ranges::find_if(
        uploads_, [&](const Upload& upload) { return upload.sent_in_turn > 2 * level_->bundle.size(); });
    if (spent != uploads_.end()) {
        spent->sent_in_turn = 0;
        std::rotate(spent, spent + 1, uploads_.end());
    }
    for (Upload& upload : uploads_) {
        while (paid_until_ <= now) {
            const auto chunk = upload.sender.poll_chunk(now);
            if (!chunk) break;
            upload.to->send_bulk(now, chunk->view(), outbox);
            upload.sent_in_turn += chunk->size();
            paid_until_ = std::max(paid_until_, now - burst) +
                          Duration{1s} * std::ssize(outbox.back().packet.view()) / bytes_per_second;
        }
    }
}

}  // namespace shrapnel::server
