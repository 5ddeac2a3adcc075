// Makes a failing case small.
#pragma once

#include <chrono>
#include <cstddef>
#include <utility>
#include <vector>

namespace plumbline::oracles {

/// Drops operations, and replaces them with what `simplify` offers, for as long as `fails` holds of
/// the result and there is time. Operations may be structs or their JSON.
template <class Op, class Simplify, class Fails>
std::vector<Op> shrink(std::vector<Op> operations, Simplify simplify, Fails fails,
                       std::chrono::steady_clock::duration patience = std::chrono::seconds(5)) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  const auto in_time = [&] { return std::chrono::steady_clock::now() < deadline; };
  const auto accept = [&](std::vector<Op> candidate) {
    if (!in_time() || !fails(candidate)) return false;
    operations = std::move(candidate);
    return true;
  };
  const auto drop_some = [&] {
    for (std::size_t length = operations.size() / 2; length > 0; length /= 2) {
      for (std::size_t start = 0; start + length <= operations.size() && in_time();
           start += length) {
        std::vector<Op> candidate = operations;
        const auto first = candidate.begin() + static_cast<std::ptrdiff_t>(start);
        candidate.erase(first, first + static_cast<std::ptrdiff_t>(length));
        if (accept(std::move(candidate))) return true;
      }
    }
    return false;
  };
  const auto simplify_one = [&] {
    for (std::size_t i = 0; i < operations.size() && in_time(); ++i) {
      for (Op& simpler : simplify(operations[i])) {
        std::vector<Op> candidate = operations;
        candidate[i] = std::move(simpler);
        if (accept(std::move(candidate))) return true;
      }
    }
    return false;
  };
  while (drop_some() || simplify_one()) {
  }
  return operations;
}

}  // namespace plumbline::oracles
