// Maps and bundles made to order.
#pragma once

#include "content/level.hpp"

namespace shrapnel::test {

// The start of a PNG file: all that anything but a decoder looks at. `noise` bytes follow that do not
// compress.
std::string png_head(Point size, std::size_t noise = 0, std::uint64_t seed = 1);

// A small open arena with one of everything that a bundle can hold. Its image has `noise` bytes.
content::Level sample_level(std::size_t noise = 0, std::uint64_t seed = 1,
                            const std::string& name = "sample");

// The two layers of a bundle, so that what is inside can be tampered with.
Bytes fields_of(ByteView bundle);
Bytes bundle_around(ByteView fields);

}  // namespace shrapnel::test
