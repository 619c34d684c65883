// Players' votes on the map, the mode and kicks: who may call one, and what happens when it passes.
#pragma once

#include "server/match/map_list.hpp"
#include "server/match/vote_count.hpp"
#include "server/social/moderation.hpp"

namespace shrapnel::server {

class Voting {
public:
    struct Parts {
        Context& context;
        const SessionTable& sessions;
        const Mutes& mutes;
        Broadcaster& broadcaster;
        Chat& chat;
        Moderation& moderation;
    };

    explicit Voting(const Parts& parts) : parts_{parts} {}

    // Without sv_vote_list, only these maps can be voted for, so that a player can never name a file.
    void offer_maps(std::vector<std::string> names) { maps_ = std::move(names); }
    const std::vector<std::string>& maps() const { return maps_; }
    // Call when the settings have changed.
    void configure() { list_ = parse_map_list(*parts_.context.settings.vote_list); }
    // Casts a vote, or calls one.
    void receive(Session& session, const protocol::Vote& vote);
    // Ends the vote that is under way as if it had failed, and returns what it was for.
    Result<Proposal> veto();
    // Nobody can vote while the server stands still, so that time is given back.
    void allow_for_stall(Duration stall) { count_.extend(stall); }
    const VoteCount& count() const { return count_; }
    // Goes on with another host's vote, if it had one.
    void resume(VoteCount count) {
        count_ = std::move(count);
        info_sent_ = {};
    }

    // Call once a frame.
    void update();

private:
    Result<> call(const Session& caller, const protocol::Vote& vote);
    Result<Proposal> proposal_for(const protocol::Vote& vote) const;
    Result<Proposal> proposal_from_list(protocol::Vote::Kind kind, const std::string& subject) const;
    Result<Proposal> proposal_to_kick(const std::string& player) const;
    // Null unless sv_vote_list has an entry with this label.
    const MapListEntry* listed(const std::string& label) const;
    // Why the vote that is under way may not go on. Null if it may.
    const char* reason_to_cancel(const Proposal& proposal) const;
    bool caller_may_call() const;
    void announce_end(const Proposal& proposal, std::string_view result, std::string_view wording);
    void carry_out(const Proposal& proposal);

    Parts parts_;
    VoteCount count_;
    std::vector<std::string> maps_;
    std::vector<MapListEntry> list_ = parse_map_list(*parts_.context.settings.vote_list);
    protocol::VoteInfo info_sent_;
};

}  // namespace shrapnel::server
