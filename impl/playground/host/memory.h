// Internal. All that `scan` and `serve` remember.
#pragma once

#include "playground/core/notes.h"

namespace plumbline::host {

struct Memory {
  playground::Map map;
  std::optional<playground::Reference> pin;
  playground::Notes notes;
  /// The store's folder when the entries' paths were last right. Empty if that is not known.
  std::string home{};
  /// Those of `--name`, in lower case and in order.
  std::vector<std::string> words{};
};

}  // namespace plumbline::host
