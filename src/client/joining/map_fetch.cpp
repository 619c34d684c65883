#include "client/joining/map_fetch.hpp"

#include "content/limits.hpp"
#include "engine/text.hpp"

namespace shrapnel::client {

static_assert(protocol::max_map_bytes == content::max_bundle_bytes &&
              net::chunks_in(protocol::max_map_bytes) <= net::max_chunks);

MapFetch::MapFetch(MapSource source, const protocol::MatchInfo& match, Log* log)
    : source_{std::move(source)},
      log_{log},
      name_{clean_line(match.map_name, protocol::max_title_characters, protocol::max_title_bytes)},
      hash_{match.map_hash},
      size_{match.map_bytes},
      receiver_{protocol::stream_of(hash_), match.match, size_} {
    start(Step::searching, [library = source_.library, name = name_, hash = hash_](Results& results) {
        results.push(library->find(name, hash));
    });
}

void MapFetch::start(Step step, std::function<void(Results&)> job) {
    step_ = step;
    const auto run = [work = std::move(job), wanted = std::weak_ptr{results_}] {
        if (const auto results = wanted.lock()) work(*results);
    };
    if (source_.in_background) {
        source_.in_background(run);
    } else {
        run();
    }
}

void MapFetch::receive(Time now, ByteView chunk) {
    if (step_ == Step::downloading) receiver_.receive(now, chunk);
}

void MapFetch::unpack() {
    start(Step::unpacking, [library = source_.library, name = name_, hash = hash_, log = log_,
                            bundle = std::make_shared<Bytes>(receiver_.take())](Results& results) {
        const auto level = library->adopt(name, hash, std::move(*bundle));
        results.push(level);
        if (!level) return;
        const auto kept = library->keep(**level);
        if (log)
            log->info("got the map {} from the server ({} KiB)", name,
                      ((*level)->bundle.size() + 1023) / 1024);
        if (log && !kept) log->warn("{}; the map will have to be sent again next time", kept.error());
    });
}

std::optional<Result<content::LevelPtr>> MapFetch::update(Time now, net::Connection& connection,
                                                          net::Outbox& outbox) {
    // The map may be in memory already: the host's player shares the server's copy, and the clients of a
    // swarm share the first one's.
    if (content::LevelPtr level = source_.library->in_use(hash_)) return level;
    if (auto result = results_->pop()) {
        if (!*result) return fail("The server's map \"{}\" cannot be used: {}.", name_, result->error());
        if (**result) return result;
        step_ = Step::downloading;
    }
    if (step_ != Step::downloading) return std::nullopt;
    if (const auto ack = receiver_.poll_ack(now))
        connection.send_bulk(now, net::Packet::of(*ack).view(), outbox);
    if (receiver_.complete()) unpack();
    return std::nullopt;
}

}  // namespace shrapnel::client
