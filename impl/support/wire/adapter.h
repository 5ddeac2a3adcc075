// Internal. The reference's side of the protocol in spec/protocol.md.
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <string_view>

#include "json/json.h"

namespace plumbline::protocol {

/// Answers the operations of one case, in turn. It rejects a field that it cannot read.
using Session = std::function<Json(const Field& operation)>;

struct Adapter {
  /// One way to answer a case.
  struct Engine {
    std::string_view name;
    Session (*start_case)();
  };

  std::string_view component;
  std::span<const std::string_view> capabilities;
  /// The first answers. If there are more, `--engine` may choose.
  std::vector<Engine> engines;
  /// If the component can survive a kill: a session that keeps its state in the folder. It starts
  /// from nothing for a new case, and otherwise from what is there.
  Session (*start_durably)(const std::string& folder, bool is_new_case) = nullptr;
};

/// `Reference` is a class such as `protocol::Lesson`. A fresh one answers each case.
template <class Reference>
Session session_of() {
  using Component = typename Reference::Component;
  return [reference = std::make_shared<Reference>()](const Field& operation) {
    return Component::write(reference->apply(Component::read_operation(operation)));
  };
}

template <class Reference>
Adapter adapter_for() {
  return {Reference::Component::name, Reference::capabilities, {{{}, session_of<Reference>}}};
}

/// Replies to each line of `input` until it ends.
[[nodiscard]] Result<> serve(const Adapter& adapter, std::istream& input, std::ostream& output);

}  // namespace plumbline::protocol
