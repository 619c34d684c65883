#include <netinet/in.h>
#include <sys/socket.h>

#include <cstring>

#include "platform/network/asio_udp.hpp"
#include "platform/network/reply_addresses.hpp"
#include "platform/network/socket_options.hpp"
#include "platform/posix/native/arrival_stamp.hpp"

namespace shrapnel::platform {
namespace {

struct ControlMessage {
    alignas(cmsghdr) std::array<std::byte, CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
    std::size_t size = 0;
};

template <typename PacketInfo>
PacketInfo content_of(const cmsghdr& message) {
    PacketInfo info{};
    std::memcpy(&info, CMSG_DATA(&message), sizeof info);
    return info;
}

template <typename PacketInfo>
ControlMessage control_message(int level, int type, const PacketInfo& info) {
    const cmsghdr header{.cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = level, .cmsg_type = type};
    ControlMessage message{.size = CMSG_SPACE(sizeof info)};
    std::memcpy(message.bytes.data(), &header, sizeof header);
    std::memcpy(&message.bytes[CMSG_LEN(0)], &info, sizeof info);
    return message;
}

// `message` is IP_PKTINFO or IPV6_PKTINFO.
net::Address destination_in(const cmsghdr& message) {
    if (message.cmsg_level == IPPROTO_IP) {
        // For a broadcast, ipi_spec_dst is the address of the interface that received it.
        const in_addr ip = content_of<in_pktinfo>(message).ipi_spec_dst;
        net::Address local{net::Family::v4};
        std::memcpy(local.ip.data(), &ip, sizeof ip);
        return local;
    }
    const auto info = content_of<in6_pktinfo>(message);
    net::Address local{.family = net::Family::v6, .scope = info.ipi6_ifindex};
    std::memcpy(local.ip.data(), &info.ipi6_addr, sizeof info.ipi6_addr);
    return local;
}

ControlMessage source_message(const net::Address* source) {
    if (!source) return {};
    if (source->family == net::Family::v4) {
        in_pktinfo info{};
        std::memcpy(&info.ipi_spec_dst, source->ip.data(), sizeof info.ipi_spec_dst);
        return control_message(IPPROTO_IP, IP_PKTINFO, info);
    }
    in6_pktinfo info{.ipi6_ifindex = source->scope};
    std::memcpy(&info.ipi6_addr, source->ip.data(), sizeof info.ipi6_addr);
    return control_message(IPPROTO_IPV6, IPV6_PKTINFO, info);
}

class BatchedUdp final : public net::Transport {
public:
    BatchedUdp(udp::socket socket, bool is_server)
        : socket_{std::move(socket)},
          local_{from_asio(socket_.local_endpoint())},
          slots_(is_server ? batch : 2),
          headers_(slots_.size()) {
        const int on = 1;
        const bool v6 = local_.family == net::Family::v6;
        if (is_server)
            ::setsockopt(descriptor_, v6 ? IPPROTO_IPV6 : IPPROTO_IP, v6 ? IPV6_RECVPKTINFO : IP_PKTINFO, &on,
                         sizeof on);
        ::setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    }

    std::string_view name() const override { return "asio"; }
    net::Address local_address() const override { return local_; }
    Duration waited() const override { return time_since(stamp_); }
    std::size_t capacity() const override { return receive_buffer_.capacity(); }

    void send(const net::Datagram& datagram) override { send_all({&datagram, 1}); }

    bool sends_in_parallel() const override { return true; }

    net::SendResult send_all(std::span<const net::Datagram> datagrams) override {
        net::SendResult result;
        while (result.taken < datagrams.size()) {
            if (const int sent = send_batch(datagrams.subspan(result.taken)); sent > 0) {
                result.taken += static_cast<std::size_t>(sent);
            } else if (send_buffer_was_full()) {
                break;
            } else {
                ++result.taken;
                ++result.failed;
            }
        }
        return result;
    }

    std::optional<net::Datagram> receive() override {
        if (next_ == count_ && !receive_batch()) return std::nullopt;
        const ReceiveSlot& slot = slots_[next_];
        const std::size_t size = headers_[next_++].msg_len;
        std::optional<net::Datagram> datagram{std::in_place};
        datagram->peer = slot.peer;
        if (size <= net::max_datagram_bytes) datagram->packet.append({slot.bytes.data(), size});
        stamp_ = slot.stamp;
        return datagram;
    }

    std::intptr_t handle() const override { return receive_buffer_.wait_handle(); }

private:
    static constexpr std::size_t batch = 16;

    struct ReceiveSlot {
        udp::endpoint from;
        net::Address peer;
        timespec stamp{};
        iovec content{};
        alignas(cmsghdr)
            std::array<std::byte, CMSG_SPACE(sizeof(in6_pktinfo)) + CMSG_SPACE(sizeof(timespec))> control{};
        std::array<std::uint8_t, net::max_datagram_bytes + 1> bytes{};
    };

    // Returns how many of the first datagrams were sent, or -1 if the very first could not be.
    int send_batch(std::span<const net::Datagram> datagrams) {
        const std::size_t count = std::min(datagrams.size(), batch);
        std::array<udp::endpoint, batch> peers;
        std::array<ControlMessage, batch> controls;
        std::array<iovec, batch> contents;
        std::array<mmsghdr, batch> headers;
        for (std::size_t index = 0; index < count; ++index) {
            const auto& [peer, packet] = datagrams[index];
            peers[index] = to_asio(peer);
            controls[index] = source_message(reply_addresses_.source_for(peer));
            contents[index] = {const_cast<std::uint8_t*>(packet.view().data()), packet.size()};
            headers[index].msg_hdr = {peers[index].data(),
                                      static_cast<socklen_t>(peers[index].size()),
                                      &contents[index],
                                      1,
                                      controls[index].bytes.data(),
                                      controls[index].size,
                                      0};
        }
        return ::sendmmsg(descriptor_, headers.data(), static_cast<unsigned>(count), 0);
    }

    // If the last batch was not full, it emptied the socket. Knowing that saves one system call per drain.
    bool receive_batch() {
        const bool emptied = count_ > 0 && count_ < slots_.size();
        next_ = count_ = 0;
        if (emptied) return false;
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            ReceiveSlot& slot = slots_[index];
            slot.content = {slot.bytes.data(), slot.bytes.size()};
            headers_[index].msg_hdr = {slot.from.data(),
                                       static_cast<socklen_t>(slot.from.capacity()),
                                       &slot.content,
                                       1,
                                       slot.control.data(),
                                       slot.control.size(),
                                       0};
        }
        count_ = std::max(
            ::recvmmsg(descriptor_, headers_.data(), static_cast<unsigned>(headers_.size()), 0, nullptr), 0);
        for (std::size_t index = 0; index < count_; ++index)
            read_header(headers_[index].msg_hdr, slots_[index]);
        return count_ > 0;
    }

    void read_header(msghdr& header, ReceiveSlot& slot) {
        slot.peer = from_asio(slot.from);
        for (cmsghdr* part = CMSG_FIRSTHDR(&header); part != nullptr; part = CMSG_NXTHDR(&header, part)) {
            if (part->cmsg_level == SOL_SOCKET) {
                std::memcpy(&slot.stamp, CMSG_DATA(part), sizeof slot.stamp);
            } else {
                reply_addresses_.remember(slot.peer, destination_in(*part));
            }
        }
    }

    udp::socket socket_;
    int descriptor_ = socket_.native_handle();
    ReceiveBuffer receive_buffer_{descriptor_};
    net::Address local_;
    ReplyAddresses reply_addresses_;
    std::vector<ReceiveSlot> slots_;
    std::vector<mmsghdr> headers_;
    std::size_t next_ = 0;
    std::size_t count_ = 0;
    timespec stamp_{};
};

}  // namespace

std::unique_ptr<net::Transport> make_asio_transport(udp::socket socket, Purpose purpose) {
    return std::make_unique<BatchedUdp>(std::move(socket), purpose == Purpose::server);
}

}  // namespace shrapnel::platform
