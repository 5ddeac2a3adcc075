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
  campaign.compare<oracles::Checkpoint, protocol::Checkpoint>({FromRecord{bytes}, Show{}});
  const auto run = checkpoint::from_record(bytes);
  campaign.reach(run ? "decoded" : "refused");
  Campaign::require(!run || to_record(*run).value_or("") == bytes, "it encodes to other bytes");
}

}  // namespace plumbline::support
