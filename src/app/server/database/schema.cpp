#include "app/server/database/schema.hpp"

#include <array>

namespace shrapnel::app {

// `bans` and `players` keep their columns, since admins' scripts insert whole rows. The triggers tell the
// running servers of a change, whichever program has made it. Their token is random, so that it also differs
// between files.
DatabaseFile::Migrations migrations() {
    static constexpr std::array<std::string_view, 3> steps{R"(
        CREATE TABLE bans (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL, made INTEGER NOT NULL, ends INTEGER);
        CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, frags INTEGER NOT NULL, deaths INTEGER NOT NULL,
            goals INTEGER NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL, seconds INTEGER NOT NULL,
            last_seen INTEGER NOT NULL);
        CREATE INDEX players_by_frags ON players (frags DESC, goals DESC);
        CREATE INDEX players_by_name ON players (name COLLATE NOCASE);
        CREATE TABLE matches (id INTEGER PRIMARY KEY, ended INTEGER NOT NULL, map TEXT NOT NULL, mode TEXT NOT NULL,
            seconds INTEGER NOT NULL, winner TEXT NOT NULL);
        CREATE TABLE results (match INTEGER NOT NULL REFERENCES matches, key TEXT, name TEXT NOT NULL, team TEXT NOT NULL,
            score INTEGER NOT NULL, deaths INTEGER NOT NULL);)",
                                                           R"(
        ALTER TABLE matches ADD COLUMN red_score INTEGER;
        ALTER TABLE matches ADD COLUMN blue_score INTEGER;
        ALTER TABLE results ADD COLUMN left_early INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX bans_by_end ON bans (ends);)",
                                                           R"(
        ALTER TABLE matches ADD COLUMN server TEXT;
        CREATE TABLE banned_with (target TEXT PRIMARY KEY, key TEXT NOT NULL);
        CREATE TABLE mutes (key TEXT PRIMARY KEY, name TEXT NOT NULL, made INTEGER NOT NULL, ends INTEGER);
        CREATE TABLE roles (key TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, made INTEGER NOT NULL);
        CREATE TABLE addresses (key TEXT PRIMARY KEY, address TEXT NOT NULL, server TEXT NOT NULL, seen INTEGER NOT NULL);
        CREATE TABLE actions (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, server TEXT NOT NULL, issuer TEXT NOT NULL,
            issuer_key TEXT, command TEXT NOT NULL, name TEXT NOT NULL, key TEXT, address TEXT, detail TEXT NOT NULL,
            ends INTEGER);
        CREATE INDEX addresses_by_time ON addresses (seen);
        CREATE INDEX actions_with_address ON actions (time) WHERE address IS NOT NULL;
        CREATE INDEX players_by_last_seen ON players (last_seen);
        CREATE INDEX results_by_match ON results (match);
        CREATE TRIGGER bans_unlink AFTER DELETE ON bans BEGIN DELETE FROM banned_with WHERE target = old.target; END;
        CREATE TABLE revision (token INTEGER NOT NULL);
        INSERT INTO revision VALUES (random());
        CREATE TRIGGER bans_insert AFTER INSERT ON bans BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER bans_update AFTER UPDATE ON bans BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER bans_delete AFTER DELETE ON bans BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER mutes_insert AFTER INSERT ON mutes BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER mutes_update AFTER UPDATE ON mutes BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER mutes_delete AFTER DELETE ON mutes BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER roles_insert AFTER INSERT ON roles BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER roles_update AFTER UPDATE ON roles BEGIN UPDATE revision SET token = random(); END;
        CREATE TRIGGER roles_delete AFTER DELETE ON roles BEGIN UPDATE revision SET token = random(); END;)"};
    return steps;
}

}  // namespace shrapnel::app
