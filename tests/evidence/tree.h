// A built tree whose checks are shell scripts, for trying plumbcheck on checks that misbehave.
#pragma once

#include "support/test.h"

namespace plumbline::evidence {

/// It has one requirement, DEMO-1, and a canary that works.
class Tree {
 public:
  Tree();

  /// A program of the component "demo". As a "gtest" it lists one test, Suite.Test.
  ///
  /// The script may call `account OUTCOME CASES [REQUIREMENT]` to leave an account.
  void add(const std::string& name, const std::string& script, const std::string& driver = "gtest");

  /// A benchmark, whose tests read no clock if their names start with one of `untimed`.
  void add_benchmark(const std::string& name, const std::string& script,
                     const std::vector<std::string>& untimed);

  /// A check that has no program of its own, and needs the source.
  void add_strength_check(const std::string& name, const std::string& driver,
                          const std::vector<std::string>& command,
                          const std::vector<std::string>& subject);

  /// Writes source/rebuild, which runs `script` and then "builds" the program that it is given.
  void build_with(const std::string& script);

  /// Changes a field of the manifest, as building from other sources would.
  void stamp(const std::string& key, const Json& value);

  /// Adds fields to the entry of the check that was added last, and "builds" its inputs again.
  void amend(const Json& fields);

  /// Returns its path.
  std::string write_script(const std::string& path, const std::string& script);

  support::Ran plumbcheck(std::vector<std::string> arguments) const;

  /// Verifies, and returns the record of the program's check.
  [[nodiscard]] Json record_of(const std::string& name,
                               std::vector<std::string> options = {}) const;

  /// Verifies, and returns the ledger's path.
  [[nodiscard]] std::string ledger_of(std::vector<std::string> options = {}) const;

  support::Folder folder;

 private:
  void list(Json check);

  Json manifest_;
};

/// What a fuzzer's script prints if it started from two inputs.
[[nodiscard]] std::string fuzzer_log(int edges, int inputs);

}  // namespace plumbline::evidence
