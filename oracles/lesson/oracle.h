// The oracle for the lesson component, written from spec/lesson.md alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "lesson/model.h"
#include "lesson/wire/cases.h"

namespace plumbline::oracles {

struct Lesson {
  using Component = cases::Lesson;
  using Model = lesson::Model;

  /// One to three operations, each on a lesson of a few lines. Texts are always UTF-8.
  static std::vector<Component::Operation> generate(Choices& choices);

  /// Keeps texts UTF-8, so that a shrunk case can still be saved as JSON.
  static std::vector<Component::Operation> simplify(const Component::Operation& operation);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<Lesson>);

}  // namespace plumbline::oracles
