// A built tree whose checks are shell scripts, for trying plumbcheck on checks that misbehave.
#pragma once

#include <string>
#include <vector>

#include "support/program.h"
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

  support::Ran plumbcheck(std::vector<std::string> arguments) const;

  /// Verifies, and returns the record of the program's check.
  [[nodiscard]] Json record_of(const std::string& name) const;

  support::Folder folder;

 private:
  Json checks_ = Json::array();
};

}  // namespace plumbline::evidence
