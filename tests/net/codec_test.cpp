#include "net/connection/sealed.hpp"
#include "support/round_trip.hpp"

namespace shrapnel::net {
namespace {

template <typename Message>
class NetCodec : public testing::Test {};
using Messages = testing::Types<Hello, OtherVersion, Challenge, Opening, Reply, ReplyPayload, Finish,
                                SealedHeader, Envelope>;
TYPED_TEST_SUITE(NetCodec, Messages);

TYPED_TEST(NetCodec, RoundTrips) {
    test::expect_round_trips<TypeParam>();
}

struct Sample {
    int die = 1;
    int small = 0;
    int offset = 0;

    bool operator==(const Sample&) const = default;
    void serialize(auto& stream) {
        stream.ranged(die, 1, 6);
        stream.small(small, 1, 20);
        stream.signed_small(offset, 0, 5);
    }
};

TEST(BitStream, PacksMostSignificantBitFirst) {
    // 6 is 101. 5 is one zero, then 5 + 2 as 111. -2 zigzags to 3, which is two zeros, then 3 + 1 as 100.
    EXPECT_EQ(encode(Sample{6, 5, -2}), (Bytes{0b101'0111'0, 0b0100'0000}));
}

TEST(BitStream, RefusesOutOfRangeValuesEndlessZerosAndTrailingBytes) {
    EXPECT_TRUE(decode<Sample>(Bytes{0b101'10'1'00}));
    EXPECT_FALSE(decode<Sample>(Bytes{0b110'10'1'00}));
    EXPECT_FALSE(decode<Sample>(Bytes{0b101'10'1'00, 0}));
    EXPECT_FALSE(decode<Sample>(Bytes{0b000'00011, 0b111'1'0000}));
    EXPECT_FALSE(decode<Sample>(Bytes(64, 0)));
}

TEST(Handshake, TheRefusalOfAnotherVersionNeverChanges) {
    EXPECT_EQ(to_hex(pack(Hello{.token = 0x01020304, .protocol = 7}).view()),
              "534852504e010203040007" + std::string(106, '0'));
    EXPECT_EQ(to_hex(pack(OtherVersion{0x01020304, 7, 1, {'v'}}).view()),
              "56010203040007000176" + std::string(62, '0'));
}

TEST(Handshake, NoAnswerIsLargerThanItsRequest) {
    EXPECT_LE(pack(Challenge{}).size(), pack(Hello{}).size());
    EXPECT_LE(pack(OtherVersion{}).size(), pack(Hello{}).size());
    EXPECT_LE(pack(Reply{}).size(), pack(Opening{}).size());
}

TEST(Sealed, TheStatedOverheadsHold) {
    Data data{Echo{}};
    EXPECT_EQ(Packet::of(Envelope{data}).size(), Data::max_bytes);
    data.segment.emplace().bytes.assign(100, 0);
    EXPECT_EQ(Packet::of(Envelope{data}).size(), Data::max_bytes + Data::segment_overhead + 100);
}

}  // namespace
}  // namespace shrapnel::net
