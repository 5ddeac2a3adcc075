// The archive of a run.
//
//     "PLUMBRUN" | format version: 4 | payload length: 8 | payload | XXH64 of all before it: 8
//
// Every later format keeps this envelope, and the checksum is tested before the version is
// believed. So a flipped bit is never taken for a newer format. A right checksum earns no trust:
// the payload is still held to every rule, in one form only, so that whatever decodes encodes to
// the same bytes.
#include "plumbline/checkpoint/archive.h"

#include <functional>

#include <xxhash.h>

#include "../fast/name_set.h"
#include "portable_archive.h"

// An entry has no class version of its own: its list's owner has one for it.
BOOST_CLASS_IMPLEMENTATION(plumbline::checkpoint::Correction,
                           boost::serialization::object_serializable)
BOOST_CLASS_IMPLEMENTATION(plumbline::checkpoint::Effect, boost::serialization::object_serializable)
// Otherwise Boost looks up each entry's type, in case a pointer to it is saved.
BOOST_CLASS_TRACKING(plumbline::checkpoint::Correction, boost::serialization::track_never)
BOOST_CLASS_TRACKING(plumbline::checkpoint::Effect, boost::serialization::track_never)

namespace plumbline::checkpoint {

using namespace internal;

template <class Archive>
void serialize(Archive& archive, Correction& correction, unsigned /*version*/) {
  archive & correction.kind & correction.text;
}

template <class Archive>
void serialize(Archive& archive, Effect& effect, unsigned /*version*/) {
  archive & effect.reference & effect.kind;
}

/// CHECKPOINT-10
template <class Archive>
void serialize(Archive& archive, Checkpoint& checkpoint, unsigned /*version*/) {
  archive & checkpoint.factor_;
  Bounded steps{checkpoint.steps_, step_list, checkpoint.factor_};
  Bounded corrections{checkpoint.corrections_, correction_list, checkpoint.factor_};
  Bounded effects{checkpoint.effects_, effect_list, checkpoint.factor_};
  Bounded evidence{checkpoint.evidence_, evidence_list, checkpoint.factor_};
  archive & steps & corrections & effects & evidence;
}

/// CHECKPOINT-10
template <class Archive>
void serialize(Archive& archive, Run& run, unsigned /*version*/) {
  std::uint8_t has_flow = run.flow ? 1 : 0;
  archive & run.checkpoint & has_flow;
  if (has_flow > 1) throw Malformed("the mark of a flow's memory is neither 0 nor 1");
  if (has_flow == 0) return;
  FlowMemory& flow = run.flow ? *run.flow : run.flow.emplace();
  for (std::uint8_t& byte : flow.digest) archive & byte;
  Bounded answers{flow.answers, answer_list, run.checkpoint.ceiling_factor()};
  archive & flow.acknowledged & answers;
}

namespace {

constexpr std::string_view magic = "PLUMBRUN";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t length_offset = 12;
constexpr std::size_t header_bytes = 20;
constexpr std::size_t checksum_bytes = 8;

std::uint64_t checksum(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

void require(bool holds, const char* otherwise) {
  if (!holds) throw Malformed(otherwise);
}

void require(const Result<>& checked) {
  if (!checked) throw Malformed(checked.error().message);
}

/// CHECKPOINT-12. Each name is a good text, and none is repeated.
/// CHECKPOINT-27: a hashed set keeps that linear.
template <class Entry, class Name = std::identity>
void check_names(std::span<const Entry> entries, std::string_view what, Name name_of = {}) {
  NameSet seen(entries.size());
  for (const Entry& entry : entries) {
    const std::string& name = std::invoke(name_of, entry);
    require(check_text(what, name));
    if (!seen.insert(name)) throw Malformed(std::string(what) + " is there twice");
  }
}

/// CHECKPOINT-12
void check_rules(const Checkpoint& checkpoint) {
  const unsigned factor = checkpoint.ceiling_factor();
  require(factor >= 1 && factor <= max_ceiling_factor, "the ceiling factor is not from 1 to 16");
  check_names(checkpoint.steps(), "a step");
  check_names(checkpoint.effects(), "an effect's reference", &Effect::reference);
  check_names(checkpoint.evidence(), "an evidence reference");
  for (const Correction& correction : checkpoint.corrections()) {
    require(correction.kind <= Correction::Kind::Refusal, "a correction is of no known kind");
    require(check_text("a correction", correction.text, max_correction_bytes));
  }
  for (const Effect& effect : checkpoint.effects()) {
    require(effect.kind <= Effect::Kind::Unknown, "an effect is of no known kind");
  }
}

/// CHECKPOINT-12
void check_flow(const Run& run) {
  if (!run.flow) return;
  require(run.flow->acknowledged <= run.checkpoint.corrections().size(),
          "more corrections are acknowledged than were made");
  require(run.flow->answers.size() <= answer_list.ceiling(run.checkpoint.ceiling_factor()),
          "the probes' answers are past their ceiling");
  const auto is_known = [](FlowMemory::Answer answer) { return answer <= FlowMemory::Answer::Yes; };
  require(std::ranges::all_of(run.flow->answers, is_known), "a probe's answer is neither 0 nor 1");
}

/// CHECKPOINT-11 and CHECKPOINT-12
Result<Run> load(std::string_view bytes) {
  require(bytes.starts_with(magic), "it does not start as an archive does");
  require(bytes.size() >= header_bytes + checksum_bytes, "it is cut short");
  Loader loader(bytes.substr(magic.size(), bytes.size() - magic.size() - checksum_bytes));
  const auto version = loader.next<std::uint32_t>();
  const auto length = loader.next<std::uint64_t>();
  const std::size_t present = bytes.size() - header_bytes - checksum_bytes;
  require(length == present, length > present ? "it is cut short" : "it has bytes past its end");
  const std::string_view sealed = bytes.substr(0, header_bytes + present);
  require(Loader(bytes.substr(sealed.size())).next<std::uint64_t>() == checksum(sealed),
          "its checksum does not match");
  if (version > format_version) {
    return refuse(Code::NewerVersion, "the archive has format version " + std::to_string(version) +
                                          "; import it with a plumbline that knows that version");
  }
  require(version == format_version, "its format version is 0");

  Run run = loader.next<Run>();
  require(loader.at_end(), "its payload has bytes left over");
  check_rules(run.checkpoint);
  check_flow(run);
  return run;
}

}  // namespace

/// CHECKPOINT-10 and CHECKPOINT-27
Result<std::string> to_record(const Run& run) {
  try {
    check_flow(run);
  } catch (const Malformed& malformed) {
    return refuse(Code::Archive, std::string("the run cannot be archived: ") + malformed.what());
  }
  std::string bytes(magic);
  Saver saver(bytes);
  saver << format_version << std::uint64_t{0} << run;
  const std::uint64_t length = little_endian(std::uint64_t{bytes.size() - header_bytes});
  std::memcpy(&bytes[length_offset], &length, sizeof length);
  saver << checksum(bytes);
  return bytes;
}

/// CHECKPOINT-11
Result<Run> from_record(std::string_view bytes) {
  try {
    return load(bytes);
  } catch (const Malformed& malformed) {
    return refuse(Code::Archive, std::string("the archive cannot be read: ") + malformed.what());
  }
}

}  // namespace plumbline::checkpoint
