#include "server/social/chat_replicator.hpp"

#include <algorithm>

namespace shrapnel::server {
namespace {

// The budget, in bytes per second. Its second part lets a crowd read about one line a second.
constexpr std::int64_t chat_base_rate = 16'000;
constexpr std::int64_t chat_rate_per_client = 64;
constexpr Duration chat_burst = 2s;
constexpr Duration max_chat_wait = 30s;
constexpr std::size_t max_waiting_lines = 256;

}  // namespace

void ChatReplicator::add(const protocol::Chat& chat, const protocol::PlayerInfo* speaker) {
    Line& line = lines_.emplace_back(Line{.chat = chat, .added = context_.now});
    if (speaker) {
        line.speaker_name = speaker->name;
        line.team = speaker->team;
    }
    update();
}

void ChatReplicator::drop_lines_of(game::ActorId speaker) {
    for (Line& line : lines_) line.dropped = line.dropped || line.chat.from == speaker;
}

void ChatReplicator::update() {
    if (lines_.empty()) return;
    send_waiting();
    std::uint64_t oldest_wanted = end();
    for (const Session* session : sessions_.all())
        oldest_wanted = std::min(oldest_wanted, session->next_chat_line);
    while (!lines_.empty() && (first_ < oldest_wanted || lines_.size() > max_waiting_lines ||
                               context_.now - lines_.front().added > max_chat_wait)) {
        lines_.pop_front();
        ++first_;
    }
}

// The clients take turns at one line each, until the budget is spent or a whole round sends nothing.
void ChatReplicator::send_waiting() {
    const std::span<Session* const> readers = sessions_.all();
    for (std::size_t idle = 0; idle < readers.size() && budget_full_at_ < context_.now + chat_burst;) {
        next_reader_ = (next_reader_ + 1) % readers.size();
        idle = send_next(*readers[next_reader_]) ? 0 : idle + 1;
    }
}

// Returns false if the client is up to date, or cannot take a line now.
bool ChatReplicator::send_next(Session& session) {
    if (session.next_chat_line == end() || !session.link().has_space_for_text()) return false;
    if (session.next_chat_line < first_) {
        session.next_chat_line = first_;
        if (session.skipped_chat_notices.allow(context_.now))
            session.send_notice("There is too much chat, so some of it was skipped.");
        return true;
    }
    const Line& line = lines_[session.next_chat_line++ - first_];
    if (line.dropped || (line.chat.to_team && session.player().team != line.team)) return true;

    const std::size_t backlog = session.connection().backlog();
    send(session, line);
    const auto bytes = static_cast<std::int64_t>(session.connection().backlog() - backlog);
    const std::int64_t rate = chat_base_rate + chat_rate_per_client * std::ssize(sessions_.all());
    budget_full_at_ = std::max(budget_full_at_, context_.now) + Duration{1s} * bytes / rate;
    return true;
}

// A chat message holds only the speaker's id, so the client is first sent the name if it lacks it. If the
// speaker has left or changed their name since, the server quotes them.
void ChatReplicator::send(Session& session, const Line& line) {
    if (const auto& from = line.chat.from) {
        const auto speaker = roster_.players().find(*from);
        if (speaker == roster_.players().end() || speaker->second.name != line.speaker_name) {
            session.send_notice(fmt::format("{} said{}: {}", line.speaker_name,
                                            line.chat.to_team ? " to the team" : "", line.chat.text));
            return;
        }
        roster_replicator_.send_name(session, *from);
    }
    session.send({line.chat});
}

}  // namespace shrapnel::server
