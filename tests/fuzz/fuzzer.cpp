// libFuzzer's entry points, which scripts/fuzz drives. SHRAPNEL_FUZZ_TARGET picks the target. With
// SHRAPNEL_FUZZ_SEEDS=FOLDER the program instead writes each target's seeds to FOLDER/TARGET/, and exits.
#include <filesystem>
#include <fstream>

#include "fuzz/targets.hpp"

namespace shrapnel::fuzz {
namespace {

void write_seeds(const std::filesystem::path& folder) {
    for (const auto& [target_name, target] : all_targets()) {
        std::filesystem::create_directories(folder / target_name);
        for (const auto& [name, seed] : target.seeds())
            require(static_cast<bool>(std::ofstream{folder / target_name / name, std::ios::binary}
                                      << text_of(seed) << std::flush));
    }
}

}  // namespace
}  // namespace shrapnel::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    if (const char* folder = std::getenv("SHRAPNEL_FUZZ_SEEDS")) {
        shrapnel::fuzz::write_seeds(folder);
        std::exit(EXIT_SUCCESS);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto target = [] {
        const char* name = std::getenv("SHRAPNEL_FUZZ_TARGET");
        return shrapnel::fuzz::all_targets().at(name ? name : "codecs");
    }();
    shrapnel::fuzz::Milestones reached;
    target.run({data, size}, reached);
    return 0;
}
