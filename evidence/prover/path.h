// One way through a harness: what its inputs must satisfy to take it. Some input always does.
#pragma once

#include <optional>
#include <stdexcept>

#include <z3++.h>

#include "prover/prover.h"

namespace plumbline::prover {

/// Every value is a vector of bits. A truth of the IR is one bit, and a structure is its bytes.
using Term = z3::expr;

// A path stops early by throwing one of these.
struct Ended {};
struct Refuted {
  std::string reason;
  std::vector<Input> inputs;
};
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The way that each branch went. Constant ones count too, so that retracing does not depend on how
/// well a condition simplifies.
using Trail = std::vector<bool>;

/// Z3's default takes longer to set up than most of these queries take to solve.
[[nodiscard]] z3::tactic bit_vector_tactic(z3::context& z3);

/// What the paths of one proof share.
struct Search {
  Options options;
  z3::context z3{};
  z3::tactic tactic = bit_vector_tactic(z3);
  /// The starts of the paths that are still to be run.
  std::vector<Trail> waiting{Trail{}};
  std::size_t queries = 0;
};

[[nodiscard]] inline unsigned width(const Term& term) { return term.get_sort().bv_size(); }

/// `count` bits, from bit `first` up. Nothing is left in it of the parts that it does not take.
[[nodiscard]] Term slice(const Term& term, unsigned first, unsigned count);

/// False if it has a part that `Path::unset` made. Such a part may be moved and cut, but a program
/// that computes with it is refused: it need not be the same twice, and to branch on it is
/// undefined.
[[nodiscard]] bool is_set(const Term& term);

[[nodiscard]] Term resize(const Term& term, unsigned bits, bool is_signed = false);

/// Its value, if that is the same for all inputs.
[[nodiscard]] std::optional<std::uint64_t> as_number(const Term& term);

class Path {
 public:
  Path(Search& search, Trail start) : search_(search), trail_(std::move(start)) {}

  [[nodiscard]] z3::context& z3() const { return search_.z3; }
  [[nodiscard]] Term number(std::uint64_t value, unsigned bits = 64) const {
    return z3().bv_val(value, bits);
  }
  /// A value of which nothing is known.
  Term fresh(const z3::sort& sort);
  Term fresh(unsigned bits) { return fresh(z3().bv_sort(bits)); }

  Term unset(unsigned bits) {
    return z3().bv_const(("unset" + std::to_string(names_++)).c_str(), bits);
  }

  /// Takes a way that some input takes. If the other is feasible too, it is left waiting.
  bool decide(const Term& condition);
  /// Takes one way, and leaves the other waiting.
  bool choose();
  /// Keeps only the inputs that satisfy it. `Ended` if there are none.
  void assume(const Term& condition);
  /// `Refuted` if some input on this path does not satisfy it.
  void require(const Term& condition, std::string_view otherwise);
  [[noreturn]] void refute(std::string_view reason);

  /// Names a value, or with none a case, for a counterexample.
  void show(std::string name, std::optional<Term> value, bool is_signed = false);

 private:
  struct Shown {
    std::string name;
    std::optional<Term> value;
    bool is_signed;
  };

  /// The path that left this one waiting has answered every question up to the trail's end.
  [[nodiscard]] bool is_retracing() const { return taken_ < trail_.size(); }
  /// Inputs that take this path and satisfy `also`, if there are any.
  std::optional<z3::model> solve(const Term& also);
  std::optional<z3::model> guess(const Term& also);
  void prefer_small(const Term& value, bool is_signed);

  Search& search_;
  Trail trail_;
  std::size_t taken_ = 0;
  int names_ = 0;
  std::vector<Term> conditions_;
  /// Code asks the same thing many times. Each term is kept, so that its id is not used again.
  std::map<unsigned, Term> required_;
  std::vector<Shown> shown_;
};

}  // namespace plumbline::prover
