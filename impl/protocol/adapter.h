// Internal. The reference's side of the protocol in spec/protocol.md.
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <string_view>

#include "cases/json.h"

namespace plumbline::protocol {

/// Answers the operations of one case, in turn. It rejects a field that it cannot read.
using Session = std::function<Json(const Field& operation)>;

struct Adapter {
  std::string_view component;
  std::span<const std::string_view> capabilities;
  Session (*start_case)();
  /// If the component can survive a kill: a session that keeps its state in the folder. It starts
  /// from nothing for a new case, and otherwise from what is there.
  Session (*start_durably)(const std::string& folder, bool is_new_case) = nullptr;
};

/// `Reference` is a class such as `protocol::Flow`. A fresh one answers each case.
template <class Reference>
Adapter adapter_for() {
  using Component = typename Reference::Component;
  return {Component::name, Reference::capabilities, []() -> Session {
            return [reference = std::make_shared<Reference>()](const Field& operation) {
              return Component::write(reference->apply(Component::read_operation(operation)));
            };
          }};
}

/// Replies to each line of `input` until it ends.
[[nodiscard]] Result<> serve(const Adapter& adapter, std::istream& input, std::ostream& output);

}  // namespace plumbline::protocol
