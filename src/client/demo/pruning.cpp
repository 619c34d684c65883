#include "client/demo/pruning.hpp"

#include <algorithm>

namespace shrapnel::client::demo {
namespace {

bool is_named_after_its_date(std::string_view name) {
    constexpr std::string_view form = "0000-00-00_00-00-00_";
    const auto fits = [](char letter, char wanted) {
        return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
    };
    return name.ends_with(".demo") && std::ranges::equal(name.substr(0, form.size()), form, fits);
}

}  // namespace

std::vector<std::string> prune_demos(Files& files, const std::string& folder, std::uint64_t max_bytes) {
    const auto path_of = [&](const std::string& name) { return folder + "/" + name; };
    std::vector<std::pair<FileInfo, std::string>> demos;
    std::uint64_t total = 0;
    for (const std::string& name : files.list(folder)) {
        const auto info = is_named_after_its_date(name) ? files.info(path_of(name)) : std::nullopt;
        if (!info) continue;
        demos.emplace_back(*info, name);
        total += info->bytes;
    }
    std::ranges::stable_sort(demos, {}, [](const auto& demo) { return demo.first.written; });
    std::vector<std::string> deleted;
    for (std::size_t index = 0; total > max_bytes && index + 1 < demos.size(); ++index) {
        const auto& [info, name] = demos[index];
        files.remove(path_of(name));
        if (files.exists(path_of(name))) continue;
        total -= info.bytes;
        deleted.push_back(name);
    }
    return deleted;
}

}  // namespace shrapnel::client::demo
