// The oracle for the language component, written from spec/language.md alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "language/model.h"
#include "language/wire/cases.h"

namespace plumbline::oracles {

struct Language {
  using Component = cases::Language;
  using Model = language::Model;

  /// Tens of operations on up to three documents. The last is always `show`. Strings are always
  /// UTF-8 and short, so no case reaches `Encoding` or the limit on a text's size.
  static std::vector<Component::Operation> generate(Choices& choices);

  /// Keeps strings UTF-8 and questions in shape, so that a shrunk case can still be saved as JSON.
  static std::vector<Component::Operation> simplify(const Component::Operation& operation);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<Language>);

}  // namespace plumbline::oracles
