// Internal. A connection to a store's file: the SQLite calls, and what their failures mean.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "plumbline/error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace plumbline::host {

class Database {
 public:
  /// Each column's bytes. Numbers are in decimal.
  using Row = std::vector<std::string>;

  [[nodiscard]] static Result<std::unique_ptr<Database>> open(const std::filesystem::path& path,
                                                              bool create);

  /// Runs one statement. Parameters are bound as blobs, so the statement casts those that are not.
  Result<std::vector<Row>> query(const char* sql,
                                 std::initializer_list<std::string_view> parameters = {});

  /// Runs statements that return nothing of interest.
  Result<> execute(const std::string& sql);

  /// Commits if `work` succeeds, and otherwise rolls back. `read` sees one state of the file;
  /// `write` also keeps other writers out.
  Result<> read(const std::function<Result<>()>& work) { return transact("BEGIN", work); }
  Result<> write(const std::function<Result<>()>& work) {
    return transact("BEGIN IMMEDIATE", work);
  }

  Result<> use_write_ahead_log();

  /// Names the file, then says `what`.
  [[nodiscard]] std::unexpected<Error> refusal(Code code, const std::string& what) const;

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  Database(sqlite3* connection, std::filesystem::path path);
  Result<sqlite3_stmt*> prepare(const char* sql);
  Result<> transact(const char* begin, const std::function<Result<>()>& work);
  [[nodiscard]] std::unexpected<Error> last_error() const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::filesystem::path path_;
  /// By their text, since parsing is slow. Last, so that they are finalised before the connection.
  std::map<std::string, Statement, std::less<>> prepared_;
};

}  // namespace plumbline::host
