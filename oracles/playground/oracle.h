// The oracle for the playground component, written from spec/playground.md alone.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/choices.h"
#include "common/oracle.h"
#include "playground/model.h"
#include "playground/wire/cases.h"

namespace plumbline::oracles {

struct Playground {
  using Component = cases::Playground;
  using Model = playground::Model;

  /// Either matches and previews, or tens of events over a few paths. The last operation is always
  /// `show`. Texts are always UTF-8.
  static std::vector<Component::Operation> generate(Choices& choices);

  /// Keeps texts UTF-8 and events in shape, so that a shrunk case can still be saved as JSON.
  static std::vector<Component::Operation> simplify(const Component::Operation& operation);

  static std::span<const std::string_view> classes();
};

static_assert(Oracle<Playground>);

}  // namespace plumbline::oracles
