#include "plumbline/error.h"

namespace plumbline {

std::string_view name(Code code) {
  // clang-format off
  switch (code) {
    case Code::Usage: return "Usage";
    case Code::FileNotFound: return "FileNotFound";
    case Code::Io: return "Io";
    case Code::Encoding: return "Encoding";
    case Code::Syntax: return "Syntax";
    case Code::Limit: return "Limit";
    case Code::OutOfMemory: return "OutOfMemory";
    case Code::Protocol: return "Protocol";
    case Code::CommandFailed: return "CommandFailed";
    case Code::Timeout: return "Timeout";
    case Code::BadVocabulary: return "BadVocabulary";
    case Code::MissingEntryBody: return "MissingEntryBody";
    case Code::UnresolvedBody: return "UnresolvedBody";
    case Code::UnhandledControlFlow: return "UnhandledControlFlow";
    case Code::UncoveredArity: return "UncoveredArity";
    case Code::StackUnderflow: return "StackUnderflow";
    case Code::StackLimit: return "StackLimit";
    case Code::RecursionDepth: return "RecursionDepth";
    case Code::IterationCap: return "IterationCap";
    case Code::StepBudget: return "StepBudget";
    case Code::Dialect: return "Dialect";
    case Code::CheckFailed: return "CheckFailed";
    case Code::UnknownName: return "UnknownName";
    case Code::LedgerDamaged: return "LedgerDamaged";
    case Code::LedgerIncomplete: return "LedgerIncomplete";
    case Code::LedgerStale: return "LedgerStale";
    case Code::NewerVersion: return "NewerVersion";
    case Code::Archive: return "Archive";
    case Code::EmptyText: return "EmptyText";
    case Code::EmptyClaim: return "EmptyClaim";
    case Code::EvidenceMissing: return "EvidenceMissing";
    case Code::NotAStore: return "NotAStore";
    case Code::StoreDamaged: return "StoreDamaged";
    case Code::StoreBusy: return "StoreBusy";
    case Code::RunExists: return "RunExists";
    case Code::RunBusy: return "RunBusy";
    case Code::ProgramChanged: return "ProgramChanged";
    case Code::EffectUnknown: return "EffectUnknown";
    case Code::EffectNotApplied: return "EffectNotApplied";
    case Code::CorrectionPending: return "CorrectionPending";
    case Code::LineOutOfRange: return "LineOutOfRange";
    case Code::NotOptionLine: return "NotOptionLine";
    case Code::BadNewText: return "BadNewText";
    case Code::OptionMissing: return "OptionMissing";
    case Code::OptionAmbiguous: return "OptionAmbiguous";
    case Code::NoChange: return "NoChange";
    case Code::FieldCount: return "FieldCount";
    case Code::RightAnswerMoved: return "RightAnswerMoved";
    case Code::DuplicateOption: return "DuplicateOption";
    case Code::BadOption: return "BadOption";
    case Code::LineCountChanged: return "LineCountChanged";
    case Code::OutsideRoot: return "OutsideRoot";
    case Code::HardLinked: return "HardLinked";
    case Code::SnapshotCollision: return "SnapshotCollision";
    case Code::SnapshotExists: return "SnapshotExists";
    case Code::UnknownDocument: return "UnknownDocument";
    case Code::StaleRevision: return "StaleRevision";
    case Code::InvalidPosition: return "InvalidPosition";
    case Code::RevisionsExhausted: return "RevisionsExhausted";
    case Code::GenerationsExhausted: return "GenerationsExhausted";
    case Code::IdsExhausted: return "IdsExhausted";
    case Code::ServerError: return "ServerError";
    case Code::InvalidResult: return "InvalidResult";
    case Code::StaleResult: return "StaleResult";
    case Code::RetainedBudget: return "RetainedBudget";
    case Code::Unsupported: return "Unsupported";
    case Code::ShardMismatch: return "ShardMismatch";
    case Code::LedgerUnfit: return "LedgerUnfit";
    case Code::LinesMoved: return "LinesMoved";
    case Code::QuestionChanged: return "QuestionChanged";
    case Code::FileChanged: return "FileChanged";
  }
  // clang-format on
  return {};
}

/// CHECKPOINT-9
bool is_permanent(Code code) {
  using enum Code;
  return code != RunBusy && code != StoreBusy && code != Io && code != CommandFailed &&
         code != Timeout && code != OutOfMemory && code != EffectNotApplied;
}

}  // namespace plumbline
