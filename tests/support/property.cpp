#include "support/property.h"

#include <chrono>
#include <map>

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace plumbline::support {
namespace {

constexpr std::size_t most_bytes = 600;

/// RapidCheck's own bytes are small at small sizes, which would starve the later choices.
rc::Gen<Bytes> uniform_bytes() {
  return [](const rc::Random& source, int /*size*/) {
    rc::Random random = source;
    Bytes bytes(random.next() % (most_bytes + 1));
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
    return rc::shrinkable::shrinkRecur(std::move(bytes), [](const Bytes& failing) {
      const auto to_zero = [](std::uint8_t byte) {
        return rc::seq::take(byte, rc::seq::just(std::uint8_t{0}));
      };
      return rc::seq::concat(rc::seq::take(64, rc::shrink::removeChunks(failing)),
                             rc::shrink::eachElement(failing, to_zero));
    });
  };
}

}  // namespace

/// EVIDENCE-3
std::optional<Bytes> find_counterexample(
    const Sampling& sampling,
    const std::function<bool(oracles::Choices&, oracles::Notes&)>& holds) {
  use_method("property");
  std::optional<Bytes> smallest;
  std::chrono::steady_clock::time_point shrink_until;
  std::map<std::string, double> shares;
  ReachCounts reached;
  const auto property = [&, generator = uniform_bytes()] {
    const Bytes bytes = *generator;
    // RapidCheck would shrink long cases for minutes. It stops when no smaller one fails.
    if (smallest && (wants_only_a_verdict() || std::chrono::steady_clock::now() > shrink_until)) {
      return true;
    }
    oracles::Choices choices(bytes);
    oracles::Notes notes;
    if (!smallest) count_cases(1);
    if (!holds(choices, notes)) {
      if (!smallest) shrink_until = std::chrono::steady_clock::now() + std::chrono::seconds(3);
      smallest = bytes;
      return false;
    }
    reached.add(notes);
    for (const std::string_view name : notes.classes) ++shares[std::string(name)];
    return true;
  };
  rc::detail::TestParams params;
  params.seed = seed();
  params.maxSuccess = static_cast<int>(sampling.cases);
  rc::detail::TestListenerAdapter quiet;
  // rc::check would read RC_PARAMS, under which a false property can pass after no case.
  const auto result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params, quiet);
  if (smallest) return smallest;

  rc::detail::SuccessResult success;
  if (!result.match(success)) {
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    ADD_FAILURE() << message.str();
    return std::nullopt;
  }
  reached.keep(sampling.component);
  for (const std::string_view name : sampling.classes) {
    if (!shares.contains(std::string(name))) {
      checked_too_little("no case reached: " + std::string(name));
    }
  }
  for (auto& [name, share] : shares) share = std::round(1000 * share / success.numSuccess) / 1000;
  measure("class_shares", shares);
  return std::nullopt;
}

void for_all(const Sampling& sampling,
             const std::function<std::string(oracles::Choices&, oracles::Notes&)>& objection) {
  const auto bytes = find_counterexample(
      sampling, [&](auto& choices, auto& notes) { return objection(choices, notes).empty(); });
  if (!bytes) return;
  oracles::Choices choices(*bytes);
  oracles::Notes notes;
  ADD_FAILURE() << objection(choices, notes);
}

}  // namespace plumbline::support
