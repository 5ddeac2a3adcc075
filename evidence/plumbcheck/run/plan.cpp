#include "plumbcheck/run/plan.h"

#include <fmt/format.h>

#include "plumbcheck/ledger/digest.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

Stage stage_of(const Program& program) {
  if (program.driver == Driver::Canary) return Stage::Canary;
  if (program.driver == Driver::Coverage || program.driver == Driver::HostCoverage) {
    return Stage::Coverage;
  }
  if (program.driver == Driver::Faults) return Stage::Faults;
  if (program.driver == Driver::Mutants) return Stage::Mutants;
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

bool is_wanted(const Program& program, const VerifyOptions& options) {
  const std::string named = options.only.substr(0, options.only.find('/'));
  if (!named.empty() && named != program.name) return false;
  if (program.driver == Driver::Mutants) {
    return options.mutants > 0 || !named.empty() || options.profile == "full";
  }
  const bool is_optional = stage_of(program) >= Stage::Coverage || !program.lacks.empty();
  if (is_optional && named.empty() && options.profile != "full") return false;
  return options.components.empty() ||
         std::ranges::count(options.components, program.component) > 0;
}

std::vector<Check> wanted_checks(const Installation& installation, const Program& program,
                                 const std::string& only) {
  std::vector<Check> checks = checks_of(installation, program);
  if (!only.starts_with(program.name + "/") || checks.front().obstacle) return checks;
  if (program.driver == Driver::Mutants) return {{&program, only.substr(program.name.size() + 1)}};
  std::erase_if(checks, [&](const Check& check) { return check.name() != only; });
  if (!checks.empty()) return checks;
  return {{&program, "", {{Outcome::Error, "no test matches " + text::quote(only)}}}};
}

Result<> check_components(const Installation& installation, const VerifyOptions& options) {
  const std::set<std::string> known = installation.components();
  for (const std::string& component : options.components) {
    if (known.contains(component)) continue;
    if (installation.left_out.contains(component)) {
      return refuse(Code::UnknownName,
                    fmt::format("this build leaves out {0}; run ./dev verify {0}", component));
    }
    return refuse(Code::Usage, fmt::format("no component is called {}; there are: {}",
                                           text::quote(component), fmt::join(known, ", ")));
  }
  if (options.mutants > 0 &&
      std::ranges::count(installation.programs, Driver::Mutants, &Program::driver) == 0) {
    return refuse(Code::UnknownName, "this build cannot try mutants; use ./dev verify");
  }
  if (std::ranges::any_of(installation.programs,
                          [&](const Program& p) { return is_wanted(p, options); })) {
    return {};
  }
  return refuse(Code::UnknownName, "no check matches " + text::quote(options.only));
}

}  // namespace

Result<Plan> Plan::make(const Installation& installation, const VerifyOptions& options) {
  const auto shard = parse_shard(options.shard);
  if (!shard) return std::unexpected(shard.error());
  if (auto known = check_components(installation, options); !known) {
    return std::unexpected(known.error());
  }

  std::vector<const Program*> programs;
  for (const Program& program : installation.programs) {
    if (program.driver == Driver::Canary || is_wanted(program, options)) {
      programs.push_back(&program);
    }
  }
  std::ranges::sort(programs, {}, [](const Program* p) {
    return std::tuple(stage_of(*p), p->driver, p->component, p->name);
  });

  Plan plan{{}, *shard, {}};
  std::size_t counted = 0;
  std::string names;
  for (const Program* program : programs) {
    const bool is_canary = program->driver == Driver::Canary;
    // None of these says anything of the component that it is filed under.
    if (!is_canary && program->driver != Driver::Mutants &&
        program->driver != Driver::HostCoverage) {
      plan.components.insert(program->component);
    }
    for (Check& check : wanted_checks(installation, *program, options.only)) {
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
