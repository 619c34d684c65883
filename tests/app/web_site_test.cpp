// Who may open a WebSocket, and whose address it then has.
#include "app/server/services/web_site.hpp"

#include <gmock/gmock.h>

#include "support/memory_files.hpp"

namespace shrapnel::app {
namespace {

// The player's address, or the status of the refusal.
std::string open_websocket(const std::map<std::string, std::string>& headers, std::string_view proxies = "") {
    const WebSite site{.files = nullptr, .proxies = TrustedProxies::parse(proxies).value()};
    const platform::WebResponse response = site({.peer = {net::Family::v4, {10, 0, 0, 1}, 5000},
                                                 .method = "GET",
                                                 .target = "/ws",
                                                 .headers = headers,
                                                 .asks_for_websocket = true});
    return response.websocket_for ? response.websocket_for->text() : std::to_string(response.status);
}

TEST(WebSite, AForwardedAddressIsBelievedOnlyAsFarAsNamedProxiesWroteIt) {
    const std::map<std::string, std::string> chain{{"x-forwarded-for", "forged, 198.51.100.7, 10.0.0.2"}};
    EXPECT_EQ(open_websocket(chain), "10.0.0.1:5000");
    EXPECT_EQ(open_websocket(chain, "10.0.0.2"), "10.0.0.1:5000");
    EXPECT_EQ(open_websocket(chain, "10.0.0.1"), "10.0.0.2:5000");
    EXPECT_EQ(open_websocket(chain, "::1, 10.0.0.0/8"), "198.51.100.7:5000");
    EXPECT_EQ(open_websocket(chain, "10.0.0.0/8 198.51.100.7"), "400");
    EXPECT_EQ(open_websocket({}, "10.0.0.1"), "10.0.0.1:5000");
}

TEST(WebSite, AProxyMayWriteAnAddressInAnyUsualForm) {
    for (const auto& [written, read] : {std::pair{"198.51.100.7:443", "198.51.100.7:5000"},
                                        {"::ffff:198.51.100.7", "198.51.100.7:5000"},
                                        {"2001:db8::7", "[2001:db8::7]:5000"},
                                        {"[2001:db8::7]:443", "[2001:db8::7]:5000"}})
        EXPECT_EQ(open_websocket({{"x-forwarded-for", written}}, "10.0.0.1"), read);
}

TEST(WebSite, AnotherSiteCannotOpenAWebSocket) {
    EXPECT_EQ(open_websocket({{"host", "game.example"}, {"origin", "http://Game.example"}}), "10.0.0.1:5000");
    for (const char* origin : {"http://other.example", "http://not-game.example", "null"})
        EXPECT_EQ(open_websocket({{"host", "game.example"}, {"origin", origin}}), "403");
}

TEST(WebSite, ThePagesCookieStandsInForAHostThatAProxyHasRewritten) {
    EXPECT_EQ(open_websocket({{"host", "127.0.0.1:27777"},
                              {"origin", "https://game.example"},
                              {"cookie", "other=2; shrapnel_page=1"}}),
              "10.0.0.1:5000");
}

TEST(WebFiles, ADamagedFileIsNamed) {
    test::MemoryFiles disk;
    disk.files["web/index.html.gz"] = "";
    EXPECT_EQ(WebFiles::read(disk, "web").error(), "web/index.html.gz is not a gzip file");
}

}  // namespace
}  // namespace shrapnel::app
