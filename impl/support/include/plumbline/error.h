// How every part of Plumbline refuses.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace plumbline {

/// Why something was refused. Names and values are stable; later releases only add to the end.
enum class Code : std::uint16_t {
  Usage,
  FileNotFound,
  Io,
  Encoding,
  Syntax,
  Limit,
  OutOfMemory,
  Protocol,
  CommandFailed,
  Timeout,

  BadVocabulary,
  MissingEntryBody,
  UnresolvedBody,
  UnhandledControlFlow,
  UncoveredArity,
  StackUnderflow,
  StackLimit,
  RecursionDepth,
  IterationCap,
  StepBudget,
  Dialect,

  CheckFailed,
  UnknownName,
  LedgerDamaged,
  LedgerIncomplete,
  LedgerStale,
  NewerVersion,

  Archive,
  EmptyText,
  EmptyClaim,
  EvidenceMissing,
  NotAStore,
  StoreDamaged,
  StoreBusy,
  RunExists,
  RunBusy,
  ProgramChanged,
  EffectUnknown,
  EffectNotApplied,
  CorrectionPending,

  LineOutOfRange,
  NotOptionLine,
  BadNewText,
  OptionMissing,
  OptionAmbiguous,
  NoChange,
  FieldCount,
  RightAnswerMoved,
  DuplicateOption,
  BadOption,
  LineCountChanged,
  OutsideRoot,
  HardLinked,
  SnapshotCollision,
  SnapshotExists,

  UnknownDocument,
  StaleRevision,
  InvalidPosition,
  RevisionsExhausted,
  GenerationsExhausted,
  IdsExhausted,
  ServerError,
  InvalidResult,
  StaleResult,
  RetainedBudget,
  Unsupported,

  ShardMismatch,
  LedgerUnfit,

  LinesMoved,
  QuestionChanged,
  FileChanged,
};

/// The code as spec/ spells it, such as "IterationCap".
[[nodiscard]] std::string_view name(Code code);

/// False if the same thing may work when tried again, as after `RunBusy`.
[[nodiscard]] bool is_permanent(Code code);

struct Error {
  Code code;
  /// For people: what went wrong, where, and what to do. Its wording may change.
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;

[[nodiscard]] inline std::unexpected<Error> refuse(Code code, std::string message) {
  return std::unexpected(Error{code, std::move(message)});
}

}  // namespace plumbline
