// Properties of a sequence of steps on real files or processes, held to a small model.
#pragma once

#include <stdexcept>

#include "support/property.h"

namespace plumbline::support {

/// Ends the story, with this objection.
inline void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

template <class T>
void require_equal(const T& actual, const T& expected, const std::string& what) {
  if (actual == expected) return;
  throw std::runtime_error(what + " is " + testing::PrintToString(actual) + "\nand should be " +
                           testing::PrintToString(expected));
}

/// One case. A class that is derived from it adds `run`.
struct Story {
  Story(oracles::Choices& drawn, oracles::Notes& noted) : choices(drawn), notes(noted) {}

  /// Notes a step, to be shown if the story fails.
  template <class... Parts>
  void tell(const Parts&... parts) {
    ((told += testing::PrintToString(parts) + ' '), ...);
    told += '\n';
  }

  oracles::Choices& choices;
  oracles::Notes& notes;
  std::string told;
};

template <class S>
void for_all_stories(const Sampling& sampling) {
  for_all(sampling, [](oracles::Choices& choices, oracles::Notes& notes) -> std::string {
    S story(choices, notes);
    try {
      story.run();
    } catch (const std::runtime_error& objection) {
      return story.told + objection.what();
    }
    return {};
  });
}

}  // namespace plumbline::support
