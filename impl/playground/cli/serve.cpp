#include <iostream>
#include <limits>

#include "json/json.h"
#include "os/lines.h"
#include "playground/cli/prompt_commands.h"
#include "playground/host/checkouts.h"
#include "playground/host/editor.h"
#include "playground/wire/reference.h"

namespace plumbline::cli {
namespace {

using namespace playground;
using host::PromptStore;

/// The same as `scan` stores, so that both see one file.
std::string read_path(const Field& payload) {
  const std::string path = payload["path"].text();
  if (path.empty() || path.contains('\0') || path.starts_with("file://")) {
    payload["path"].reject("expected a file's path, not a URI or nothing");
  }
  return os::real_path(path);
}

std::uint64_t read_cursor(const Field& payload) {
  const auto cursor = payload.find_value("cursor");
  return cursor ? cursor->whole<std::uint64_t>() : 0;
}

Source read_source(const Field& payload) {
  return {read_path(payload), payload["text"].text(), read_cursor(payload)};
}

Reference read_reference(const Field& payload) {
  return {payload["fileId"].text(), payload["promptId"].text()};
}

/// PLAYGROUND-20
Event read_event(const Field& message) {
  using Type = cases::playground::Event::Type;
  switch (message["type"].one_of<Type>(names_of(Type{}))) {
    case Type::ActiveChange:
      if (!message.find_value("payload")) return event::ActiveChange{};
      return event::ActiveChange{read_source(message["payload"])};
    case Type::CursorUpdate:
      return event::CursorUpdate{read_path(message["payload"]), read_cursor(message["payload"])};
    case Type::FileUpdate:
    case Type::FileSave:
      return event::FileUpdate{read_source(message["payload"])};
    case Type::Pin:
      return event::Pin{read_reference(message["payload"])};
    case Type::PromptChange:
      return event::PromptChange{read_reference(message["payload"])};
    case Type::Unpin:
      return event::Unpin{};
    case Type::RequestState:
      break;
  }
  return event::RequestState{};
}

struct Message {
  Event event;
  /// Of its source, if it has one.
  std::vector<os::Path> paths{};
  bool is_typed = false;
};

Message read_message(const Field& field) {
  Message message{read_event(field), {}, field["type"].text() == "file-update"};
  if (const auto* update = std::get_if<event::FileUpdate>(&message.event)) {
    message.paths = {update->source.path};
  }
  if (const auto* change = std::get_if<event::ActiveChange>(&message.event);
      change && change->source) {
    message.paths = {change->source->path};
  }
  return message;
}

void send(const Json& message) { std::cout << to_text(message) << '\n' << std::flush; }

void send_error(const Error& error) {
  send({{"type", "playground-ext-error"}, {"error", error_json(error)}});
}

/// PLAYGROUND-20
Result<> handle(const Message& asked, Manager& manager, PromptStore& store, const os::Path& home) {
  host::Handled handled;
  auto stored = store.update([&](host::Memory& memory) {
    std::vector<Slot> changed;
    if (!asked.paths.empty()) changed = follow_project(memory, home, asked.paths);
    handled = handle_event(asked.event, manager, memory, asked.is_typed);
    changed.insert(changed.end(), handled.reaction.changed.begin(), handled.reaction.changed.end());
    return changed;
  });
  const auto& [reaction, skipped] = handled;
  if (!stored || !reaction.state) return stored;
  Json message = {{"type", "playground-ext-state"},
                  {"payload", cases::to_json(cases::walk_of(protocol::show(*reaction.state)))}};
  if (skipped) message["skipped"] = to_json(*skipped);
  send(message);
  return {};
}

/// PLAYGROUND-20
Result<> serve(const PromptOptions& options) {
  auto store = options.open();
  if (!store) return std::unexpected(store.error());
  const os::Path home = options.home();
  Manager manager;
  while (std::cout) {
    const auto line = os::read_line(std::cin, max_json_bytes);
    if (line && !*line) break;
    if (!line) std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    const auto event = line ? read_json_text(**line, read_message) : std::unexpected(line.error());
    Result<> done = event ? handle(*event, manager, *store, home) : std::unexpected(event.error());
    if (done) continue;
    if (event && is_permanent(done.error().code)) return done;
    send_error(done.error());
  }
  return {};
}

}  // namespace

Result<> serve_prompts(const PromptOptions& options, console::Console& console) {
  if (console.wants_json()) return refuse(Code::Usage, "serve speaks JSON without --json");
  Result<> served = serve(options);
  if (!served) send_error(served.error());
  return served;
}

}  // namespace plumbline::cli
