// What a libFuzzer target needs to leave an account.
#pragma once

#include <cstdint>
#include <filesystem>
#include <source_location>
#include <span>
#include <string>
#include <string_view>

#include "support/differential.h"

namespace plumbline::support {

/// Keeps count of what inputs reach, and writes it when the fuzzer exits. Make it a local static.
class Campaign {
 public:
  explicit Campaign(std::string_view component, const std::vector<std::string>& requirements = {},
                    std::source_location place = std::source_location::current());
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;
  ~Campaign();

  void add(const oracles::Notes& notes);
  /// This input bore on the requirement with this number. Call it at most once for each.
  void bear_on(std::size_t requirement);
  void reach(std::string_view name);

  /// Records a failure, and aborts so that libFuzzer keeps the input.
  [[noreturn]] static void fail(const std::string& reason);

  static void require(bool condition, const char* otherwise) {
    if (!condition) fail(otherwise);
  }

  template <oracles::Oracle O, class... References>
  void compare(const oracles::Case<O>& operations) {
    oracles::Notes notes;
    if (!agrees<O, References...>(operations, notes)) {
      fail(explain_disagreement<O, References...>(operations));
    }
    add(notes);
  }

 private:
  std::string_view component_;
  ReachCounts cited_;
  std::map<std::string_view, double> reached_;
};

/// The whole of a target whose input is the choices of the oracle's generator. Most inputs then get
/// past the first checks, as few would if libFuzzer mutated the case itself.
template <oracles::Oracle O, class... References>
int fuzz_against_model(const std::uint8_t* data, std::size_t size,
                       std::source_location place = std::source_location::current()) {
  static Campaign campaign(oracles::cited_as<typename O::Component>(), {}, place);
  oracles::Choices choices({data, size});
  campaign.compare<O, References...>(O::generate(choices));
  return 0;
}

/// A folder that lasts as long as the fuzzer, in memory if the system has such storage.
[[nodiscard]] const std::filesystem::path& folder_in_memory();

/// At least one part, even of an empty text.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace plumbline::support
