#include "durable/core/ending.h"

#include "plumbline/internal/text.h"

namespace plumbline::durable {
namespace {

/// EX_TEMPFAIL in sysexits.h.
constexpr int not_applied_status = 75;
/// An item must fit in the environment, or no pass could ever start.
constexpr std::size_t max_item_bytes = 65'536;

/// CHECKPOINT-20. It errs towards "no", which leaves an effect unknown.
bool is_single(std::string_view command) {
  char quote = 0;
  char before = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    const bool joins =
        c == ';' || c == '|' || c == '(' || (c == '&' && before != '<' && before != '>');
    if (quote == 0 && joins) return false;
    if (quote != '\'' && (c == '`' || (c == '(' && before == '$'))) return false;
    if (quote != '\'' && c == '\\') ++at;
    if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    }
    before = c;
  }
  return true;
}

std::unexpected<Error> no_answer(Code code, const std::string& what) {
  return refuse(code, "the command " + what + ", which is no answer; the next run asks again");
}

std::unexpected<Error> too_long(std::size_t most, const char* what) {
  return no_answer(Code::Limit, "printed more than " + std::to_string(most) + what);
}

}  // namespace

/// CHECKPOINT-20
Effect::Kind effect_of(std::string_view command, const Result<Ending>& ending) {
  using enum Effect::Kind;
  if (!ending) return ending.error().code == Code::Io ? Unknown : NotApplied;
  if (ending->status == 0) return Applied;
  if (ending->status != not_applied_status) return Unknown;
  return ending->came_to_exit_75 || is_single(command) ? NotApplied : Unknown;
}

/// CHECKPOINT-21
Result<bool> answer_of(const Ending& ending) {
  if (ending.status == 0 || ending.status == 1) return ending.status == 0;
  return no_answer(Code::CommandFailed, ending.how);
}

/// CHECKPOINT-35
Result<std::string> items_of(const Ending& ending) {
  // First, since the host ends a command that prints so much.
  if (ending.output.size() > max_list_bytes) return too_long(max_list_bytes, " bytes");
  if (ending.status != 0) return no_answer(Code::CommandFailed, ending.how);
  // A file's name need not be text.
  const std::string output = text::decode(ending.output).value_or(ending.output);
  if (output.contains('\0')) return no_answer(Code::Encoding, "printed a NUL, and not lines");
  std::string items;
  std::size_t count = 0;
  for (std::string_view rest = output; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    // `rm -r old/$PLUMBLINE_ITEM` must never be given a blank.
    if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
    if (line.size() > max_item_bytes) return too_long(max_item_bytes, " bytes in a line");
    if (++count > max_items) return too_long(max_items, " lines");
    items.append(line) += '\n';
  }
  return items;
}

}  // namespace plumbline::durable
