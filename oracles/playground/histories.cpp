// As in generate.cpp, no call has two arguments that make choices.
#include "playground/histories.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "playground/text.h"

namespace plumbline::oracles::playground {
namespace {

constexpr std::size_t most_project_files = 8;
constexpr std::size_t most_file_prompts = 4;
constexpr std::array project_folders{"", "app/", "lib/", "app/lib/", "app/app/"};
constexpr std::array project_files{"a.py", "b.py", "ab.py", "main.py"};
constexpr std::array prompt_names{"prompt", "", "plan_prompt", "prompt", "chat_prompt", "prompt"};
constexpr std::array prompt_words{U"say",  U"hello", U"write",  U"a",     U"poem", U"caf\u00E9",
                                  U"list", U"every", U"city",   U"brief", U"fix",  U"my",
                                  U"SQL",  U"judge", U"answer", U"kindly"};

/// A Python file.
struct Module {
  std::vector<std::size_t> filler;  ///< The numbers of the lines that hold no prompt.
  std::vector<NamedText> prompts;

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> all;
    for (const std::size_t number : filler) {
      // Neighbours differ only in what likeness ignores.
      all.push_back("x" + std::to_string(number / 2) + (number % 2 == 0 ? " = 1" : " = 1 \t"));
      if (number % 3 == 2) all.emplace_back();
    }
    for (const auto& [name, content] : prompts) {
      if (name.empty()) all.emplace_back("# @prompt");
      all.emplace_back(name).append(name.empty() ? "\"" : " = \"").append(content) += '"';
    }
    return all;
  }
};

/// Someone who works on a project, and now and then has it resolved.
class Maintainer {
 public:
  explicit Maintainer(Choices& choices) : choices_(choices), length_(4 + choices.up_to(10)) {}

  std::vector<Operation> work() && {
    for (auto left = 1 + choices_.up_to(3); left > 0; --left) create();
    scan();
    while (!choices_.exhausted() && operations_.size() < length_) {
      const bool types = choices_.one_in(6);
      for (auto left = choices_.up_to(2) + (types ? 0 : 1); left > 0; --left) act();
      types ? type() : scan();
    }
    return std::move(operations_);
  }

 private:
  using Tree = std::map<std::string, Module>;

  void scan() {
    if (operations_.size() == length_) return;
    const bool partial = choices_.one_in(6);
    Project& project = record();
    project.marks = !choices_.one_in(partial ? 2 : 5);
    for (ProjectFile& file : project.files) file.unread = partial && choices_.one_in(2);
  }

  void type() {
    const std::string path = any_path();
    const Module before = tree_[path];
    const std::size_t focus = choices_.byte();
    for (auto left = 1 + choices_.up_to(3); left > 0 && operations_.size() < length_; --left) {
      std::vector<NamedText>& prompts = tree_[path].prompts;
      const auto kind = choices_.up_to(8);
      if (kind < 4 && !prompts.empty()) retype(prompts[focus % prompts.size()].content);
      if (kind == 4) tree_[path] = before;
      if (kind == 5 || kind == 6) edit(tree_[path]);
      if (kind > 6) transfer(tree_[any_path()], tree_[path]);
      Project& project = record();
      project.typed = true;
      for (ProjectFile& file : project.files) file.unread = file.path != path;
    }
  }

  Project& record() {
    Project project;
    for (const auto& [path, module] : tree_) {
      project.files.push_back({path, module.lines(), module.prompts});
    }
    past_.push_back(tree_);
    return std::get<Project>(operations_.emplace_back(std::move(project)));
  }

  /// Never leaves the tree empty.
  void act() {
    const std::string path = any_path();
    const auto kind = choices_.up_to(27);
    if (kind >= 24) return contest(path);
    if (kind < 5) return edit(tree_[path]);
    if (kind < 10) return transfer(tree_[path], tree_[any_path()]);
    if (kind < 11) return create();
    if (kind < 13) return put_near(path, tree_[path]);
    if (kind < 17) return rename(path);
    if (kind < 19 && tree_.size() > 1) {
      trash_.insert_or_assign(path, std::move(tree_.extract(path).mapped()));
    } else if (kind < 22 && !trash_.empty()) {
      const auto [was, module] = choices_.pick(trash_);
      choices_.one_in(2) ? put_near(was, module) : put(was, module);
    } else {
      tree_ = choices_.pick(past_);
    }
  }

  std::string any_path() { return std::next(tree_.begin(), any_index(tree_.size()))->first; }

  std::ptrdiff_t any_index(std::size_t size) {
    return static_cast<std::ptrdiff_t>(choices_.up_to(size - 1));
  }

  void create() {
    Module module;
    for (auto left = choices_.up_to(4); left > 0; --left) {
      module.filler.push_back(choices_.up_to(39));
    }
    for (auto left = (1 + choices_.up_to(8)) % 9; left > 0; left /= 2) {
      insert(module, some_prompt());
    }
    put_near(choices_.pick(project_files), module);
  }

  void rename(const std::string& path) {
    const Module module = std::move(tree_.extract(path).mapped());
    trash_[path] = module;
    for (int left = choices_.one_in(3) ? 2 : 1; left > 0; --left) put_near(path, module);
  }

  /// Replaces a file and its twin with equal files, so that only marks, paths and order can decide.
  void contest(const std::string& path) {
    if (tree_.size() == most_project_files) return;
    const Module module = tree_[path];
    const bool same_name = choices_.one_in(2);
    const auto twin = [&] {
      if (same_name) return choices_.pick(project_folders) + path.substr(path.rfind('/') + 1);
      return std::string("lib/") + choices_.pick(project_files);
    };
    const std::string other = twin();
    if (other == path) return;
    tree_[other] = module;
    scan();
    tree_.erase(other);
    if (same_name && choices_.one_in(2)) scan();
    tree_.erase(path);
    for (auto left = 1 + choices_.up_to(1); left > 0; --left) tree_[twin()] = module;
    scan();
  }

  /// Under the same name in any folder, under any name, or over another file.
  void put_near(const std::string& path, const Module& module) {
    const auto kind = choices_.up_to(5);
    if (kind == 5 && !tree_.empty()) return put(any_path(), module);
    std::string to = choices_.pick(project_folders);
    to += kind < 2 ? path.substr(path.rfind('/') + 1) : choices_.pick(project_files);
    put(to, module);
  }

  void put(const std::string& path, Module module) {
    for (auto left = choices_.pick(std::array{0, 0, 1, 2}); left > 0; --left) edit(module);
    if (tree_.size() < most_project_files || tree_.contains(path)) tree_[path] = std::move(module);
  }

  /// Moves, swaps or copies a prompt. What is left in its place may look like an edit of it.
  void transfer(Module& from, Module& to) {
    if (from.prompts.empty()) return;
    const auto place = from.prompts.begin() + any_index(from.prompts.size());
    NamedText prompt = *place;
    const auto kind = choices_.up_to(6);
    if (kind == 6 && !to.prompts.empty()) {
      return std::swap(*place, to.prompts.begin()[any_index(to.prompts.size())]);
    }
    if (kind < 2) from.prompts.erase(place);
    if (kind >= 2 && kind < 5) retype(place->content);
    if (kind == 3 || kind == 4) place->name = choices_.pick(prompt_names);
    insert(to, std::move(prompt));
  }

  void edit(Module& module) {
    std::vector<NamedText>& prompts = module.prompts;
    const auto kind = choices_.up_to(13);
    if (kind == 13) return module.filler.resize(choices_.up_to(module.filler.size()));
    if (kind == 12) return module.filler.push_back(choices_.up_to(39));
    if (kind == 11 && clipboard_) return insert(module, *clipboard_);
    if (kind >= 10 || prompts.empty()) return insert(module, some_prompt());
    const auto place = prompts.begin() + any_index(prompts.size());
    if (kind < 4) retype(place->content);
    if (kind == 4) place->content = some_prompt().content;
    if (kind == 5) place->name = choices_.pick(prompt_names);
    if (kind == 6) std::rotate(prompts.begin(), place, prompts.end());
    if (kind == 7) std::ranges::for_each(prompts, [&](NamedText& each) { retype(each.content); });
    if (kind >= 8) {
      clipboard_ = *place;
      prompts.erase(place);
    }
  }

  void insert(Module& module, NamedText prompt) {
    if (module.prompts.size() == most_file_prompts) return;
    module.prompts.insert(module.prompts.begin() + any_index(module.prompts.size() + 1),
                          std::move(prompt));
  }

  /// A light edit, growth that is too great for a match by distance, or a change of whitespace.
  void retype(std::string& content) {
    texts_.push_back(content);
    const auto kind = choices_.up_to(6);
    if (kind == 0) content += 's';
    if (kind == 1) content.replace(0, content.find(' '), encode(choices_.pick(prompt_words)));
    if (kind == 2) content.insert(content.find(' '), " " + sentence(9));
    if (kind == 3) content.insert(content.find(' '), " ");
    if (kind == 4) content.insert(0, "now ");
    if (kind > 4) content += " " + sentence(content.size() < 36 ? 2 * content.size() : 9);
  }

  /// Often with a text that some file has or had.
  NamedText some_prompt() {
    NamedText prompt{.name = choices_.pick(prompt_names)};
    if (!texts_.empty() && choices_.one_in(3)) {
      prompt.content = choices_.pick(texts_);
      if (choices_.one_in(4)) prompt.content += ' ';
    } else {
      prompt.content = sentence(choices_.pick(std::array<std::size_t, 5>{9, 32, 31, 14, 35}));
      texts_.push_back(prompt.content);
    }
    return prompt;
  }

  /// Of exactly `length` code points, which is at least 9, so that it has two words.
  std::string sentence(std::size_t length) {
    std::u32string text;
    while (text.size() < length) text.append(choices_.pick(prompt_words)) += U' ';
    text.resize(length);
    if (text.back() == U' ') text.back() = U'.';
    return encode(text);
  }

  Choices& choices_;
  std::size_t length_;
  Tree tree_;
  Tree trash_;
  std::vector<Tree> past_;
  std::vector<std::string> texts_;
  std::optional<NamedText> clipboard_;
  std::vector<Operation> operations_;
};

}  // namespace
}  // namespace plumbline::oracles::playground

namespace plumbline::oracles {

Case<Playground> PlaygroundHistories::generate(Choices& choices) {
  return playground::Maintainer(choices).work();
}

std::span<const std::string_view> PlaygroundHistories::classes() {
  // Each is in at least 4% of cases made from up to 600 random bytes.
  static constexpr auto names = std::to_array<std::string_view>({
      "copy from an unread file",
      "copy of a prompt that is edited",
      "copy of a prompt that stays",
      "deleted file is back",
      "deleted file is back elsewhere",
      "deletion decides",
      "entry loses its path",
      "file moved",
      "file moved and edited",
      "file name decides",
      "folders decide",
      "gone entry only alike",
      "gone entry only scores",
      "id found by normal form",
      "like a deleted file of another name",
      "likeness decides",
      "likeness of a half",
      "move beats a match by distance",
      "move from an unread file",
      "one of several of a name has grown",
      "only prompt of its name has grown",
      "path distance decides",
      "prompt cut, and pasted later",
      "prompt is back",
      "prompt moved at once",
      "short text of a deleted file",
      "text of a deleted file",
      "the rest match again",
      "typed text is edited",
      "typed text leaves",
      "unlike file at a deleted path",
  });
  return names;
}

}  // namespace plumbline::oracles
