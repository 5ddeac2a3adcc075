#include "checkpoint/wire/reference.h"

#include "wire/convert.h"

namespace plumbline::protocol {
namespace {

namespace wire = cases::checkpoint;
using Answer = cases::Checkpoint::Answer;
using checkpoint::Run;

template <class T>
Answer done_or_refused(const Result<T>& result) {
  if (result) return wire::Done{};
  return wire::Refused{code_of(result.error())};
}

Answer answer(Run& run, const wire::Create& create) {
  const auto created = checkpoint::Checkpoint::with_ceiling_factor(create.ceiling_factor);
  if (created) run = {*created};
  return done_or_refused(created);
}

Answer answer(Run& run, const wire::Complete& complete) {
  return done_or_refused(run.checkpoint.complete(complete.step));
}

Answer answer(Run& run, const wire::Correct& correct) {
  const auto kind = static_cast<checkpoint::Correction::Kind>(correct.kind);
  return done_or_refused(run.checkpoint.correct(kind, correct.text));
}

Answer answer(Run& run, const wire::ObserveEffect& effect) {
  const auto kind = static_cast<checkpoint::Effect::Kind>(effect.kind);
  return done_or_refused(run.checkpoint.observe_effect(effect.reference, kind));
}

Answer answer(Run& run, const wire::RecordEvidence& evidence) {
  return done_or_refused(run.checkpoint.record_evidence(evidence.reference));
}

Answer answer(Run& run, const wire::Completed& query) {
  return wire::Found{run.checkpoint.completed(query.step)};
}

Answer answer(Run& run, const wire::Claim& claim) {
  return done_or_refused(run.checkpoint.claim(claim.references));
}

Answer answer(Run& run, wire::Show /*show*/) { return show(run.checkpoint); }

Answer answer(Run& run, wire::ToRecord /*to_record*/) {
  const auto bytes = to_record(run);
  return bytes ? wire::Record{*bytes} : done_or_refused(bytes);
}

Answer answer(Run& run, const wire::FromRecord& record) {
  auto loaded = checkpoint::from_record(record.bytes);
  if (loaded) run = std::move(*loaded);
  return done_or_refused(loaded);
}

Answer answer(Run& run, wire::Reload /*reload*/) {
  const auto bytes = to_record(std::exchange(run, {}));
  return bytes ? answer(run, wire::FromRecord{*bytes}) : done_or_refused(bytes);
}

}  // namespace

Answer Checkpoint::apply(const Component::Operation& operation) {
  return std::visit([&](const auto& chosen) { return answer(run, chosen); }, operation);
}

wire::Shown show(const checkpoint::Checkpoint& checkpoint) {
  wire::Shown shown{.steps = {checkpoint.steps().begin(), checkpoint.steps().end()},
                    .corrections = {},
                    .effects = {},
                    .evidence = {checkpoint.evidence().begin(), checkpoint.evidence().end()},
                    .unknowns = static_cast<std::uint32_t>(checkpoint.unknowns())};
  for (const auto& [kind, text] : checkpoint.corrections()) {
    shown.corrections.push_back({static_cast<wire::Correct::Kind>(kind), text});
  }
  for (const auto& [reference, kind] : checkpoint.effects()) {
    shown.effects.push_back({reference, static_cast<wire::ObserveEffect::Kind>(kind)});
  }
  return shown;
}

}  // namespace plumbline::protocol
