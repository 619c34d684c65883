// The disk as this run of the program uses it.
#pragma once

#include <map>

#include "platform/disk.hpp"

namespace shrapnel::app {

class ProgramFiles final : public platform::Disk {
public:
    // Call these two only while no other thread uses this object.

    // While this is set, a pipe that the program was started with can be read too, as in `--config
    // <(command)`. Its content is kept, since a reload must read the same again.
    void accept_inherited_pipes(bool accept) { accepts_pipes_ = accept; }
    bool has_read_a_pipe() const { return !piped_.empty(); }
    // From now on, a write only fails as it would have, and changes nothing. Nor is a file renamed or erased.
    void discard_writes() { discards_writes_ = true; }

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<> write(const std::string& path, std::string_view content, Secrecy secrecy) override;
    Result<std::unique_ptr<GrowingFile>> create(const std::string& path) override;
    Result<> rename(const std::string& from, const std::string& to) override;
    Result<> erase(const std::string& path) override;

private:
    bool accepts_pipes_ = false;
    bool discards_writes_ = false;
    mutable std::map<std::string, std::string> piped_;
};

}  // namespace shrapnel::app
