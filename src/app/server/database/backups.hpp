// `backup` and --restore.
#pragma once

#include "app/server/database/database_file.hpp"

namespace shrapnel::app {

// The backup is one file, which appears whole or not at all. It replaces an earlier backup, which it knows by
// the view `is_backup`, and no other file.
Result<> write_backup(DatabaseFile& file, const std::string& path);

// Makes the database at `path` hold exactly what the backup holds, whatever state a crash has left it in. It
// is refused while a server has the database open. Returns where the old content is kept, or nothing if there
// was none.
Result<std::optional<std::string>> restore_backup(const std::string& backup, const std::string& path,
                                                  Log& log);

}  // namespace shrapnel::app
