#include "net/invite.hpp"

#include <algorithm>

#include "engine/text.hpp"
#include "net/pasted_address.hpp"

namespace shrapnel::net {
namespace {

constexpr std::string_view key_parameter = "key=";
constexpr std::string_view also_parameter = "also=";

tl::unexpected<std::string> damaged_invite(std::string_view fault) {
    return fail("{}; ask the host for the whole invite again", fault);
}

// In a link, the percent sign before an IPv6 zone must itself be escaped.
std::string link_text(const Endpoint& endpoint) {
    std::string text = endpoint.text();
    if (const auto zone = text.find('%'); zone != std::string::npos) text.insert(zone + 1, "25");
    return text;
}

// The parts of `text` between any of the separators, without the empty ones.
std::vector<std::string_view> parts_between(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (end > 0) parts.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

// Chat programs add parameters of their own, which are ignored. This tells them from what is left of a key:
// the beginning of its name, or about as many hexadecimal digits as it has.
bool is_remnant_of_key(std::string_view parameter) {
    constexpr std::size_t fewest_digits = 20;
    constexpr std::size_t most_digits = 28;
    for (std::size_t at = 0; at < parameter.size();) {
        const std::size_t end =
            std::min(parameter.find_first_not_of("0123456789abcdef", at), parameter.size());
        if (end - at >= fewest_digits && end - at <= most_digits) return true;
        at = end + 1;
    }
    return key_parameter.starts_with(parameter);
}

// `list` has a plus sign before each address. A program that takes the link for a form makes those spaces.
Result<> add_endpoints(std::string_view list, Invite& invite) {
    for (const std::string_view text : parts_between(list, "+ ")) {
        const auto endpoint = parse_endpoint(text);
        // An invite spells each address out, so one that has no port has lost its end.
        if (!endpoint || endpoint->text() != text)
            return damaged_invite(fmt::format("the invite's address \"{}\" is cut short or damaged", text));
        if (invite.endpoints.size() == Invite::max_endpoints)
            return fail("an invite has at most {} addresses", Invite::max_endpoints);
        invite.endpoints.push_back(*endpoint);
    }
    return {};
}

Result<> add_key_and_endpoints(std::string_view value, Invite& invite) {
    if (invite.key) return damaged_invite("the invite has two keys");
    const std::size_t key_end = std::min(value.find_first_of("+ "), value.size());
    if (!from_hex(value.substr(0, key_end), invite.key.emplace()))
        return damaged_invite("the invite's key is cut short or damaged");
    return add_endpoints(value.substr(key_end), invite);
}

}  // namespace

Fingerprint fingerprint_of(const Key& public_key) {
    Fingerprint bytes{};
    std::copy_n(sha256(public_key).begin(), bytes.size(), bytes.begin());
    return bytes;
}

std::string Invite::text() const {
    std::vector<std::string> rest;
    if (key) rest.push_back(to_hex(*key));
    for (std::size_t at = 1; at < endpoints.size(); ++at) rest.push_back(link_text(endpoints[at]));
    std::string link = std::string{link_scheme} + link_text(endpoints.front());
    if (!rest.empty()) link += fmt::format("?{}{}", key ? key_parameter : also_parameter, join(rest, "+"));
    return link;
}

Result<Invite> parse_invite(std::string_view pasted) {
    const auto best = parse_endpoint(pasted);
    if (!best) return fail(best);
    Invite invite{.endpoints = {*best}};
    const std::string query = pasted_query(pasted);
    const auto parameters = parts_between(query, "?&#/");
    for (const std::string_view parameter : parameters) {
        Result<> added;
        if (parameter.starts_with(key_parameter)) {
            added = add_key_and_endpoints(parameter.substr(key_parameter.size()), invite);
        } else if (parameter.starts_with(also_parameter)) {
            added = add_endpoints(parameter.substr(also_parameter.size()), invite);
        }
        if (!added) return fail(added);
    }
    const auto is_lost_key = [](std::string_view parameter) {
        return !parameter.starts_with(also_parameter) && is_remnant_of_key(parameter);
    };
    if (!invite.key && std::ranges::any_of(parameters, is_lost_key))
        return damaged_invite("the invite's key is cut short or damaged");
    return invite;
}

}  // namespace shrapnel::net
