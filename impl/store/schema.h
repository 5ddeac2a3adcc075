// Internal. Tells a store from any other file, creates one, and migrates it.
//
//     1   runs, each with its id and its archive           when the store is created
//     2   the tables of prompts                            when it is first used for prompts
//     3   the journal, and each run's seal                 when it first holds a journal
//     4   notes on prompts, each with its revision         with a later version
//     5   no table, but `list` entries in a journal        when it first holds one
//     6   the store's folder and words, and longer notes   when a scan or an editor first changes
//     it
#pragma once

#include "os/privacy.h"
#include "store/database.h"

namespace plumbline::host {

/// The schema versions, by what each adds. A store is migrated only as far as it must be, so that
/// earlier releases can read it for as long as they would read it rightly.
enum class Schema : std::uint8_t { Runs = 1, Prompts, Journals, PromptNotes, Lists, Projects };

/// A connection to a store of a known schema version. Nothing is written to any other file. If it
/// creates the file, that has no bit that `mode` lacks.
[[nodiscard]] Result<std::unique_ptr<Database>> open_store(const os::Path& path, Access access,
                                                           mode_t mode = os::any_mode);

/// Another process may migrate the store, so ask in each transaction.
[[nodiscard]] Result<Schema> schema_of(Database& database);

/// For a transaction that writes. No run or prompt is touched.
[[nodiscard]] Result<> migrate(Database& database, Schema at_least);

}  // namespace plumbline::host
