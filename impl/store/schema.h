// Internal. Tells a store from any other file, and creates one.
#pragma once

#include "store/database.h"

namespace plumbline::host {

/// A connection to a store of a known schema version. Nothing is written to any other file.
[[nodiscard]] Result<std::unique_ptr<Database>> open_store(const std::filesystem::path& path,
                                                           bool create);

/// Migrates a store of version 1 to version 2. Its runs are not touched.
[[nodiscard]] Result<> add_prompt_tables(Database& database);

}  // namespace plumbline::host
