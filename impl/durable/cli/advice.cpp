#include "durable/cli/advice.h"

#include <fmt/format.h>

#include "json/json.h"
#include "os/command.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

std::string excerpt(const std::string& whole) {
  constexpr std::size_t longest = 1'000;
  return text::one_line(whole.substr(0, longest)) + (whole.size() > longest ? "..." : "");
}

/// CHECKPOINT-23
std::string reconciling_command(const StoredRun& stored, const std::string& reference,
                                std::string_view kind, std::uint64_t attempt) {
  const std::string what = fmt::format("{} {}", os::shell_word(reference), kind);
  std::string where = stored.as_options() + " --if-unknown";
  // That one attempt did nothing says nothing of the next. That it was applied stays true.
  if (kind != "applied") where += " --attempt " + std::to_string(attempt);
  return "plumbline checkpoint effect " +
         (reference.starts_with('-') ? where + " -- " + what : what + " " + where);
}

}  // namespace

std::string describe(const durable::Outlook::Next& next, Json& details) {
  details.update({{"step", next.path}, {"command", next.command}, {"variables", Json::object()}});
  std::string lines = "\nCommand: " + excerpt(next.command);
  if (!next.item.empty()) {
    details["item"] = next.item;
    lines += "\nItem: " + excerpt(next.item);
  }
  if (!next.variables.empty()) lines += "\nVariables:";
  for (const auto& [name, value] : next.variables) {
    details["variables"][name] = value;
    lines += fmt::format(" {}={}", text::one_line(name), value);
  }
  return lines;
}

std::string advise_reconciling(const durable::History& history, const std::string& reference,
                               const StoredRun& stored, Json& details) {
  details["reference"] = reference;
  std::string lines =
      "\nFind out whether it happened, run one of these, and then run the flow again:";
  for (const char* kind : {"applied", "not-applied"}) {
    const std::string command =
        reconciling_command(stored, reference, kind, history.attempts(reference));
    details["reconcile"][kind] = command;
    lines += "\n  " + command;
  }
  return lines;
}

std::string list_corrections(const durable::History& history, Json& details) {
  std::string lines;
  for (const checkpoint::Correction& correction : pending_corrections(history)) {
    details["corrections"].push_back({{"kind", name(correction.kind)}, {"text", correction.text}});
    lines += "\n  " + describe(correction);
  }
  return lines;
}

}  // namespace plumbline::cli
