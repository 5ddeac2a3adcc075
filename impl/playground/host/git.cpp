#include "playground/host/git.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "os/process.h"
#include "playground/host/notes.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {
namespace {

/// Nothing if git says no, or fails.
Result<std::optional<std::string>> ask_git(const os::Path& folder, std::vector<std::string> words) {
  // A checkout's own settings must start no program.
  words.insert(words.begin(), {"git", "-c", "core.fsmonitor=false"});
  // A hook is given these, which would lead git to another repository.
  const auto ran = os::run(
      {words, {}, folder, {"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_COMMON_DIR="}},
      std::chrono::minutes(10));
  if (!ran) {
    return refuse(ran.error().code, ran.error().message + "; install it, to say what is ignored");
  }
  if (ran->is_cut) {
    return refuse(Code::Limit,
                  text::quote_path(folder.native()) + " has too many files; scan its parts");
  }
  return ran->exit.succeeded() ? std::optional(ran->output) : std::nullopt;
}

std::set<std::string> first_commits(const os::Path& checkout) {
  std::istringstream lines(ask_git(checkout, {"rev-list", "--max-parents=0", "HEAD"})
                               .value_or(std::nullopt)
                               .value_or(""));
  return {std::istream_iterator<std::string>(lines), {}};
}

/// Git reads a `.gitignore` only for a repository, so it is lent an empty one.
Result<std::optional<std::string>> list_outside_a_checkout(const os::Path& folder) {
  const auto lent = os::TemporaryFolder::create();
  if (!lent) return std::unexpected(lent.error());
  const auto made = ask_git(lent->path(), {"init", "-q", "--bare", "--template="});
  if (!made) return made;
  return ask_git(folder, {"--git-dir=" + lent->path().native(), "--work-tree=.", "ls-files", "-z",
                          "--others", "--exclude-standard"});
}

}  // namespace

bool is_a_checkout(const os::Path& folder) {
  std::error_code absent;
  return std::filesystem::exists(folder / ".git", absent);
}

os::Path checkout_of(os::Path path) {
  for (; !is_a_checkout(path); path = path.parent_path()) {
    if (!path.has_relative_path()) return {};
  }
  return path;
}

/// PLAYGROUND-30
bool share_a_history(const os::Path& one, const os::Path& other) {
  const std::set<std::string> firsts = first_commits(one);
  return std::ranges::any_of(first_commits(other),
                             [&](const std::string& commit) { return firsts.contains(commit); });
}

/// PLAYGROUND-19
Result<Unignored> Unignored::under(const os::Path& folder) {
  const os::Path checkout = checkout_of(folder);
  Result<std::optional<std::string>> listed;
  if (checkout == folder ||
      (!checkout.empty() && !ask_git(folder, {"check-ignore", "-q", "."}).value_or(""))) {
    listed = ask_git(folder, {"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
  }
  // As for a copy of a worktree, whose repository is not there, or another user's checkout.
  if (listed && !*listed) listed = list_outside_a_checkout(folder);
  if (!listed) return std::unexpected(listed.error());
  if (!*listed) {
    return refuse(Code::CommandFailed, "git cannot list " + text::quote_path(folder.native()));
  }
  Unignored found;
  for (const std::string& name : split_fields(**listed)) found.paths_.insert(folder / name);
  return found;
}

bool Unignored::has(const std::string& path) const {
  const auto inside = paths_.lower_bound(path + '/');
  return paths_.contains(path) || (inside != paths_.end() && inside->starts_with(path + '/'));
}

}  // namespace plumbline::host
