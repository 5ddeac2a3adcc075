// A host that calls into each of the other components, to show that their targets link.
#include <array>

#include "plumbline/language_client.h"
#include "plumbline/lesson/lesson.h"
#include "plumbline/playground/match.h"
#include "plumbline/playground/state.h"
#include "plumbline/store.h"

int main() {
  using namespace plumbline;
  auto store = host::Store::open("runs.db");
  const auto complete = [](checkpoint::Run& run) { return run.checkpoint.complete("fetch"); };
  const auto edited = lesson::apply_edits("test: 2 + 2? | 3 | *4 | 5 | 22", {{{1, "22", "6"}}});
  const std::array<std::string_view, 1> before = {"Sort this ticket"};
  const std::array<std::string_view, 1> after = {"Sort these tickets"};
  const auto client = host::LanguageClient::start({.command = {"./no-such-server"}});

  const bool right =
      store && store->update("demo", complete) && edited && edited->text.ends_with("| 6") &&
      playground::match_prompts(before, after).at(0).is_matched() &&
      playground::preview(" a\nb") == "a" && language::Session().open("file:///a", "text") &&
      !client && client.error().code == Code::CommandFailed;
  return right ? 0 : 1;
}
