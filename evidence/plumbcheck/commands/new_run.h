// A run that is under way: what `verify`, `fuzz` and `conform` all do to record theirs.
#pragma once

#include "console/console.h"
#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/ledger/secrets.h"
#include "plumbcheck/report/summary.h"

namespace plumbline::evidence {

/// Of this build and this machine, now. With no seed it draws one.
[[nodiscard]] Header new_header(const Installation& installation, std::string profile,
                                std::optional<std::uint64_t> seed);

/// Those that follow from its other records: what is not backed, and the total of the mutants.
[[nodiscard]] std::vector<Record> records_of_the_whole(const Ledger& ledger,
                                                       const Installation& installation);

/// The installation must outlive it. Not thread-safe.
class NewRun {
 public:
  /// Creates a ledger in `runs`, under a name that sorts by time and that no other run can take.
  [[nodiscard]] static Result<NewRun> start(const Installation& installation, const os::Path& runs,
                                            Header header);

  /// The same for someone else's program. Its records are of the project in the working folder: of
  /// the files that the `commands` name, and of the header's contract. It hides their passwords.
  [[nodiscard]] static Result<NewRun> start_theirs(const Installation& installation,
                                                   const os::Path& runs, Header header,
                                                   std::span<const std::string> commands);

  /// Stamps it with the digests of the requirements that it cites, and appends it.
  [[nodiscard]] Result<> add(Record record);
  [[nodiscard]] Result<> seal();

  /// Writes the report, and says where it and the ledger are.
  [[nodiscard]] Result<> publish(console::Console& console) const;

  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  /// For the report and the failures. The ledger is beside it.
  [[nodiscard]] const os::Path& folder() const { return folder_; }

 private:
  NewRun(const Installation& installation, Header header, os::Path folder, LedgerWriter writer)
      : installation_(&installation),
        ledger_{std::move(header), {}},
        folder_(std::move(folder)),
        writer_(std::move(writer)) {}

  const Installation* installation_;
  Ledger ledger_;
  os::Path folder_;
  LedgerWriter writer_;
  Secrets secrets_;
  std::shared_ptr<const Inputs> their_inputs_;
};

}  // namespace plumbline::evidence
