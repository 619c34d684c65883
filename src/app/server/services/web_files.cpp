#include "app/server/services/web_files.hpp"

#include <zlib.h>

#include <array>

#include "engine/text.hpp"

namespace shrapnel::app {
namespace {

constexpr std::string_view gzip_suffix = ".gz";
constexpr std::size_t max_web_file_bytes = 32 << 20;
// A gzip file ends with the CRC-32 and the size of its content.
constexpr std::size_t gzip_trailer_bytes = 8;

std::string content_type_of(std::string_view path) {
    constexpr std::array<std::pair<std::string_view, const char*>, 7> types{
        {{".html", "text/html; charset=utf-8"},
         {".css", "text/css; charset=utf-8"},
         {".js", "text/javascript; charset=utf-8"},
         {".json", "application/json"},
         {".txt", "text/plain; charset=utf-8"},
         {".wasm", "application/wasm"},
         {".png", "image/png"}}};
    for (const auto& [suffix, type] : types) {
        if (path.ends_with(suffix)) return type;
    }
    return "application/octet-stream";
}

std::string gunzip(const std::string& gzipped) {
    constexpr int with_gzip_header = 16;
    std::size_t size = 0;
    for (std::size_t place = 1; place <= 4; ++place)
        size = size << 8 | static_cast<std::uint8_t>(gzipped[gzipped.size() - place]);
    std::string plain(std::min(size, max_web_file_bytes), '\0');
    z_stream stream{.next_in = const_cast<Bytef*>(bytes_of(gzipped).data()),
                    .avail_in = static_cast<uInt>(gzipped.size()),
                    .next_out = reinterpret_cast<Bytef*>(plain.data()),
                    .avail_out = static_cast<uInt>(plain.size())};
    if (inflateInit2(&stream, MAX_WBITS + with_gzip_header) == Z_OK) inflate(&stream, Z_FINISH);
    plain.resize(stream.total_out);
    inflateEnd(&stream);
    return plain;
}

}  // namespace

Result<> WebFiles::find(const Files& disk, const std::string& folder) {
    if (disk.exists(fmt::format("{}/index.html{}", folder, gzip_suffix))) return {};
    return fail("the browser client is not built; run scripts/build web");
}

Result<WebFiles> WebFiles::read(const Files& disk, const std::string& folder) {
    if (const auto found = find(disk, folder); !found) return fail(found);
    std::vector<std::string> prefixes{"/"};
    for (const std::string& subfolder : disk.list_folders(folder)) prefixes.push_back("/" + subfolder + "/");

    WebFiles all;
    for (const std::string& prefix : prefixes) {
        for (const std::string& name : disk.list(folder + prefix.substr(0, prefix.size() - 1))) {
            if (!name.ends_with(gzip_suffix)) continue;
            const std::string path = prefix + name;
            auto content = disk.read(folder + path, max_web_file_bytes);
            if (!content) return fail(content);
            if (content->size() < gzip_trailer_bytes || !content->starts_with("\x1f\x8b"))
                return fail("{}{} is not a gzip file", folder, path);
            File& file = all.files_[path.substr(0, path.size() - gzip_suffix.size())];
            file.checksum = to_hex(bytes_of(*content).last(gzip_trailer_bytes));
            file.gzipped = std::make_shared<const std::string>(std::move(*content));
        }
    }
    return all;
}

// A browser may keep a file, but must ask each time whether it is still the server's.
std::optional<platform::WebResponse> WebFiles::respond(const std::string& path,
                                                       const platform::WebRequest& request) {
    const auto found = files_.find(path == "/" ? "/index.html" : path);
    if (found == files_.end()) return std::nullopt;
    File& file = found->second;
    const bool gzip = lower_ascii(request.header("accept-encoding")).find("gzip") != std::string::npos;
    const std::string etag = fmt::format("\"{}{}\"", file.checksum, gzip ? "-gzip" : "");
    platform::WebResponse response{
        .headers = {{"ETag", etag}, {"Cache-Control", "no-cache"}, {"Vary", "Accept-Encoding"}}};
    if (request.header("if-none-match").find(etag) != std::string::npos) {
        response.status = 304;
        return response;
    }
    response.headers["Content-Type"] = content_type_of(found->first);
    response.headers["X-Content-Type-Options"] = "nosniff";
    if (gzip) response.headers["Content-Encoding"] = "gzip";
    if (!gzip && !file.plain) file.plain = std::make_shared<const std::string>(gunzip(*file.gzipped));
    response.body = gzip ? file.gzipped : file.plain;
    return response;
}

}  // namespace shrapnel::app
