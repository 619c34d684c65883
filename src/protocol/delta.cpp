#include "protocol/delta.hpp"

#include <zstd.h>

#include <memory>

namespace shrapnel::protocol {

Bytes pack_delta(ByteView bytes, ByteView base) {
    // Lower levels miss the short runs that lie between the fields that have changed.
    constexpr int level = 12;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size());
    Bytes delta(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), delta.data(), delta.size(), bytes.data(), bytes.size());
    delta.resize(ZSTD_isError(size) ? 0 : size);
    return delta;
}

std::optional<Bytes> unpack_delta(ByteView delta, ByteView base, std::size_t max_bytes) {
    const unsigned long long size = ZSTD_getFrameContentSize(delta.data(), delta.size());
    if (size > max_bytes) return std::nullopt;  // The values for an error are larger than any size.
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size());
    Bytes bytes(static_cast<std::size_t>(size));
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), delta.data(), delta.size()) != size)
        return std::nullopt;
    return bytes;
}

}  // namespace shrapnel::protocol
