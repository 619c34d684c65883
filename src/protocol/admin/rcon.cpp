#include "protocol/admin/rcon.hpp"

#include "protocol/admin/little_endian.hpp"

namespace shrapnel::protocol {
namespace {

// A packet's size field counts the id, the type and two terminating zeros as well as the body.
constexpr std::size_t overhead = 10;

}  // namespace

std::string_view utf8_prefix(std::string_view text, std::size_t max_bytes) {
    std::size_t size = std::min(text.size(), max_bytes);
    for (int back = 0; back < 3 && size < text.size() && (text[size] & 0xc0) == 0x80; ++back) --size;
    return text.substr(0, size);
}

Bytes encode(const RconPacket& packet, std::size_t body_bytes) {
    Bytes bytes;
    std::string_view rest = packet.body;
    do {
        const std::size_t size = body_bytes == RconPacket::max_body_bytes
                                     ? std::min(rest.size(), body_bytes)
                                     : utf8_prefix(rest, body_bytes).size();
        for (const std::size_t number : {size + overhead, std::size_t{packet.id}, std::size_t{packet.type}})
            put_number(bytes, static_cast<std::uint32_t>(number));
        append(bytes, bytes_of(rest.substr(0, size)));
        put_number(bytes, 0, 2);
        rest.remove_prefix(size);
    } while (!rest.empty());
    return bytes;
}

Result<std::optional<RconPacket>> take_rcon_packet(Bytes& stream) {
    if (stream.size() < 4) return std::nullopt;
    const std::size_t size = number_at(stream);
    if (size < overhead || size > overhead + RconPacket::max_body_bytes)
        return fail("sent a packet of {} bytes", size);
    if (stream.size() < 4 + size) return std::nullopt;
    const ByteView bytes = ByteView{stream}.subspan(4, size);
    const ByteView body = bytes.subspan(8);
    RconPacket packet{number_at(bytes),
                      number_at(bytes.subspan(4)),
                      {body.begin(), std::ranges::find(body.first(size - overhead), 0)}};
    stream.erase(stream.begin(), stream.begin() + static_cast<std::ptrdiff_t>(4 + size));
    return packet;
}

}  // namespace shrapnel::protocol
