// Internal. Gives each call of a run a path that no other has (CHECKPOINT-22), and its item.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "durable/core/history.h"
#include "flow/host/builtin_run.h"
#include "plumbline/flow/listing.h"

namespace plumbline::durable {

class StepPaths {
 public:
  /// The listing must outlive this.
  explicit StepPaths(const flow::Listing& listing) : listing_(listing) {}

  /// It must be given every event of the run, and each list's answer.
  void follow(const flow::internal::Event& event);
  void follow(Items items) { call_.items = std::move(items); }

  /// Of the call under way.
  [[nodiscard]] std::string current() const;
  /// Empty if it is in no pass over a list.
  [[nodiscard]] std::string_view item() const;

 private:
  struct Part {
    flow::Position at;
    /// 0 if it has none.
    std::uint64_t pass = 0;
    /// The answer of the last list before it in its body.
    Items items{};
  };

  const flow::Listing& listing_;
  std::vector<Part> entered_;
  /// Its pass is not 0 only while a loop's condition runs again.
  Part call_;
};

/// CHECKPOINT-31. The command of the `exec` or `ensure` that a run of the listing could give this
/// path, if there is one.
[[nodiscard]] std::optional<std::string_view> command_at(const flow::Listing& listing,
                                                         std::string_view path);

}  // namespace plumbline::durable
