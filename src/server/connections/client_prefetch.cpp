#include "server/connections/client_prefetch.hpp"

#include "engine/prefetch.hpp"

// Each function works on three clients: one's session, another's replicator, and what a third's replicator
// will read. It takes three steps because a pointer can only be followed once it has been loaded.
namespace shrapnel::server {
namespace {

void prefetch_replicator(const Session& session, std::size_t bytes) {
    if (const Replicator* replicator = session.replicator())
        prefetch({reinterpret_cast<const std::byte*>(replicator), bytes});
}

}  // namespace

void prefetch_for_usercmds(std::span<Session* const> next) {
    // Taking a usercmd is quicker than a load from memory, so the steps are several clients apart.
    constexpr std::size_t gap = 4;
    if (next.size() <= 3 * gap) return;
    next[3 * gap]->prefetch_input_fields();
    prefetch_replicator(*next[2 * gap], sizeof(Replicator));
    if (const Replicator* replicator = next[gap]->replicator()) replicator->prefetch_usercmd();
}

void prefetch_for_sending(std::span<Session* const> next) {
    constexpr std::size_t replicator_bytes_used = 512;  // The rest is its queue of usercmds.
    if (next.size() < 3) return;
    prefetch_object(*next[2]);
    prefetch_replicator(*next[1], replicator_bytes_used);
    if (const Replicator* replicator = next[0]->replicator()) replicator->prefetch_lists();
}

}  // namespace shrapnel::server
