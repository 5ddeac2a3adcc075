// `scan` and `serve` against the model, on a generated project that is written to disk.
#include "playground/histories.h"
#include "workspace.h"

namespace plumbline::playground::histories {
namespace {

using cases::playground::Identified;
using cases::playground::Project;
using cases::playground::ProjectFile;

std::string text_of(const ProjectFile& file) {
  std::string text;
  for (const std::string& line : file.lines) text.append(line) += '\n';
  return text;
}

const ProjectFile& first_read(const Project& project) {
  return *std::ranges::find(project.files, false, &ProjectFile::unread);
}

/// Real ids are random, so each side's are numbered in the order in which they first appear.
class Numbering {
 public:
  Json of(const Identified& answer) {
    return to_list(answer.files, [&](const auto& file) {
      const Json id = of(file.id);
      return Json::array({id, to_list(file.prompts, [&](const auto& one) { return of(one); })});
    });
  }

 private:
  std::size_t of(const std::string& id) { return ids_.try_emplace(id, ids_.size()).first->second; }

  std::map<std::string, std::size_t> ids_;
};

class Player {
 public:
  explicit Player(oracles::Notes& notes) : notes_(notes) {}

  /// What is being typed is known only to `serve`, so the buffer is saved before another is read.
  std::string play(const Project& project) {
    if (typing_ && (!project.typed || first_read(project).path != first_read(*typing_).path)) {
      typing_->typed = false;
      std::string objection = compare(*typing_, serve(*typing_));
      if (!objection.empty()) return objection;
    }
    typing_ = project.typed ? std::optional(project) : std::nullopt;
    write(project);
    return compare(project, project.typed ? serve(project) : scan(project));
  }

 private:
  std::string compare(const Project& project, const Identified& actual) {
    const Json wanted = models_.of(std::get<Identified>(model_.apply(project, notes_)));
    const Json got = programs_.of(actual);
    story_ += to_text(cases::to_json(cases::walk_of(project))) + '\n';
    return wanted == got ? "" : story_ + "expected " + to_text(wanted) + "\nactual " + to_text(got);
  }

  void write(const Project& project) {
    std::map<std::string, std::string> now;
    for (const ProjectFile& file : project.files) now[file.path] = text_of(file);
    for (const auto& [path, text] : written_) {
      if (!now.contains(path)) std::filesystem::remove(here_ / path);
    }
    for (const auto& [path, text] : now) {
      if (!written_.contains(path) || written_[path] != text) here_.write(path, text);
    }
    written_ = std::move(now);
  }

  /// Only a scan of a folder marks what is gone.
  Identified scan(const Project& project) {
    std::vector<std::string> words = {"scan", "--json"};
    for (const ProjectFile& file : project.files) {
      if (project.marks && file.unread) {
        words.insert(words.end(), {"--exclude", os::real_path(here_ / file.path)});
      }
      if (!project.marks && !file.unread) words.push_back(file.path);
    }
    if (project.marks) words.emplace_back(".");
    Identified answer;
    if (words.size() == 2) return answer;
    for (const Json& file : Json(here_.run(words).json().at("files"))) {
      answer.files.push_back({file["id"], column(file["prompts"], "id")});
    }
    return answer;
  }

  Identified serve(const Project& project) {
    if (!editor_) editor_.emplace(here_);
    const ProjectFile& file = first_read(project);
    const Json state = editor_->ask(project.typed ? "file-update" : "file-save",
                                    {{"path", file.path}, {"text", text_of(file)}});
    return {{{state["file"]["id"], column(state["prompts"], "promptId")}}};
  }

  oracles::Notes& notes_;
  oracles::PlaygroundHistories::Model model_;
  Workspace here_;
  std::optional<Editor> editor_;
  std::optional<Project> typing_;
  std::map<std::string, std::string> written_;
  Numbering models_;
  Numbering programs_;
  std::string story_;
};

TEST(Commands, GiveTheModelsIdsThroughAGeneratedHistory) {
  covers("PLAYGROUND-18", "PLAYGROUND-19", "PLAYGROUND-20");
  constexpr std::array<std::string_view, 3> classes = {"prompt is back", "prompt moved at once",
                                                       "file moved"};
  support::for_all({"playground", classes, support::by_profile(20, 100, 1'000)},
                   [](oracles::Choices& choices, oracles::Notes& notes) {
                     Player player(notes);
                     for (const auto& operation : oracles::PlaygroundHistories::generate(choices)) {
                       std::string objection = player.play(std::get<Project>(operation));
                       if (!objection.empty()) return objection;
                     }
                     return std::string();
                   });
}

}  // namespace
}  // namespace plumbline::playground::histories
