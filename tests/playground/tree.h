// A generated folder of sources, which is edited, copied and renamed.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "playground/map.h"
#include "playground/text.h"
#include "support/files.h"

namespace plumbline::playground {

namespace model = oracles::playground;
using Texts = std::vector<std::string>;

inline constexpr std::array sources = {"app/a.py", "app/b.ts", "app/c/d.js", "app/e.py",
                                       "lib/a.py", "lib/b.py", "lib/é.tsx"};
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

/// A folder on disk, and what each file in it stands for.
class Tree {
 public:
  explicit Tree(oracles::Choices& choices) : choices_(choices) {
    for (const char* top : {"app", "lib"}) std::filesystem::create_directory(path(top));
    for (const char* name : sources) {
      if (files.empty() || !choices.one_in(4)) write(path(name), some_prompts());
    }
  }

  [[nodiscard]] std::string path(const std::string& name) const {
    return os::real_path(folder_ / name);
  }

  void change() {
    const auto [from, source] = choices_.pick(files);
    Texts prompts = texts_of(source.prompts);
    const std::string to = path(choices_.pick(sources));
    const auto kind = choices_.up_to(7);
    if (spared_.contains(from) || spared_.contains(to)) return;
    if (kind == 7) return write(to, some_prompts());
    if (kind == 6) return write(from, {}, true);
    if (kind >= 4 && !prompts.empty()) prompts.erase(prompts.begin());
    if (kind >= 3) prompts.emplace_back(choices_.pick(contents));
    if (kind != 2 && kind != 5) remove(from);  // Those are a copy, and an edit in place.
    write(kind == 5 ? from : to, prompts);
  }

  /// Renames one file and takes a prompt from another, and keeps `change` from hiding either.
  void rename_one_and_cut_one() {
    std::vector<model::Source> able;
    for (const auto& file : files) {
      if (!file.second.prompts.empty()) able.push_back(file.second);
    }
    if (able.size() < 2) return;
    const std::size_t at = choices_.up_to(able.size() - 1);
    const std::string to = path("lib/moved" + std::to_string(++renames_) + ".py");
    remove(able[at].path);
    write(to, texts_of(able[at].prompts));
    model::Source& cut = able[(at + 1) % able.size()];
    cut.prompts.pop_back();
    write(cut.path, texts_of(cut.prompts));
    spared_ = {able[at].path, to, cut.path};
  }

  void break_one() { write(choices_.pick(files).first, {}, true); }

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

  template <class Prompts>
  static Texts texts_of(const Prompts& prompts) {
    Texts texts;
    for (const auto& prompt : prompts) texts.push_back(prompt.content);
    return texts;
  }

  /// By real path. Spans are in UTF-16 code units.
  std::map<std::string, model::Source> files;

 private:
  Texts some_prompts() {
    Texts prompts(choices_.pick(std::array<std::size_t, 5>{1, 2, 3, 2, 0}));
    for (std::string& prompt : prompts) prompt = choices_.pick(contents);
    return prompts;
  }

  void remove(const std::string& path) {
    std::filesystem::remove(path);
    files.erase(path);
  }

  void write(const std::string& path, const Texts& prompts, bool broken = false) {
    model::Source& source = files[path] = {.path = path, .broken = broken};
    std::string text = broken ? "def (" : "";
    std::uint32_t end = 0;
    for (const std::string& prompt : prompts) {
      text += "prompt = '" + prompt + "'\n";  // The same in all three languages.
      const std::uint32_t start = end + (end == 0 ? 9 : 10);
      end = start + 2;
      for (const char32_t c : model::decode(prompt)) end += c > 0xFFFF ? 2 : 1;
      source.prompts.push_back({prompt, start, end});
    }
    folder_.write(path, text);
  }

  oracles::Choices& choices_;
  support::Folder folder_;
  int renames_ = 0;
  std::set<std::string> spared_;
};

}  // namespace plumbline::playground
