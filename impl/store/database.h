// Internal. A connection to a store's file: the SQLite calls, and what their failures mean.
//
// A store has a rollback journal, so between changes it is one file, which a reader only reads. A
// write-ahead log is several times faster and was turned down: it keeps acknowledged changes
// outside that file, makes readers write, and before SQLite 3.51.3 has a race when it is reset.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "os/file.h"

struct sqlite3;
struct sqlite3_stmt;

namespace plumbline::host {

/// With `Read` no file is changed or made beside the store, and the connection is for one look.
enum class Access : std::uint8_t { Read, Write, Create };

class Database {
 public:
  /// Each column's bytes. Numbers are in decimal.
  using Row = std::vector<std::string>;

  [[nodiscard]] static Result<std::unique_ptr<Database>> open(const std::filesystem::path& path,
                                                              Access access);

  /// Runs one statement. Parameters are bound as blobs, so the statement casts those that are not.
  Result<std::vector<Row>> query(const char* sql,
                                 std::initializer_list<std::string_view> parameters = {});

  /// The same, a row at a time. It stops at the first that `take` refuses.
  Result<> each_row(const char* sql, std::initializer_list<std::string_view> parameters,
                    const std::function<Result<>(Row&)>& take);

  /// Runs statements that return nothing of interest.
  Result<> execute(const std::string& sql);

  /// Commits if `work` succeeds, and otherwise rolls back. `read` sees one state of the file;
  /// `write` also keeps other writers out. Even a reader holds up their commits, so keep both
  /// short. With `Access::Read`, run every statement within `read`.
  template <class T = void>
  Result<T> read(const std::type_identity_t<std::function<Result<T>()>>& work) {
    Result<T> result;
    const Result<> done = read_past_kills([&] {
      result = work();
      return result ? Result<>() : std::unexpected(result.error());
    });
    return done ? std::move(result) : std::unexpected(done.error());
  }
  Result<> write(const std::function<Result<>()>& work);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Names the file, then says `what`.
  [[nodiscard]] std::unexpected<Error> refusal(Code code, const std::string& what) const;

  /// `StoreDamaged`, with how to restore a backup.
  [[nodiscard]] std::unexpected<Error> damaged(const std::string& how) const;

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  explicit Database(std::filesystem::path path);
  Result<> connect(const std::filesystem::path& file, Access access);
  Result<> inspect_and_connect(Access access);
  Result<> read_past_kills(const std::function<Result<>()>& work);
  Result<sqlite3_stmt*> prepare(const char* sql);
  Result<> transact(const char* begin, const std::function<Result<>()>& work);
  [[nodiscard]] std::unexpected<Error> last_error();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::filesystem::path path_;
  /// Whether a statement found a commit that was cut off, and that a reader cannot roll back.
  bool met_a_cut_commit_ = false;
  /// By their text, since parsing is slow. Last, so that they are finalised before the connection.
  std::map<std::string, Statement, std::less<>> prepared_;
};

}  // namespace plumbline::host
