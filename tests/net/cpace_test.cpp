// The values are the ristretto255 test vector of draft-irtf-cfrg-cpace-21, appendix B.3, from the IRTF's
// Crypto Forum Research Group.
#include "net/crypto/cpace.hpp"

#include <gtest/gtest.h>

namespace shrapnel::net {
namespace {

Key key_from(std::string_view hex) {
    Key key{};
    EXPECT_TRUE(from_hex(hex, key));
    return key;
}

TEST(Cpace, GivesTheDraftsTestVector) {
    Bytes session(16);
    ASSERT_TRUE(from_hex("7e4b4791d6a8ef019b936c79fb7f2c57", session));
    const Key generator =
        cpace_generator(bytes_of("Password"), bytes_of("\vA_initiator\vB_responder"), session);
    EXPECT_EQ(to_hex(generator), "222b6b195fe84b1652badb6f6a3ae3d24341e7306967f0b8115b40d5698c7e56");

    const Key scalar_a = key_from("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08");
    const Key scalar_b = key_from("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d");
    const Key share_a = cpace_multiply(scalar_a, generator).value();
    const Key share_b = cpace_multiply(scalar_b, generator).value();
    EXPECT_EQ(to_hex(share_a), "d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
    EXPECT_EQ(to_hex(share_b), "3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258");

    const Key shared = cpace_multiply(scalar_a, share_b).value();
    EXPECT_EQ(to_hex(shared), "80b69a8a76457ab6a4d7f887a4bf6b55a2f80ac19c333f917a05fc9887c8b40f");
    EXPECT_EQ(cpace_multiply(scalar_b, share_a), shared);
    EXPECT_EQ(to_hex(cpace_key(session, shared, {share_a, bytes_of("ADa"), share_b, bytes_of("ADb")})),
              "b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
              "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
}

TEST(Cpace, TakesTheDraftsValidPointAndRefusesItsInvalidOnes) {
    const Key valid = key_from("2c3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c");
    EXPECT_EQ(
        cpace_multiply(key_from("7cd0e075fa7955ba52c02759a6c90dbbfc10e6d40aea8d283e407d88cf538a05"), valid),
        key_from("7c13645fe790a468f62c39beb7388e541d8405d1ade69d1778c5fe3e7f6b600e"));

    Entropy entropy{{1}};
    const Cpace exchange{Role::initiator, "Password", {}, entropy};
    EXPECT_TRUE(exchange.finish(valid));
    EXPECT_FALSE(
        exchange.finish(key_from("2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c")));
    EXPECT_FALSE(exchange.finish(Key{}));
}

// The draft's channel name and associated data are not ours, so this ties the exchange to the steps above.
TEST(Cpace, TheExchangeIsMadeOfTheDraftsSteps) {
    const Key session{7};
    Entropy entropy{{1}};
    Key scalar = Entropy{entropy}.key();
    scalar.back() &= 0x0f;
    const Cpace server{Role::initiator, "sesame", session, entropy};
    const Cpace client{Role::responder, "sesame", session, entropy};
    EXPECT_EQ(cpace_multiply(scalar, cpace_generator(bytes_of("sesame"), bytes_of("shrapnel"), session)),
              server.share());
    const Key key = sha256(cpace_key(session, cpace_multiply(scalar, client.share()).value(),
                                     {server.share(), {}, client.share(), {}}));
    EXPECT_EQ(client.finish(server.share()).value().responder, hmac_sha256(key, bytes_of("responder")));
}

}  // namespace
}  // namespace shrapnel::net
