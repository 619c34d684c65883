#include "server/social/permissions_replicator.hpp"

#include "server/match/map_list.hpp"

namespace shrapnel::server {
namespace {

// Both lists together must fit in one packet. What is left out can still be typed.
std::vector<std::string> as_many_as_fit(const std::vector<std::string>& names) {
    constexpr std::size_t max_bytes = 560;
    std::vector<std::string> listed;
    std::size_t bytes = 0;
    for (const std::string& name : names) {
        bytes += name.size() + 1;
        if (bytes > max_bytes || listed.size() == protocol::Permissions::max_listed) break;
        if (name.size() <= protocol::max_title_bytes) listed.push_back(name);
    }
    return listed;
}

}  // namespace

void PermissionsReplicator::update() {
    const std::pair state{sessions_.ever_added(), roles_.revision()};
    if (sent_for_ == state) return;
    sent_for_ = state;
    protocol::Permissions permissions{.kick_votes = *context_.settings.vote_kick,
                                      .vote_list = as_many_as_fit(labels_of(*context_.settings.vote_list))};
    for (Session* session : sessions_.all()) {
        permissions.role = roles_.of(session->key());
        permissions.maps.clear();
        if (permissions.role >= Role::moderator) permissions.maps = as_many_as_fit(voting_.maps());
        if (!session->knows_protocol_3() || session->permissions_sent == permissions) continue;
        session->permissions_sent = permissions;
        session->send({permissions});
    }
}

}  // namespace shrapnel::server
