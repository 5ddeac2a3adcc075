// Whether a record still speaks of today's requirements and sources.
#pragma once

#include <string>

#include "plumbcheck/ledger/installation.h"
#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {

/// Today's digests. They come from the checkout if it is there, so that an edit makes evidence
/// stale before anything is rebuilt; and otherwise from the manifest. A record lists its own
/// inputs, so it does not matter what was built. Not thread-safe.
class CurrentDigests {
 public:
  static Result<CurrentDigests> of(const Installation& installation);
  /// For the records of a ledger in that folder. If it is of someone else's program, the sources
  /// are their project's, and so may the requirements be.
  static Result<CurrentDigests> of(const Installation& installation, const Header& header,
                                   const os::Path& folder);

  [[nodiscard]] const Requirements& requirements() const { return requirements_; }

  /// What has changed under this record, or an empty text if it is current.
  [[nodiscard]] std::string change_under(const Record& record) const;

 private:
  Requirements requirements_;
  std::optional<os::Path> source_;
  bool is_theirs_ = false;
  /// With a source, those that have been asked for so far.
  mutable Inputs inputs_;
};

}  // namespace plumbline::evidence
