// Gets the map that a server has named: from this machine if it is there, else from the server.
#pragma once

#include <functional>

#include "content/map_library.hpp"
#include "engine/bounded_queue.hpp"
#include "engine/io/log.hpp"
#include "net/bulk/receiver.hpp"
#include "net/connection/connection.hpp"
#include "protocol/messages.hpp"

namespace shrapnel::client {

struct MapSource {
    content::MapLibrary* library = nullptr;
    // Runs a job off the calling thread, so that a slow disk does not stall the client. If it is null, jobs
    // run inline.
    std::function<void(std::function<void()>)> in_background = nullptr;
};

class MapFetch {
public:
    enum class Step : std::uint8_t { searching, downloading, unpacking };

    MapFetch(MapSource source, const protocol::MatchInfo& match, Log* log);

    void receive(Time now, ByteView chunk);
    // Returns nothing while the fetch is in progress, and then the level or the error.
    std::optional<Result<content::LevelPtr>> update(Time now, net::Connection& connection,
                                                    net::Outbox& outbox);

    const content::MapHash& hash() const { return hash_; }
    Step step() const { return step_; }
    std::size_t received() const { return receiver_.received(); }
    std::size_t size() const { return size_; }

private:
    using Results = BoundedQueue<Result<content::LevelPtr>>;

    // The job is skipped if this MapFetch is destroyed before the job starts.
    void start(Step step, std::function<void(Results&)> job);
    void unpack();

    MapSource source_;
    Log* log_;
    std::string name_;
    content::MapHash hash_;
    std::size_t size_;
    net::BulkReceiver receiver_;
    Step step_ = Step::searching;
    std::shared_ptr<Results> results_ = std::make_shared<Results>(1);
};

}  // namespace shrapnel::client
