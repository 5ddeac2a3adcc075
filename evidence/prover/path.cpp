#include "prover/path.h"

#include <array>

namespace plumbline::prover {

Term slice(const Term& term, unsigned first, unsigned count) {
  if (count == width(term)) return term;
  const Z3_decl_kind kind = term.decl().decl_kind();
  if (kind == Z3_OP_EXTRACT) return slice(term.arg(0), first + term.lo(), count);
  if (kind == Z3_OP_ZERO_EXT) {
    const unsigned inner = width(term.arg(0));
    if (first >= inner) return term.ctx().bv_val(0, count);
    return resize(slice(term.arg(0), first, std::min(count, inner - first)), count);
  }
  if (kind != Z3_OP_CONCAT) return term.extract(first + count - 1, first);
  std::optional<Term> taken;
  for (unsigned i = term.num_args(), start = 0; i-- > 0; start += width(term.arg(i))) {
    const unsigned from = std::max(first, start);
    const unsigned to = std::min(first + count, start + width(term.arg(i)));
    if (from >= to) continue;
    const Term part = slice(term.arg(i), from - start, to - from);
    taken = taken ? z3::concat(part, *taken) : part;
  }
  return taken.value();
}

bool is_set(const Term& term) {
  const Z3_decl_kind kind = term.decl().decl_kind();
  // Every other unknown has a number for its name.
  if (kind == Z3_OP_UNINTERPRETED) return term.decl().name().kind() == Z3_INT_SYMBOL;
  if (kind != Z3_OP_EXTRACT && kind != Z3_OP_ZERO_EXT && kind != Z3_OP_CONCAT) return true;
  for (unsigned i = 0; i < term.num_args(); ++i) {
    if (!is_set(term.arg(i))) return false;
  }
  return true;
}

Term resize(const Term& term, unsigned bits, bool is_signed) {
  if (bits <= width(term)) return slice(term, 0, bits);
  return is_signed ? z3::sext(term, bits - width(term)) : z3::zext(term, bits - width(term));
}

std::optional<std::uint64_t> as_number(const Term& term) {
  std::uint64_t number = 0;
  if ((term.is_numeral() ? term : term.simplify()).is_numeral_u64(number)) return number;
  return std::nullopt;
}

z3::tactic bit_vector_tactic(z3::context& z3) {
  const auto step = [&](const char* name) { return z3::tactic(z3, name); };
  z3::params rewriting(z3);
  rewriting.set("mul2concat", true);  // Or scaling an index builds a whole multiplier.
  rewriting.set("expand_select_store", true);
  const z3::tactic simplify = z3::with(step("simplify"), rewriting);
  const z3::tactic propagate = simplify & step("propagate-values") & step("solve-eqs") & simplify;
  return propagate & step("ackermannize_bv") & propagate &
         z3::cond(z3::probe(z3, "is-qfbv"), step("bit-blast") & step("sat"), step("smt"));
}

Term Path::fresh(const z3::sort& sort) { return z3().constant(z3().int_symbol(names_++), sort); }

bool Path::decide(const Term& condition) {
  const Term simple = condition.simplify();
  if (!is_retracing()) {
    const bool can_hold = simple.is_true() || (!simple.is_false() && solve(simple));
    if (can_hold && !simple.is_true() && solve(!simple)) {
      search_.waiting.emplace_back(trail_).push_back(false);
    }
    trail_.push_back(can_hold);
  }
  const bool holds = trail_[taken_++];
  if (!simple.is_true() && !simple.is_false()) conditions_.push_back(holds ? simple : !simple);
  return holds;
}

bool Path::choose() {
  if (!is_retracing()) {
    search_.waiting.emplace_back(trail_).push_back(false);
    trail_.push_back(true);
  }
  return trail_[taken_++];
}

void Path::assume(const Term& condition) {
  const Term simple = condition.simplify();
  if (simple.is_true()) return;
  if (!is_retracing() && !solve(simple)) throw Ended{};
  conditions_.push_back(simple);
}

void Path::require(const Term& condition, std::string_view otherwise) {
  const bool is_new = required_.emplace(condition.id(), condition).second;
  if (!is_new || is_retracing()) return;
  const Term broken = (!condition).simplify();
  if (broken.is_false() || !solve(broken)) return;
  conditions_.push_back(broken);
  refute(otherwise);
}

void Path::refute(std::string_view reason) {
  for (const auto& [name, value, is_signed] : shown_) {
    if (value) prefer_small(*value, is_signed);
  }
  const z3::model model = solve(z3().bool_val(true)).value();
  std::vector<Input> inputs;
  inputs.reserve(shown_.size());
  for (const auto& [name, value, is_signed] : shown_) {
    inputs.push_back(
        {name, value ? model.eval(z3::bv2int(*value, is_signed), true).get_decimal_string(0) : ""});
  }
  throw Refuted{std::string(reason), inputs};
}

void Path::show(std::string name, std::optional<Term> value, bool is_signed) {
  shown_.push_back({std::move(name), std::move(value), is_signed});
}

/// The solver takes many seconds to find two numbers whose product overflows. A guess is only ever
/// taken once every condition has been evaluated on it, so it cannot make a false proof.
std::optional<z3::model> Path::guess(const Term& also) {
  constexpr std::uint64_t half = std::uint64_t{1} << 63U;
  constexpr std::array<std::uint64_t, 5> edges = {0, 1, ~std::uint64_t{0}, half - 1, half};
  Term all = also;
  for (const Term& condition : conditions_) all = all && condition;
  for (std::size_t choice = 0; choice < edges.size() * edges.size(); ++choice) {
    z3::model model(z3());
    std::size_t digits = choice;
    for (const auto& [name, value, is_signed] : shown_) {
      if (!value || !value->is_const() || value->is_numeral()) continue;
      z3::func_decl input = value->decl();
      Term edge = resize(number(edges[digits % edges.size()]), width(*value)).simplify();
      model.add_const_interp(input, edge);
      digits /= edges.size();
    }
    if (model.eval(all, true).is_true()) return model;
  }
  return std::nullopt;
}

std::optional<z3::model> Path::solve(const Term& also) {
  if (auto guessed = guess(also)) return guessed;
  ++search_.queries;
  z3::solver solver = search_.tactic.mk_solver();
  solver.set("timeout", static_cast<unsigned>(search_.options.time_for_a_query.count()));
  for (const Term& condition : conditions_) solver.add(condition);
  solver.add(also);
  const z3::check_result result = solver.check();
  if (result == z3::unknown) throw Undecided("the solver gave up: " + solver.reason_unknown());
  return result == z3::sat ? std::optional(solver.get_model()) : std::nullopt;
}

/// The solver's own choice is as likely to be 7308324466019755382 as 0.
void Path::prefer_small(const Term& value, bool is_signed) {
  const Term wide = resize(value, 65, is_signed);
  for (const std::uint64_t most : {0U, 1U, 16U, 256U, 65'536U}) {
    const Term is_small = wide <= number(most, 65) && wide >= -number(most, 65);
    if (!solve(is_small)) continue;
    conditions_.push_back(is_small);
    return;
  }
}

}  // namespace plumbline::prover
