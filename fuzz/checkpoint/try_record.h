// What the two fuzzers of the archive ask of any bytes.
#pragma once

#include "checkpoint/oracle.h"
#include "checkpoint/wire/reference.h"
#include "support/fuzz.h"

namespace plumbline::support {

/// The core and the model accept the same bytes, and whatever decodes encodes to those bytes.
inline void try_record(const std::string& bytes) {
  static Campaign campaign("checkpoint", {"CHECKPOINT-11", "CHECKPOINT-12"});
  using namespace cases::checkpoint;
  // The model's notes are not counted, since `show` cites lists to which nothing here was done.
  const oracles::Case<oracles::Checkpoint> operations = {FromRecord{bytes}, Show{}};
  if (oracles::Notes notes; !agrees<oracles::Checkpoint, protocol::Checkpoint>(operations, notes)) {
    Campaign::fail(explain_disagreement<oracles::Checkpoint, protocol::Checkpoint>(operations));
  }
  const auto run = checkpoint::from_record(bytes);
  campaign.bear_on(run ? 11 : 12);
  campaign.reach(run ? "decoded" : "refused");
  Campaign::require(!run || to_record(*run).value_or("") == bytes, "it encodes to other bytes");
}

}  // namespace plumbline::support
