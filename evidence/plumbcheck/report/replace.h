// Puts a report in place of an older one, so that no kill leaves a mixture (EVIDENCE-8).
#pragma once

#include <functional>

#include "os/file.h"

namespace plumbline::evidence {

/// `write` is given an empty folder for the new report. Other files in `folder` are left alone.
[[nodiscard]] Result<> replace_report(const os::Path& folder,
                                      const std::function<Result<>(const os::Path&)>& write);

}  // namespace plumbline::evidence
