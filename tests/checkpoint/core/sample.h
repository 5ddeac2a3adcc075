// A run with every kind of entry and a flow's memory, and the golden files that hold it.
#pragma once

#include "plumbline/checkpoint/archive.h"
#include "support/test.h"

namespace plumbline::checkpoint {

inline Run sample_run() {
  using enum FlowMemory::Answer;
  Run run{must(Checkpoint::with_ceiling_factor(2)),
          FlowMemory{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, 1, {Yes, No, Yes}}};
  Checkpoint& checkpoint = run.checkpoint;
  must(checkpoint.complete("fetch"));
  must(checkpoint.complete("build/größe"));
  must(checkpoint.correct(Correction::Kind::Override, "Use the \"staging\" server"));
  must(checkpoint.correct(Correction::Kind::Refusal, "不要发邮件\n😀"));
  must(checkpoint.observe_effect("invoice-17", Effect::Kind::Unknown));
  must(checkpoint.observe_effect("upload", Effect::Kind::Applied));
  must(checkpoint.observe_effect("mail", Effect::Kind::NotApplied));
  must(checkpoint.record_evidence("tests.log"));
  return run;
}

inline std::string golden(const std::string& name, const std::string& folder = "version-1") {
  return support::contents(support::spec_path("examples/checkpoint") / folder / name);
}

}  // namespace plumbline::checkpoint
