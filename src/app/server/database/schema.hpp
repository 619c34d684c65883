// The database's tables, as the steps that make them. docs/database.md describes them.
#pragma once

#include "app/server/database/database_file.hpp"
#include "net/crypto/primitives.hpp"
#include "server/date.hpp"

namespace shrapnel::app {

// A released script never changes.
DatabaseFile::Migrations migrations();

// A file that cannot be written keeps its old schema, which may lack all that came with roles.
inline bool has_community_tables(DatabaseFile& file) {
    return file.version() >= 3;
}

// How values are stored.
inline std::int64_t seconds_of(server::Date date) {
    return date.time_since_epoch().count();
}
inline platform::Database::Value date_or_null(const std::optional<server::Date>& date) {
    return date ? platform::Database::Value{seconds_of(*date)} : nullptr;
}
inline platform::Database::Value key_or_null(const std::optional<net::Key>& key) {
    return key ? platform::Database::Value{to_hex(*key)} : nullptr;
}

}  // namespace shrapnel::app
