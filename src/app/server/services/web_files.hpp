// The browser client's files. They are read once and held in memory, so no request ever names a path on the
// disk, and the page stays the server's own version even if the files are upgraded meanwhile.
#pragma once

#include <map>

#include "engine/io/files.hpp"
#include "platform/tcp/web_request.hpp"

namespace shrapnel::app {

class WebFiles {
public:
    // Fails unless the browser client has been built into the folder.
    static Result<> find(const Files& disk, const std::string& folder);
    // Reads each NAME.gz in the folder and in its direct subfolders, to serve it as NAME.
    static Result<WebFiles> read(const Files& disk, const std::string& folder);

    // `path` begins with a slash. Returns nothing if there is no such file.
    std::optional<platform::WebResponse> respond(const std::string& path,
                                                 const platform::WebRequest& request);

private:
    struct File {
        std::string checksum;
        std::shared_ptr<const std::string> gzipped;
        std::shared_ptr<const std::string> plain = nullptr;  // Unpacked when it is first asked for.
    };

    std::map<std::string, File> files_;
};

}  // namespace shrapnel::app
