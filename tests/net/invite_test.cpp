#include "net/invite.hpp"

#include <gmock/gmock.h>

#include "support/memory_files.hpp"
#include "support/pasted_forms.hpp"

namespace shrapnel::net {
namespace {

using testing::HasSubstr;

constexpr Fingerprint invite_key{0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99, 0xaa, 0xbb};

Invite home_invite() {
    return {{{"203.0.113.7", 4000}, {"2001:db8::7"}, {"192.168.1.20"}}, invite_key};
}

std::vector<Invite> invites_of_each_shape() {
    return {home_invite(),
            {{{"2001:db8::", 4000}, {"my-game.example.org", 1}, {"fd00::", 65535}}, invite_key},
            {{{"shrapnel"}, {"192.0.2.1"}}, invite_key},
            {{{"fe80::1%3d"}, {"fe80::2%25"}}, invite_key},
            {{{"192.0.2.1"}}, invite_key},
            {{{"192.0.2.1"}, {"::1"}}},
            {{{"192.0.2.1"}}}};
}

std::string with_each_replaced(std::string_view text, const std::map<char, std::string>& replacements) {
    std::string changed;
    for (const char letter : text)
        changed += replacements.contains(letter) ? replacements.at(letter) : std::string{letter};
    return changed;
}

TEST(Invite, HoldsTheBestAddressThenTheKeyThenTheOthers) {
    EXPECT_EQ(
        home_invite().text(),
        "shrapnel://203.0.113.7:4000?key=00112233445566778899aabb+[2001:db8::7]:27777+192.168.1.20:27777");
    EXPECT_EQ((Invite{{{"a", 1}, {"b", 2}}}.text()), "shrapnel://a:1?also=b:2");
    EXPECT_EQ((Invite{{{"a", 1}}}.text()), "shrapnel://a:1");
}

TEST(Invite, HasTheFingerprintThatPeopleCompare) {
    const Key key{1, 2, 3};
    EXPECT_EQ(to_hex(fingerprint_of(key)), with_each_replaced(fingerprint(key), {{'-', ""}}));
}

TEST(Invite, MayBeAPlainAddress) {
    for (const char* text : {"Example.org", "192.168.1.20 4000", "::1", "<shrapnel://[::1]:9/>", "host:1?",
                             "http://host:1/?utm_source=chat&keyword=game#top", "[::1]:9?list[]",
                             "http://host:1/?id=0123456789abcdef0123456789abcdef"})
        EXPECT_EQ(parse_invite(text), Invite{{parse_endpoint(text).value()}}) << text;
    EXPECT_THAT(test::error_of(parse_invite("host:0")), HasSubstr("port 0 is not between"));
}

TEST(Invite, IsFoundInsideWhatChatProgramsPutAroundIt) {
    for (const Invite& invite : invites_of_each_shape()) {
        for (const char* form : test::pasted_forms) {
            const std::string text = fmt::format(fmt::runtime(form), invite.text());
            EXPECT_EQ(parse_invite(text), invite) << text;
            EXPECT_EQ(parse_endpoint(text), invite.endpoints.front()) << text;
        }
    }
}

TEST(Invite, SurvivesBeingRewritten) {
    const std::vector<std::map<char, std::string>> rewrites{
        {{'?', "/?"}},
        {{'?', "?utm_source=chat&"}},
        {{'+', " "}},
        {{'[', "%5B"}, {']', "%5D"}, {'+', "%2B"}, {'=', "%3D"}, {'?', "%3F"}},
        {{'[', "\\["}, {']', "\\]"}, {'+', "\\+"}, {'=', "\\="}, {'.', "\\."}},
        {{'a', "A"}, {'b', "B"}, {'k', "K"}, {'s', "S"}}};
    for (const auto& rewrite : rewrites) {
        const std::string text = with_each_replaced(home_invite().text(), rewrite);
        EXPECT_EQ(parse_invite(text), home_invite()) << text;
    }
    EXPECT_EQ(parse_invite(home_invite().text() + "&utm_source=chat"), home_invite());
}

TEST(Invite, ThatIsCutInItsKeyIsRefused) {
    const std::string link = home_invite().text();
    for (std::size_t length = link.find('?') + 2; length < link.find('+'); ++length)
        EXPECT_THAT(test::error_of(parse_invite(link.substr(0, length))), HasSubstr("key is cut short"))
            << length;
}

TEST(Invite, NeverLosesItsKeyToOneWrongCharacterOrALaterCut) {
    const std::string link = home_invite().text();
    for (std::size_t at = link.find('?'); at < link.size(); ++at) {
        std::vector<std::string> damaged{std::string{link}.erase(at, 1)};
        for (const char* letter : {"x", " ", "/", "&", "+", "."}) {
            damaged.push_back(std::string{link}.replace(at, 1, letter));
            damaged.push_back(std::string{link}.insert(at, letter));
        }
        if (at >= link.find('+')) damaged.push_back(link.substr(0, at));
        for (const std::string& text : damaged) {
            const auto invite = parse_invite(text);
            EXPECT_TRUE(!invite || invite->key == invite_key) << text;
        }
    }
}

TEST(Invite, NamesEachFault) {
    const std::string start = Invite{{{"host"}}, invite_key}.text();
    const std::map<std::string, std::string> cases{
        {start + "0", "key is cut short or damaged; ask the host for the whole invite again"},
        {start + "&key=ffffffffffffffffffffffff", "two keys"},
        {start + "+192.168.1.2", "address \"192.168.1.2\" is cut short"},
        {start + "+[2001:db8", "address \"[2001:db8\" is cut short"},
        {start + "+a:1+a:2+a:3+a:4+a:5+a:6+a:7+a:8", "at most 8 addresses"}};
    for (const auto& [text, fault] : cases)
        EXPECT_THAT(test::error_of(parse_invite(text)), HasSubstr(fault)) << text;
}

TEST(Invite, OfTheGreatestLengthIsReadWhole) {
    const Invite longest{std::vector(Invite::max_endpoints, Endpoint{std::string(253, 'x'), 65535}),
                         invite_key};
    EXPECT_EQ(parse_invite(longest.text()), longest);
}

TEST(Invite, HasNoCharacterThatEndsAWordInAShell) {
    EXPECT_EQ(home_invite().text().find_first_of(" \"'`$&|;<>(){}^%!#*~\\"), std::string::npos);
}

}  // namespace
}  // namespace shrapnel::net
