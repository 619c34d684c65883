#include "net/link/memory_link.hpp"

#include "engine/bounded_queue.hpp"

namespace shrapnel::net {
namespace {

using Queue = std::shared_ptr<BoundedQueue<Packet>>;

class MemoryEnd final : public Transport {
public:
    MemoryEnd(Queue in, Queue out) : in_{std::move(in)}, out_{std::move(out)} {}

    std::string_view name() const override { return "memory"; }
    Address local_address() const override { return Address::in_memory(); }
    void send(const Datagram& datagram) override { out_->push(datagram.packet); }

    std::optional<Datagram> receive() override {
        const auto packet = in_->pop();
        if (!packet) return std::nullopt;
        return Datagram{Address::in_memory(), *packet};
    }

private:
    Queue in_;
    Queue out_;
};

}  // namespace

MemoryLink make_memory_link() {
    constexpr std::size_t capacity = 256;
    const auto up = std::make_shared<BoundedQueue<Packet>>(capacity);
    const auto down = std::make_shared<BoundedQueue<Packet>>(capacity);
    return {std::make_unique<MemoryEnd>(up, down), std::make_unique<MemoryEnd>(down, up)};
}

}  // namespace shrapnel::net
