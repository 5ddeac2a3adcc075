// Shows mutants of the cores and the hosts to the checks (EVIDENCE-12).
#pragma once

#include "plumbcheck/commands.h"
#include "plumbcheck/run/checks.h"

namespace plumbline::evidence {

/// The check's part, if it has one, is the start of the paths to mutate.
[[nodiscard]] Record try_mutants(const Installation& installation, const Check& check,
                                 const VerifyOptions& options, std::uint32_t seed);

/// The record, as today's reasons for its survivors would leave it. Nothing if anything but those
/// reasons has changed since its mutants were tried.
[[nodiscard]] std::optional<Record> judge_again(Record record, const Program& program,
                                                const Installation& installation);

/// How a record's replay command ends: with what was asked for.
[[nodiscard]] std::string scope_of_mutants(const VerifyOptions& options);

}  // namespace plumbline::evidence
