// Internal. Gives each call of a run a path that no other has (CHECKPOINT-22).
#pragma once

#include <string>
#include <vector>

#include "flow/host/builtin_run.h"
#include "plumbline/flow/listing.h"

namespace plumbline::host {

class StepPaths {
 public:
  /// The listing must outlive this.
  explicit StepPaths(const flow::Listing& listing) : listing_(listing) {}

  /// It must be given every event of the run.
  void follow(const flow::internal::Event& event);

  /// Of the call under way.
  [[nodiscard]] std::string current() const;

 private:
  struct Part {
    flow::Position at;
    /// 0 if it has none.
    std::uint64_t pass = 0;
  };

  const flow::Listing& listing_;
  std::vector<Part> entered_;
  /// Its pass is not 0 only while a loop's condition runs again.
  Part call_;
};

}  // namespace plumbline::host
