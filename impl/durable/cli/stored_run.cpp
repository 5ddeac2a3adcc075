#include "durable/cli/stored_run.h"

#include <fmt/format.h>

#include "json/json.h"
#include "os/command.h"
#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::cli {

using console::Command;
using console::Console;

void StoredRun::declare_store(Command& command, Command::Need need) {
  command.name("--store", store, "The file that keeps the runs", need);
}

void StoredRun::declare_id(Command& command, Command::Need need) {
  command.name("--run", id, "The run's id", need);
}

void StoredRun::declare_ceiling_factor(Command& command) {
  command.number("--ceiling-factor", ceiling_factor,
                 "If this creates the run, multiply its ceilings by 1 to 16", 1,
                 checkpoint::max_ceiling_factor);
}

Result<StoredRun::Opened> StoredRun::open(host::Access access, mode_t mode) const {
  auto database = host::open_store(*store, access, mode);
  if (!database && database.error().code == Code::FileNotFound && access != host::Access::Create) {
    return never_stored();
  }
  if (!database) return std::unexpected(database.error());
  const auto factor = static_cast<unsigned>(ceiling_factor.value_or(1));
  host::OpenRun run(**database, *id, {checkpoint::Checkpoint::with_ceiling_factor(factor).value()});
  return Opened{std::move(*database), std::move(run)};
}

/// CHECKPOINT-37
Result<StoredRun::Opened> StoredRun::create_from(const os::Path& original, mode_t mode) const {
  auto opened = open(host::Access::Create, mode & os::mode_allowed_by(original, *store));
  const Result<> kept = opened ? os::keep_as_private_as(original, *store) : Result<>();
  return kept ? std::move(opened) : std::unexpected(kept.error());
}

Result<StoredRun::Opened> StoredRun::load(
    const std::function<void(std::string&)>& each_entry) const {
  auto opened = open(host::Access::Read);
  if (!opened) return opened;
  if (auto loaded = opened->run.load_each(each_entry); !loaded) {
    return std::unexpected(loaded.error());
  }
  if (!opened->run.was_stored()) return never_stored();
  return opened;
}

std::unexpected<Error> StoredRun::never_stored() const {
  return refuse(Code::UnknownName, text::quote_path(*store) + " has no run " + text::quote(*id));
}

void StoredRun::check_factor(const checkpoint::Run& run) const {
  const unsigned kept = run.checkpoint.ceiling_factor();
  if (ceiling_factor.value_or(kept) == kept) return;
  Console::note(
      fmt::format("warning: the run keeps the ceiling factor {} that it was created with", kept));
}

void StoredRun::say_created() const {
  Console::note("created the run " + text::quote(*id) + " in " + text::quote_path(*store));
}

std::string StoredRun::as_options() const {
  return fmt::format("--store {} --run{}{}", os::shell_word(os::real_path(*store).native()),
                     id->starts_with('-') ? '=' : ' ', os::shell_word(*id));
}

/// CHECKPOINT-9
Result<> with_permanence(Result<> outcome, Console& console) {
  if (outcome || outcome.error().code == Code::Usage) return outcome;
  const bool permanent = is_permanent(outcome.error().code);
  console.json()["error"]["permanent"] = permanent;
  std::string& message = outcome.error().message;
  message.insert(std::min(message.find('\n'), message.size()),
                 permanent ? " (permanent: retrying cannot help)" : " (retrying may help)");
  return outcome;
}

std::string describe(const checkpoint::Correction& correction) {
  std::string described = std::string(name(correction.kind)) + ": ";
  for (const char c : correction.text) described += c == '\n' ? "\n    | " : std::string(1, c);
  return described;
}

}  // namespace plumbline::cli
