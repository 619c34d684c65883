#include "net/address.hpp"

#include <gmock/gmock.h>

#include "support/memory_files.hpp"
#include "support/pasted_forms.hpp"

namespace shrapnel::net {
namespace {

TEST(Endpoint, ReadsWhatPeoplePaste) {
    const std::map<std::string, Endpoint> cases{
        {" 192.168.1.20 \r\n", {"192.168.1.20"}},
        {"LocalHost", {"localhost"}},
        {"192.168.1.20 4000", {"192.168.1.20", 4000}},
        {"shrapnel:192.168.1.20:4000", {"192.168.1.20", 4000}},
        {"shrapnel:4000", {"shrapnel", 4000}},
        {"\u200bgame.example.org:1234\u00a0", {"game.example.org", 1234}},
        {"10.0.0.1 : 80", {"10.0.0.1", 80}},
        {"::1", {"::1"}},
        {"[::1]", {"::1"}},
        {"[::1]:65535", {"::1", 65535}},
        {"fe80::1%eth0", {"fe80::1%eth0"}}};
    for (const auto& [text, endpoint] : cases) {
        EXPECT_EQ(parse_endpoint(text), endpoint) << text;
        EXPECT_EQ(parse_endpoint(endpoint.text()), endpoint) << text;
    }
}

TEST(Endpoint, IsFoundInsideWhatChatProgramsAndBrowsersPutAroundIt) {
    for (const Endpoint& endpoint :
         {Endpoint{"192.0.2.1", 4000}, Endpoint{"my-game.example.org", 4000}, Endpoint{"2001:db8::", 4000}}) {
        for (const char* scheme : {"", "shrapnel://", "Http://", "https://", "udp://", "//"}) {
            for (const char* form : test::pasted_forms) {
                const std::string text = fmt::format(fmt::runtime(form), scheme + endpoint.text());
                EXPECT_EQ(parse_endpoint(text), endpoint) << text;
            }
        }
    }
    EXPECT_EQ(parse_endpoint("localhost."), Endpoint{"localhost"});
    EXPECT_EQ(parse_endpoint("<fe80::>"), Endpoint{"fe80::"});
    EXPECT_EQ(parse_endpoint("shrapnel:27"), (Endpoint{"shrapnel", 27}));
    EXPECT_EQ(parse_endpoint("shrapnel://%5Bfe80::1%25eth0%5D%3A9"), (Endpoint{"fe80::1%eth0", 9}));
    EXPECT_EQ(parse_endpoint("[fe80::1%25]:9"), (Endpoint{"fe80::1%25", 9}));
}

TEST(Endpoint, IsReadAsOtherKeyboardsTypeIt) {
    for (const char* text : {"１９２．０．２．１：４０", "192。0。2。1：40", "192｡0｡2｡1:40", "١٩٢٫٠٫٢٫١:٤٠",
                             "۱۹۲.۰.۲.۱:۴۰", "१९२.०.२.१:४०", "192,0,2,1:40", R"(192\.0\.2\.1:40)",
                             "192.\u200b0.2\u00ad.1\u223640", "ｓｈｒａｐｎｅｌ：／／192.0.2.1:40"})
        EXPECT_EQ(parse_endpoint(text), (Endpoint{"192.0.2.1", 40})) << text;
    for (const char* text : {"my\u2011host", "my–host", "ＭＹーｈｏｓｔ"})
        EXPECT_EQ(parse_endpoint(text), Endpoint{"my-host"}) << text;
}

TEST(Endpoint, NamesEachFault) {
    const std::map<std::string, std::string> cases{
        {" \n", "empty"},
        {":0", "port 0 is not between"},
        {"host:65536", "port 65536 is not between"},
        {"host:abc", "\"abc\" is not a number"},
        {"host:", "is not a number"},
        {":27777", "no host"},
        {"[::1", "never closed"},
        {"[::1]x", "only :port"},
        {"1234", "not an IPv4 address"},
        {"010.0.0.1", "leading zeros"},
        {"1.2.3.256", "not an IPv4 address"},
        {"host:1:2", "not an IPv6 address"},
        {"%a b:c:]", "not an IPv6 address"},
        {"<>", "empty"},
        {"<shrapnel://host:0/>", "port 0 is not between"},
        {"`host:`", "is not a number"},
        {"ftp://host", "\"ftp://\" does not begin a link to a server"},
        {"http://host/a/b", "leave out \"/a/b\""},
        {"1.2.3.4" + std::string(5000, ' ') + "5", "longer than 4096 bytes"},
        {"my host", "not a host name"}};
    for (const auto& [text, fault] : cases)
        EXPECT_THAT(test::error_of(parse_endpoint(text)), testing::HasSubstr(fault)) << text;
}

TEST(Address, IsWrittenInItsShortestForm) {
    EXPECT_EQ((Address{Family::v4, {10, 0, 0, 1}, 5}).text(), "10.0.0.1:5");
    EXPECT_EQ((Address{Family::v6, {}, 5}).text(), "[::]:5");
    EXPECT_EQ((Address{Family::v6, {0x20, 1, 0xd, 0xb8, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}}).ip_text(),
              "2001:db8:0:0:1::");
}

TEST(Address, IsLabelledByWhoCanReachIt) {
    EXPECT_EQ(reach_of({Family::v4, {192, 168, 1, 2}}, "wlan0"), Reach::lan);
    EXPECT_EQ(reach_of({Family::v4, {172, 31, 1, 2}}, "eth0"), Reach::lan);
    EXPECT_EQ(reach_of({Family::v4, {172, 32, 1, 2}}, "eth0"), Reach::internet);
    EXPECT_EQ(reach_of({Family::v4, {10, 8, 0, 2}}, "wg0"), Reach::vpn);
    EXPECT_EQ(reach_of({Family::v4, {100, 101, 0, 2}}, "tailscale0"), Reach::vpn);
    EXPECT_EQ(reach_of({Family::v4, {26, 1, 0, 2}}, "radmin vpn"), Reach::vpn);
    EXPECT_EQ(reach_of({Family::v4, {127, 0, 0, 1}}, "lo"), Reach::this_machine);
    EXPECT_EQ(reach_of({Family::v6, {0xfd, 1}}, "eth0"), Reach::lan);
    EXPECT_EQ(reach_of({Family::v6, {0xfe, 0x80}}, "eth0"), Reach::link_only);
    EXPECT_EQ(reach_of({Family::v6, {0x20, 1}}, "eth0"), Reach::internet);
}

TEST(Address, AWholeIpv6PrefixIsOneSubscriber) {
    const Address first{Family::v6, {0x20, 1, 0, 0, 0, 0, 0, 1, 7}, 1};
    EXPECT_EQ(first.subscriber(), (Address{Family::v6, {0x20, 1, 0, 0, 0, 0, 0, 1, 9}, 2}).subscriber());
    EXPECT_NE(first.subscriber(), (Address{Family::v6, {0x20, 1, 0, 0, 0, 0, 0, 2, 7}, 1}).subscriber());
}

TEST(Endpoint, MayBeGivenAsALink) {
    EXPECT_EQ(parse_endpoint(" shrapnel://example.org:4000/\n"), (Endpoint{"example.org", 4000}));
    EXPECT_EQ(parse_endpoint("SHRAPNEL://[::1]:9"), (Endpoint{"::1", 9}));
    EXPECT_EQ(parse_endpoint("shrapnel://192.0.2.1"), (Endpoint{"192.0.2.1"}));
    for (const char* text : {"shrapnel://", "shrapnel://host/path", "shrapnel://host:1/+quit", "ftp://host"})
        EXPECT_FALSE(parse_endpoint(text)) << text;
}

}  // namespace
}  // namespace shrapnel::net
