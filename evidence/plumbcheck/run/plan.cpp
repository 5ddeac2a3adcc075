#include "plumbcheck/run/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/ledger/digest.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

Stage stage_of(const Program& program) {
  if (program.driver == Driver::Canary) return Stage::Canary;
  if (program.driver == Driver::Faults) return Stage::Faults;
  if (program.driver == Driver::Mutants) return Stage::Mutants;
  if (program.driver >= Driver::CoreCoverage) return Stage::Coverage;
  return program.is_benchmark() ? Stage::Benchmarks : Stage::Tests;
}

Stage stage_of(const Check& check) {
  const bool is_untimed =
      std::ranges::any_of(check.program->untimed,
                          [&](const std::string& start) { return check.part.starts_with(start); });
  return check.obstacle || is_untimed ? Stage::Tests : stage_of(*check.program);
}

Result<Shard> parse_shard(std::string_view given) {
  const std::size_t slash = given.find('/');
  const auto index = text::to_integer<std::uint16_t>(given.substr(0, slash));
  const auto count = text::to_integer<std::uint16_t>(given.substr(slash + 1));
  if (slash != std::string_view::npos && index > 0 && index <= count) return Shard{*index, *count};
  return refuse(Code::Usage,
                "--shard takes I/N, with I from 1 to N, but found " + text::quote(given));
}

Depth depth_of(const Profile& profile, const VerifyOptions& options) {
  return options.refreshes ? Depth::Full : profile.depth;
}

/// EVIDENCE-2
bool is_wanted(const Program& program, Depth depth, const VerifyOptions& options) {
  if (!options.components.empty() &&
      std::ranges::count(options.components, program.component) == 0) {
    return false;
  }
  const std::string& only = options.only;
  if (only.empty()) {
    return program.depth <= depth || (program.driver == Driver::Mutants && options.mutants > 0);
  }
  const bool is_prefix = only.contains('/') && program.driver == Driver::Mutants;
  return only == program.name || only.starts_with(program.name + "/") ||
         program.name.starts_with(is_prefix ? only : only + "/");
}

std::vector<Check> wanted_checks(const Installation& installation, const Program& program,
                                 Depth depth, const std::string& only) {
  std::vector<Check> checks = checks_of(installation, program);
  if (checks.front().obstacle) return checks;
  const bool names_a_test = only.starts_with(program.name + "/");
  std::erase_if(checks, [&](const Check& check) {
    return names_a_test ? check.name() != only : check.depth() > std::max(depth, program.depth);
  });
  if (!checks.empty()) return checks;
  return {{&program, "", {{Outcome::Error, "no test matches " + text::quote(only)}}}};
}

/// One that is wanted, and that no run can do without, but that is not built.
const Program* missing_program(const Installation& installation, Depth depth,
                               const VerifyOptions& options) {
  const auto found = std::ranges::find_if(installation.programs, [&](const Program& program) {
    return program.depth < Depth::Full && !program.lacks.empty() &&
           is_wanted(program, depth, options);
  });
  return found == installation.programs.end() ? nullptr : &*found;
}

Result<> check_wishes(const Installation& installation, Depth depth, const VerifyOptions& options) {
  const std::set<std::string> known = installation.components();
  for (const std::string& component : options.components) {
    if (known.contains(component)) continue;
    return refuse(Code::Usage, fmt::format("no component is called {}; there are: {}",
                                           text::quote(component), fmt::join(known, ", ")));
  }
  if (options.mutants > 0 &&
      std::ranges::count(installation.programs, Driver::Mutants, &Program::driver) == 0) {
    return refuse(Code::UnknownName, "this build cannot try mutants; use ./dev verify");
  }
  if (const Program* missing = missing_program(installation, depth, options)) {
    return refuse(Code::UnknownName, missing->name + " cannot be run: " + missing->lacks);
  }
  if (std::ranges::any_of(installation.programs,
                          [&](const Program& p) { return is_wanted(p, depth, options); })) {
    return {};
  }
  return refuse(Code::UnknownName,
                options.only.empty()
                    ? "no check of that is in this profile; use ./dev verify --profile standard"
                    : "no check matches " + text::quote(options.only));
}

}  // namespace

Result<Plan> Plan::make(const Installation& installation, const VerifyOptions& options) {
  const auto shard = parse_shard(options.shard);
  if (!shard) return std::unexpected(shard.error());
  const bool lacks_hosts = missing_program(installation, Depth::Standard, options) != nullptr;
  const char* const by_default = lacks_hosts ? "core" : "standard";
  Plan plan{*Profile::named(options.profile.empty() ? by_default : options.profile), {}, *shard};
  const Depth depth = depth_of(plan.profile, options);
  if (auto known = check_wishes(installation, depth, options); !known) {
    return std::unexpected(known.error());
  }

  std::vector<const Program*> programs;
  for (const Program& program : installation.programs) {
    if (program.driver == Driver::Canary || is_wanted(program, depth, options)) {
      programs.push_back(&program);
    }
  }
  std::ranges::sort(programs, {}, [](const Program* p) {
    return std::tuple(stage_of(*p), p->driver, p->component, p->name);
  });

  std::size_t counted = 0;
  std::string names;
  for (const Program* program : programs) {
    const bool is_canary = program->driver == Driver::Canary;
    if (!is_canary) plan.components.insert(program->component);
    for (Check& check : wanted_checks(installation, *program, depth, options.only)) {
      names += check.name() + '\n';
      if (is_canary || counted++ % shard->count == shard->index - 1) {
        plan.checks.push_back(std::move(check));
      }
    }
  }
  plan.shard.checks = sha256(names);
  return plan;
}

std::vector<Check> Plan::checks_in(Stage stage) const {
  std::vector<Check> chosen = checks;
  std::erase_if(chosen, [&](const Check& check) { return stage_of(check) != stage; });
  return chosen;
}

}  // namespace plumbline::evidence
