#include "app/common/program_files.hpp"

namespace shrapnel::app {
namespace {

class DiscardedFile final : public GrowingFile {
public:
    Result<> append(ByteView /*bytes*/) override { return {}; }
};

}  // namespace

Result<std::string> ProgramFiles::read(const std::string& path, std::size_t max_bytes) const {
    if (const auto kept = piped_.find(path); kept != piped_.end()) return kept->second;
    if (!accepts_pipes_ || !platform::is_inherited_pipe(path)) return Disk::read(path, max_bytes);
    return platform::read_pipe(path, max_bytes).map([&](const std::string& content) {
        return piped_.emplace(path, content).first->second;
    });
}

Result<> ProgramFiles::write(const std::string& path, std::string_view content, Secrecy secrecy) {
    if (!discards_writes_) return Disk::write(path, content, secrecy);
    if (const std::error_code error = platform::try_writing(path))
        return fail("cannot write {}: {}", path, error.message());
    return {};
}

Result<std::unique_ptr<GrowingFile>> ProgramFiles::create(const std::string& path) {
    if (!discards_writes_) return Disk::create(path);
    return std::make_unique<DiscardedFile>();
}

Result<> ProgramFiles::rename(const std::string& from, const std::string& to) {
    return discards_writes_ ? Result<>{} : Disk::rename(from, to);
}

Result<> ProgramFiles::erase(const std::string& path) {
    return discards_writes_ ? Result<>{} : Disk::erase(path);
}

}  // namespace shrapnel::app
