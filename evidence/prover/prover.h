// Proves a harness for all of its inputs, by running clang's IR of it on Z3's terms.
//
// Every feasible path is run from the start, so that the machine is a plain interpreter with no
// state to copy. A proof trusts this folder, so it does no more than the harnesses need, and
// refuses whatever it does not know. Read it in this order:
//
//     path         the conditions of one path, and the solver
//     memory       objects, their bytes, bounds and lifetimes
//     operations   integer arithmetic, and what is undefined in it
//     machine      constants, instructions and frames
//     objects      globals, and how values are indexed, loaded and stored
//     promises     attributes and metadata, on which an optimiser relies
//     calls        intrinsics, and the words of harness.h
//     loops        induction
//     prover       the search, and the checks against a pass by accident
//
// On every path it refutes a signed overflow, a division that traps, a shift that is too wide, a
// pointer or an access outside its object or its lifetime, a misaligned access, an invalid bool, a
// null reference, a memcpy that overlaps, a failed precondition of the standard library, and a
// throw. A global that is not constant may hold anything at the start, and an object may have any
// address. It refuses a use of unset memory, and a read as another type. A loop with no fixed
// length needs an invariant, and a number that falls with each pass. A property holds all this to
// native runs of random functions.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace plumbline::prover {

struct Options {
  std::chrono::milliseconds time_for_a_query{60'000};
  std::size_t most_paths = 5'000;
  std::size_t most_steps_of_a_path = 200'000;
  /// Inputs to hold at one value, by a condition on the path.
  std::map<std::string, std::uint64_t> given{};
};

/// An input of a counterexample. A case that it took has no value.
struct Input {
  std::string name;
  std::string value;
};

struct Verdict {
  enum class Kind : std::uint8_t { Proved, Refuted, Error };
  Kind kind = Kind::Error;
  /// Unless it is proved: what went wrong, and where.
  std::string reason{};
  std::vector<Input> counterexample{};
  /// The texts of the assumptions that were made, and of the checks and invariants that held.
  std::set<std::string> assumed{};
  std::set<std::string> checked{};
  /// The patterns of the functions that were replaced or skipped.
  std::set<std::string> stubbed{};
  std::size_t paths = 0;
  std::size_t queries = 0;
};

/// `file` holds IR that no pass has changed, with the names of its values.
[[nodiscard]] Verdict prove(const std::string& file, const std::string& harness,
                            const Options& options = {});

/// As "LLVM 19.1.7 and Z3 4.8.12".
[[nodiscard]] std::string versions();

}  // namespace plumbline::prover
