#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/ip/v6_only.hpp>

#include "engine/bounded_queue.hpp"
#include "platform/native/worker_thread.hpp"
#include "platform/network/asio_address.hpp"
#include "platform/network/reply_addresses.hpp"
#include "platform/network/socket_options.hpp"
#include "platform/network/udp.hpp"

namespace shrapnel::platform {
namespace {

using asio::ip::udp;
using Addresses = Result<std::vector<net::Address>>;

udp::endpoint to_asio(const net::Address& address) {
    return {ip_to_asio(address), address.port};
}

// Sockets need a context even though nothing here ever waits. Every context opens descriptors of its own, so
// all sockets share this one.
asio::io_context& context() {
    static asio::io_context shared;
    return shared;
}

// Asio can neither batch datagrams nor pass control messages, so this class makes the system calls itself.
class AsioUdp final : public net::Transport {
public:
    AsioUdp(udp::socket socket, bool is_server)
        : socket_{std::move(socket)},
          local_{from_asio(socket_.local_endpoint().address(), socket_.local_endpoint().port())},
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
    std::size_t capacity() const override { return capacity_; }

    void send(const net::Datagram& datagram) override { send_all({&datagram, 1}); }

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
        mmsghdr& header = headers_[next_++];
        std::optional<net::Datagram> datagram{std::in_place};
        datagram->peer = from_asio(slot.from.address(), slot.from.port());
        if (header.msg_len <= net::max_datagram_bytes)
            datagram->packet.append({slot.bytes.data(), header.msg_len});
        for (cmsghdr* part = CMSG_FIRSTHDR(&header.msg_hdr); part != nullptr;
             part = CMSG_NXTHDR(&header.msg_hdr, part)) {
            if (part->cmsg_level == SOL_SOCKET) {
                std::memcpy(&stamp_, CMSG_DATA(part), sizeof stamp_);
            } else {
                reply_addresses_.remember(datagram->peer, *part);
            }
        }
        return datagram;
    }

    int handle() const override { return descriptor_; }

private:
    static constexpr std::size_t batch = 16;

    struct ReceiveSlot {
        udp::endpoint from;
        iovec content{};
        alignas(cmsghdr)
            std::array<std::byte, CMSG_SPACE(sizeof(in6_pktinfo)) + CMSG_SPACE(sizeof(timespec))> control{};
        std::array<std::uint8_t, net::max_datagram_bytes + 1> bytes{};
    };

    // Returns how many of the first datagrams were sent, or -1 if the very first could not be.
    int send_batch(std::span<const net::Datagram> datagrams) {
        const std::size_t count = std::min(datagrams.size(), batch);
        std::array<udp::endpoint, batch> peers;
        std::array<ReplyAddresses::ControlMessage, batch> controls;
        std::array<iovec, batch> contents;
        std::array<mmsghdr, batch> headers;
        for (std::size_t index = 0; index < count; ++index) {
            const auto& [peer, packet] = datagrams[index];
            peers[index] = to_asio(peer);
            controls[index] = reply_addresses_.control_for(peer);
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
        return count_ > 0;
    }

    udp::socket socket_;
    int descriptor_ = socket_.native_handle();
    std::size_t capacity_ = prepare_socket(descriptor_);
    net::Address local_;
    ReplyAddresses reply_addresses_;
    std::vector<ReceiveSlot> slots_;
    std::vector<mmsghdr> headers_;
    std::size_t next_ = 0;
    std::size_t count_ = 0;
    timespec stamp_{};
};

Addresses resolve(const net::Endpoint& endpoint) {
    asio::io_context own_context;
    boost::system::error_code error;
    std::vector<net::Address> addresses;
    for (const auto& entry : udp::resolver{own_context}.resolve(endpoint.host, "", error)) {
        addresses.push_back(from_asio(entry.endpoint().address(), endpoint.port));
    }
    if (addresses.empty())
        return fail("Cannot find \"{}\": check the spelling. ({})", endpoint.host, error.message());
    std::ranges::sort(addresses);
    addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
    return addresses;
}

// The system's resolver cannot be interrupted, so a cancelled look-up is left to finish on its own.
class AsioLookup final : public net::Lookup {
public:
    explicit AsioLookup(const net::Endpoint& endpoint) {
        if (auto address = parse_ip(endpoint.host)) {
            address->port = endpoint.port;
            answer_->push(std::vector{*address});
        } else if (endpoint.host.find(':') != std::string::npos) {
            answer_->push(fail("\"{}\" is not an IPv6 address.", endpoint.host));
        } else {
            worker_.post([endpoint, answer = answer_] { answer->push(resolve(endpoint)); });
        }
    }

    std::optional<Addresses> poll() override { return answer_->pop(); }

private:
    std::shared_ptr<BoundedQueue<Addresses>> answer_ = std::make_shared<BoundedQueue<Addresses>>(1);
    WorkerThread worker_{{.shutdown = ExecutorPolicy::Shutdown::detach}};
};

}  // namespace

Socket open_asio_udp(const net::Address& local, Purpose purpose) {
    try {
        const udp::endpoint endpoint = to_asio(local);
        udp::socket socket{context(), endpoint.protocol()};
        if (local.family == net::Family::v6) socket.set_option(asio::ip::v6_only{true});

        socket.bind(endpoint);
        return std::make_unique<AsioUdp>(std::move(socket), purpose == Purpose::server);
    } catch (const boost::system::system_error& error) {
        return tl::unexpected{std::error_code{error.code().value(), std::system_category()}};
    }
}

std::optional<net::Address> parse_ip(const std::string& text) {
    boost::system::error_code error;
    const auto ip = asio::ip::make_address(text, error);
    if (error) return std::nullopt;
    return from_asio(ip, 0);
}

std::unique_ptr<net::Lookup> look_up(const net::Endpoint& endpoint) {
    return std::make_unique<AsioLookup>(endpoint);
}

}  // namespace shrapnel::platform
