// Builds large runs and long texts, and runs the shipped command on a store.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include <sqlite3.h>
#include <unistd.h>

#include "checkpoint/archive.h"
#include "checkpoint/records.h"
#include "support/far.h"
#include "support/program.h"
#include "support/test.h"

namespace plumbline::far_run {

namespace model = oracles::checkpoint;
using model::Image;
using model::List;
using std::to_string;
using support::ExitsWith;
using support::FarCase;
using support::Succeeds;

inline constexpr std::uint64_t affordable = 1U << 17U;

/// Stops at the first size for which an expectation fails.
inline void expect_at(const support::Dimension& dimension,
                      const std::function<void(FarCase&)>& expectations) {
  support::for_far_sizes(dimension, [&](FarCase& far) {
    expectations(far);
    return testing::Test::HasFailure() ? "an expectation failed" : "";
  });
}

enum class Past16Bits : std::uint8_t { Always, InFull };

/// For what is slow when it is large: the sizes around 8 bits, and only one past 16.
inline void expect_sparingly(const std::string& name, Past16Bits when,
                             const std::function<void(std::uint64_t)>& expectations) {
  expect_at({name, 400, false}, [&](FarCase& far) {
    expectations(far.size);
    far.reached(far.size);
  });
  if (when == Past16Bits::InFull && support::by_profile(0, 0, 1) == 0) return;
  const std::uint64_t size = 65'538 + support::seed() % 30;
  SCOPED_TRACE("with " + name + " at " + to_string(size));
  expectations(size);
  support::note_reach(name, size);
}

/// It doubles, since tests are not optimised.
inline std::string times(std::uint64_t count, const std::string& unit) {
  if (count == 0) return {};
  const std::string half = times(count / 2, unit);
  return half + half + (count % 2 == 0 ? "" : unit);
}

inline std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

/// Copies of a text with no Z in it: three that differ in one byte, and one that is a byte short.
inline std::vector<std::string> twins_of(const std::string& text, FarCase& far) {
  std::vector<std::string> twins(4, text);
  twins[0].front() = twins[1][1 + far.choices.up_to(text.size() - 3)] = twins[2].back() = 'Z';
  twins[3].pop_back();
  return twins;
}

/// These tests are not about syncs, which on a disk would take most of their time.
inline support::Folder folder_in_memory() {
  if (std::getenv("TMPDIR") || ::access("/dev/shm", W_OK) != 0) return {};
  ::setenv("TMPDIR", "/dev/shm", 1);
  support::Folder folder;
  ::unsetenv("TMPDIR");
  return folder;
}

/// A folder with the store runs.db.
struct Site : support::Folder {
  Site() : support::Folder(folder_in_memory()) {}

  std::string id = "demo";

  [[nodiscard]] std::string store() const { return *this / "runs.db"; }

  support::Ran command(std::vector<std::string> words) const {
    words.insert(words.end(), {"--store", store(), "--run", id});
    return support::run_shipped(std::move(words));
  }
  support::Ran checkpoint(std::vector<std::string> words) const {
    words.insert(words.begin(), "checkpoint");
    return command(std::move(words));
  }
  support::Ran flow(const std::string& listing, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"flow", "run", write("a.flow", listing)});
    return command(std::move(options));
  }
  support::Ran import(const std::string& archive) {
    return checkpoint({"import", write("in.run", archive), "--force"});
  }
  [[nodiscard]] std::string exported() const {
    return checkpoint({"export", "/dev/stdout"}).output;
  }
  [[nodiscard]] std::string status() const { return command({"flow", "status", "--json"}).output; }
  [[nodiscard]] std::string listed() const {
    return support::run_shipped({"checkpoint", "list", "--json", "--store", store()}).output;
  }

  /// Runs SQL on the store, as another program would.
  void sql(const std::string& statements) const {
    sqlite3* connection = nullptr;
    sqlite3_open(store().c_str(), &connection);
    const std::string unsynced = "PRAGMA synchronous = OFF;" + statements;
    EXPECT_EQ(sqlite3_exec(connection, unsynced.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
        << sqlite3_errmsg(connection);
    sqlite3_close(connection);
  }
};

}  // namespace plumbline::far_run
