// Internal. What a journal keeps of a flow besides its steps: the program, and how it was last
// started and how that ended (CHECKPOINT-30).
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "durable/core/history.h"
#include "flow/host/durable_vocabulary.h"
#include "plumbline/flow/builtin.h"
#include "plumbline/flow/dialect.h"
#include "plumbline/flow/listing.h"

namespace plumbline::durable {

using Digest = decltype(checkpoint::FlowMemory::digest);

[[nodiscard]] inline bool has_an_effect(flow::Opcode opcode) {
  return opcode == host::exec_opcode || opcode == host::ensure_opcode;
}

struct Program {
  std::string text;
  /// Its variables include those that only `--set` names.
  flow::Listing listing;
  flow::Memory start;

  /// Of all that decides what a run does (CHECKPOINT-24). Stored runs hold it, so it never changes.
  [[nodiscard]] Digest digest() const;

  /// The starting values that are not 0, by name.
  [[nodiscard]] std::map<std::string, std::string> settings() const;
  /// Equal for two programs that, given the same answers, give their variables the same values.
  [[nodiscard]] std::string computation() const;

  [[nodiscard]] History::Fields to_fields() const;
  /// The program that the run is bound to. Nothing if its journal does not have it, as when the run
  /// was stored in format 1.
  [[nodiscard]] static std::optional<Program> of(const History& history);
};

/// As "n=3 in place of n=2", for each name whose value differs. Empty if none does.
[[nodiscard]] std::string differences(const std::map<std::string, std::string>& before,
                                      const std::map<std::string, std::string>& after);

struct Start {
  std::string folder;
  /// The highest of each that any start has had, and so enough to replay all that was done.
  flow::Limits limits;
  /// What followed `flow run`, but for the store and the run.
  std::vector<std::string> arguments;

  [[nodiscard]] History::Fields to_fields() const;
  [[nodiscard]] static std::optional<Start> of(const History& history);
};

struct End {
  /// Both are empty if the flow finished.
  std::string code;
  std::string message;

  [[nodiscard]] History::Fields to_fields() const { return {code, message}; }
  /// Nothing if the last start is still running, or was cut off.
  [[nodiscard]] static std::optional<End> of(const History& history);
};

[[nodiscard]] bool is_finished(const History& history);

/// The corrections that no `--acknowledge` has covered.
[[nodiscard]] std::span<const checkpoint::Correction> pending_corrections(const History& history);

}  // namespace plumbline::durable
