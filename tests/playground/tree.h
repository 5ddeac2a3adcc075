// A generated folder of sources, which are edited, copied, renamed, deleted and brought back.
#pragma once

#include "pairing_model.h"
#include "support/test.h"

namespace plumbline::playground {

inline constexpr std::array sources = {"app/a.py",  "app/b.ts",     "app/c/a.py", "app/c/d.js",
                                       "app/e.py",  "app/c/c/a.py", "lib/a.py",   "lib/b.py",
                                       "lib/é.tsx", "lib/c/d.js"};
inline constexpr std::array passed_over = {
    "app/.hidden/a.py", "app/node_modules/a.js",  "app/bower_components/a.js", "app/c/vendor/a.py",
    "lib/venv/a.py",    "lib/site-packages/a.py", "lib/__pycache__/a.py",      "lib/a.txt"};
inline constexpr std::array contents = {"Sort this ticket",
                                        "Sort these tickets",
                                        "Sort  this ticket ",
                                        "😀😀😀 Reply",
                                        "😀😀 Réply",
                                        "0123456789",
                                        "zzz"};
inline constexpr std::array prompt_names = {"prompt", "a_prompt", "prompt", "b_prompt", ""};

/// What a file is written from.
struct Draft {
  NamedTexts prompts;
  /// These change the source's bytes, and none of its prompts.
  std::size_t blank_lines = 0;
  bool broken = false;
};

/// The same draft gives the same bytes in all three languages, unless it needs a comment.
inline SourceFile written_as(const std::string& path, const Draft& draft) {
  SourceFile file{
      {.path = path, .broken = draft.broken}, std::string(draft.blank_lines, '\n'), draft.prompts};
  const auto utf16_size = [&] {
    std::uint32_t units = 0;
    for (const char32_t c : model::decode(file.text)) units += c > 0xFFFF ? 2 : 1;
    return units;
  };
  const std::string mark = path.ends_with(".py") ? "# @prompt\n" : "// @prompt\n";
  for (const auto& [name, content] : draft.prompts) {
    file.text += name.empty() ? mark : name + " = ";
    const std::uint32_t start = utf16_size();
    file.text += "'" + content + "'";
    if (!draft.broken) file.source.prompts.push_back({content, start, utf16_size()});
    file.text += "\n";
  }
  if (draft.broken) file.text += "def prompt(";
  return file;
}

/// Files to write, or with no draft to remove.
using Scene = std::vector<std::pair<std::string, std::optional<Draft>>>;

/// Few cases are run, so each plays these three scenes, which reach every class. Their texts are in
/// capitals, so that no generated file takes their entries. A scan must follow the second.
inline Scene scene(int number) {
  const auto one = [](const char* content, std::size_t blank_lines = 0) {
    return Draft{{{"prompt", content}}, blank_lines};
  };
  if (number == 0) {
    return {{"names.py", Draft{{{"a_prompt", "SAME"}, {"b_prompt", "SAME"}, {"prompt", "GROW"}}}},
            {"near.py", one("TWINS")},
            {"far.py", one("TWINS", 1)},
            {"p/tie.py", one("PATH")},
            {"q/tie.py", one("PATH")},
            {"lost.py", one("LOST")}};
  }
  if (number == 1) {
    return {{"names.py", Draft{{{"b_prompt", "SAME"}, {"prompt", "GROW TO MANY TIMES THE SIZE"}}}},
            {"near.py", {}},
            {"far.py", {}},
            {"near2.py", one("TWINS", 1)},
            {"other.py", one("TWINS", 2)},
            {"p/tie.py", {}},
            {"q/tie.py", {}},
            {"q/r/tie.py", one("PATH")},
            {"lost.py", {}}};
  }
  return {{"p/tie.py", one("PATH")},
          {"unrelated.py", one("LOST")},
          {"other.py", {}},
          {"edited.py", one("TWINE")},
          {"names.py", {}},
          {"broken.py", Draft{.prompts = {{"prompt", "SAME"}}, .broken = true}}};
}

/// A folder on disk, and what each file in it stands for.
class Tree {
 public:
  explicit Tree(oracles::Choices& choices) : choices_(choices) {
    for (const char* top : {"app", "lib"}) std::filesystem::create_directory(path(top));
    for (const char* name : sources) {
      if (drafts_.empty() || choices.one_in(2)) put(path(name), some_draft());
    }
  }

  [[nodiscard]] std::string path(const std::string& name) const {
    return os::real_path(folder_ / name);
  }

  /// Leaves the scenes' files alone. Returns the path written, or after a deletion another's.
  std::string change() {
    enum Kind : std::uint8_t {
      Rename,
      Copy,
      Edit,
      RenameAndEdit,
      Split,
      Replace,
      Delete,
      Restore,
      Break
    };
    auto [from, draft] = choices_.pick(drafts_);
    std::string to = path(choices_.pick(sources));
    const auto kind =
        choices_.pick(std::array{Rename, Copy, Edit, Edit, RenameAndEdit, RenameAndEdit, Split,
                                 Replace, Delete, Restore, Restore, Break});
    if (kind == Delete && drafts_.size() > 1) {
      discard(from);
      return drafts_.begin()->first;
    }
    if (kind == Restore && !discarded_.empty()) return restore(to);
    if (kind == Edit || (kind == Break && choices_.one_in(2))) to = from;
    if (kind != Copy && kind != Replace && to != from) discard(from);
    draft.broken = kind == Break;
    if (kind == Split) put(path(choices_.pick(sources)), edited(draft));
    if (kind == Edit || kind == RenameAndEdit || kind == Split) draft = edited(draft);
    put(to, kind == Replace ? some_draft() : draft);
    return to;
  }

  /// Returns the paths that it wrote.
  Texts play(const Scene& scene) {
    Texts written;
    for (const auto& [name, draft] : scene) {
      const std::string to = path("app/scenes") + "/" + name;
      if (draft) {
        write(to, *draft);
        written.push_back(to);
      } else {
        remove(to);
      }
    }
    return written;
  }

  std::string some_path() { return choices_.pick(drafts_).first; }

  void add_what_is_passed_over() {
    for (const char* name : passed_over) folder_.write(name, "prompt = 'Sort this ticket'");
  }

  [[nodiscard]] Texts gone_from(const model::Map& map) const {
    Texts gone;
    for (const model::ShownFile& entry : map.entries()) {
      if (!files.contains(entry.info.path)) gone.push_back(entry.info.path);
    }
    return gone;
  }

  /// By real path. Spans are in UTF-16 code units.
  std::map<std::string, SourceFile> files;

 private:
  NamedText some_prompt() { return {choices_.pick(prompt_names), choices_.pick(contents)}; }

  Draft some_draft() {
    // Equal prompts in several files make the ties.
    if (!drafts_.empty() && choices_.one_in(3)) {
      return {choices_.pick(drafts_).second.prompts, choices_.up_to(1)};
    }
    NamedTexts prompts(choices_.pick(std::array<std::size_t, 6>{1, 2, 3, 2, 4, 0}));
    for (NamedText& prompt : prompts) prompt = some_prompt();
    return {prompts};
  }

  /// Each of the first three has grown by one test of PLAYGROUND-25 alone. The last has not.
  std::string lengthened(const std::string& content) {
    const std::string more = "and then say at some length why that is so";
    const std::size_t gap = std::min(content.find(' '), content.size());
    return choices_.pick(
        std::array{content + more, more + content,
                   content.substr(0, gap) + ", " + more + content.substr(gap) + ".",
                   content.substr(gap) + more + content.substr(0, gap) + "."});
  }

  void edit(Draft& draft) {
    NamedTexts& prompts = draft.prompts;
    const auto kind = choices_.up_to(7);
    if (kind == 0 || prompts.empty()) return prompts.push_back(some_prompt());
    const auto at = prompts.begin() + static_cast<int>(choices_.up_to(prompts.size() - 1));
    if (kind == 1) draft.blank_lines ^= 1U;
    if (kind == 2) at->name = choices_.pick(prompt_names);
    if (kind == 3) at->content = choices_.pick(contents);
    if (kind == 4) std::swap(*at, prompts.front());
    if (kind == 5) prompts.erase(at);
    if (kind >= 6 && at->content.size() < 30) at->content = lengthened(at->content);
  }

  Draft edited(Draft draft) {
    for (auto left = 1 + choices_.up_to(2); left > 0; --left) edit(draft);
    return draft;
  }

  /// Brings a file back, at its own path or at another.
  std::string restore(const std::string& elsewhere) {
    const auto [was, draft] = choices_.pick(discarded_);
    std::string to = choices_.one_in(2) ? elsewhere : was;
    put(to, choices_.one_in(3) ? edited(draft) : draft);
    return to;
  }

  void put(const std::string& path, const Draft& draft) {
    drafts_[path] = draft;
    write(path, draft);
  }

  void discard(const std::string& path) {
    discarded_.emplace_back(path, drafts_.at(path));
    drafts_.erase(path);
    remove(path);
  }

  void write(const std::string& path, const Draft& draft) {
    files[path] = written_as(path, draft);
    folder_.write(path, files[path].text);
  }

  void remove(const std::string& path) {
    std::filesystem::remove(path);
    files.erase(path);
  }

  oracles::Choices& choices_;
  support::Folder folder_;
  /// Of the generated files, of which there is always one.
  std::map<std::string, Draft> drafts_;
  std::vector<std::pair<std::string, Draft>> discarded_;
};

}  // namespace plumbline::playground
