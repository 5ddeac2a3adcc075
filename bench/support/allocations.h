// Counts what C++ code allocates, by replacing operator new.
#pragma once

#include <cstdint>
#include <functional>

namespace plumbline::bench {

struct Allocations {
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;
};

[[nodiscard]] Allocations allocations_of(const std::function<void()>& work);

}  // namespace plumbline::bench
