// Internal. What a durable flow stores, and when: the rules that keep an effect from repeating.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>

#include "os/command.h"
#include "plumbline/store.h"

namespace plumbline::host {

using Digest = decltype(checkpoint::FlowMemory::digest);

/// The corrections that no `--acknowledge` has covered.
[[nodiscard]] std::span<const checkpoint::Correction> pending_corrections(
    const checkpoint::Run& run);

/// One runner's dealings with its run. The caller holds the run's lock, and the store outlives
/// this.
class Journal {
 public:
  using Launch = std::function<Result<os::Exit>()>;

  Journal(Store& store, std::string id) : store_(store), id_(std::move(id)) {}

  /// Binds the run to its program. Returns the corrections that it acknowledged.
  Result<std::vector<checkpoint::Correction>> start(const Digest& digest, bool acknowledge,
                                                    checkpoint::Run fresh);

  /// Launches the step's command, unless the step is finished.
  Result<> exec(const std::string& step, const Launch& launch);

  /// The next stored answer, or else a new one.
  Result<bool> probe(const Launch& launch);

  /// As it was when last seen, which explains a refusal. After one, use the journal for nothing
  /// else.
  [[nodiscard]] const checkpoint::Run& run() const { return run_; }

 private:
  Result<> update(const std::function<Result<>(checkpoint::Run&)>& change,
                  checkpoint::Run fresh = {});
  Result<> settle(const std::string& step, const Result<os::Exit>& exit);

  Store& store_;
  std::string id_;
  Digest digest_{};
  checkpoint::Run run_;
  std::size_t answers_used_ = 0;
};

}  // namespace plumbline::host
