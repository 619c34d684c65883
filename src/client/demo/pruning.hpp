// Keeps a folder of demos within a size.
#pragma once

#include "engine/io/files.hpp"

namespace shrapnel::client::demo {

// Deletes the oldest of the demos that are named after their date, until those take at most `max_bytes`, and
// returns their names. The newest always stays, since it may be being recorded. A demo that somebody has
// named is neither counted nor deleted.
std::vector<std::string> prune_demos(Files& files, const std::string& folder, std::uint64_t max_bytes);

}  // namespace shrapnel::client::demo
