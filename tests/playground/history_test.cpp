// `scan` and `serve` against the model, while a generated folder is edited, copied and renamed.
#include "pairing_model.h"
#include "playground/model.h"
#include "tree.h"

namespace plumbline::playground {
namespace {

using oracles::Choices;
using oracles::Notes;

/// Real ids are random, so each side's are numbered in the order in which they first appear.
class Numbering {
 public:
  /// Also drops what the model cannot know, and the order of keys.
  Json of(Json json, const std::string& key = {}) {
    if (key == "id" || key.ends_with("Id")) {
      return ids_.try_emplace(json, ids_.size()).first->second;
    }
    if (key == "score") return std::lround(1e6 * json.get<double>());
    if (key == "message" || key == "updatedAt") return json.type_name();
    if (json.is_array()) return to_list(json, [&](const Json& item) { return of(item); });
    if (!json.is_object()) return json;
    auto members = json.get<std::map<std::string, Json>>();
    for (auto& [name, value] : members) value = of(value, name);
    return members;
  }

 private:
  std::map<std::string, std::size_t> ids_;
};

struct Comparison {
  std::string objection(const Json& expected, const Json& actual) {
    const Json wanted = models.of(expected);
    const Json got = programs.of(actual);
    if (to_text(wanted) == to_text(got)) return {};
    return "patch    " + to_text(Json::diff(wanted, got)) + "\nexpected " + to_text(wanted) +
           "\nactual   " + to_text(got);
  }

  Numbering models;
  Numbering programs;
};

Json refusal_of(const model::Source& source) {
  return {{"path", source.path}, {"code", "Syntax"}, {"message", ""}};
}

Json shown(const model::ShownPrompt& prompt) {
  Notes uncited;
  return {{"id", prompt.id},
          {"content", prompt.content},
          {"preview", model::preview(prompt.content, uncited)}};
}

/// No generated content has a line break, so a prompt's line is that of its span's end.
std::size_t line_of(const SourceFile& file, const model::Found& prompt) {
  std::size_t line = 1;
  std::uint32_t units = 0;
  for (const char32_t c : model::decode(file.text)) {
    units += c > 0xFFFF ? 2 : 1;
    if (c == '\n' && units <= prompt.end) ++line;
  }
  return line;
}

/// What `scan --json` should say of one file.
Json listing_of(const SourceFile& file, const Resolution& resolution) {
  const auto& [before, after, matched] = resolution;
  Json prompts = to_list(after.prompts, shown);
  for (std::size_t i = 0; i < prompts.size(); ++i) {
    const model::Pairing& match = matched.matches[i];
    prompts[i].update(
        {{"line", line_of(file, file.source.prompts[i])},
         {"reason", std::array{"content", "distance", "new"}[std::to_underlying(match.reason)]},
         {"score", own_score(match)}});
  }
  Json said = {{"id", after.info.id},
               {"path", after.info.path},
               {"prompts", prompts},
               {"removed", Json::array()}};
  if (!before) return said;
  if (before->info.path != after.info.path) said["was"] = before->info.path;
  for (const model::ShownPrompt& prompt : before->prompts) {
    if (std::ranges::count(after.prompts, prompt.id, &model::ShownPrompt::id) == 0) {
      said["removed"].push_back(shown(prompt));
    }
  }
  return said;
}

bool is_under(const std::string& path, const std::string& folder) {
  return path.starts_with(folder + "/");
}

/// Marks entries as PLAYGROUND-27 does, and gives the list `deleted`.
Json mark_deleted(const model::Map& map, EntryNotes& known, Texts gone, const Texts& folders,
                  const SourceFiles& skipped, Notes& notes) {
  Json deleted = Json::array();
  std::ranges::sort(gone);
  for (const std::string& path : gone) {
    if (std::ranges::none_of(folders, std::bind_front(is_under, path))) continue;
    const model::ShownFile& entry = *map.find_path(path);
    const bool earlier = known.at(entry.info.id).deleted;
    if (!earlier && is_spared(map, entry, skipped)) {
      notes.reach("a gone entry that is spared");
      continue;
    }
    known.at(entry.info.id).deleted = true;
    if (entry.prompts.empty()) continue;
    deleted.push_back({{"id", entry.info.id},
                       {"path", path},
                       {"prompts", to_list(entry.prompts, shown)},
                       {"earlier", earlier}});
  }
  return deleted;
}

Json expected_scan(model::Map& map, EntryNotes& known, const Tree& tree, const Texts& folders,
                   Notes& notes) {
  SourceFiles parsed;
  SourceFiles skipped;
  for (const std::string& folder : folders) {
    for (const auto& [path, file] : tree.files) {
      if (is_under(path, folder)) (file.source.broken ? skipped : parsed).push_back(file);
    }
  }
  if (!skipped.empty()) notes.reach("a skipped source");
  const auto resolutions = resolve_files(map, known, parsed, tree.gone_from(map), notes);
  Json files = Json::array();
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    files.push_back(listing_of(parsed[i], resolutions[i]));
  }
  return {{"files", files},
          {"skipped", to_list(skipped, [](const auto& file) { return refusal_of(file.source); })},
          {"deleted", mark_deleted(map, known, tree.gone_from(map), folders, skipped, notes)}};
}

/// The scenes are in `app`, so that is always given.
Texts some_folders(const Tree& tree, Choices& choices) {
  Texts folders = {tree.path("app"), tree.path("lib")};
  if (choices.one_in(6)) return {folders[0]};
  if (choices.one_in(2)) std::swap(folders[0], folders[1]);
  return folders;
}

std::string compare_scan(const Tree& tree, const Texts& folders, const Json& expected,
                         Comparison& comparison) {
  Texts arguments = {"playground", "scan", "--json", "--store", tree.path("store.db")};
  arguments.insert(arguments.end(), folders.begin(), folders.end());
  const auto ran = support::run_plumbline(arguments);
  if (!ran.exit.succeeded()) return testing::PrintToString(ran);
  return comparison.objection(expected, ran.json());
}

std::string scan_a_history(Choices& choices, Notes& notes) {
  Tree tree(choices);
  tree.add_what_is_passed_over();
  model::Map map;
  EntryNotes known;
  Comparison comparison;
  for (int round = 0; round < 4; ++round) {
    if (round < 3) tree.play(scene(round));
    const Texts folders = some_folders(tree, choices);
    const Json expected = expected_scan(map, known, tree, folders, notes);
    std::string objection = compare_scan(tree, folders, expected, comparison);
    if (!objection.empty()) return objection;
    for (auto left = 4 + choices.up_to(6); left > 0; --left) tree.change();
  }
  return {};
}

/// Those that both commands must reach, and a command's own.
std::vector<std::string_view> classes_with(std::vector<std::string_view> own) {
  own.insert(own.end(), {"a rename", "a rename with an edit", "a removed prompt",
                         "a name decides between equal texts", "a prompt that grows a lot",
                         "equal prompts in another source", "the same source beats a nearer path",
                         "a tie that the path decides", "a deleted file that comes back",
                         "a deleted file's ids withheld"});
  return own;
}

TEST(Scan, SaysWhatTheModelDoesOfAGeneratedHistory) {
  covers("PLAYGROUND-18", "PLAYGROUND-19", "PLAYGROUND-25", "PLAYGROUND-26", "PLAYGROUND-27");
  const auto classes = classes_with({"a skipped source", "a gone entry that is spared"});
  support::for_all({"playground", classes, support::by_profile(4, 12, 50)}, scan_a_history);
}

using Type = model::Event::Type;

/// Tells `serve` and the model of the same events.
class Session {
 public:
  Session(Choices& choices, Notes& notes)
      : choices_(choices), notes_(notes), tree_(choices), model_(resolver()) {}

  /// Few cases are run, so each run plays a scene, and the first is steered to end pinned.
  std::string run(int number) {
    std::string objection = number == 2 ? scan() : "";
    if (!objection.empty()) return objection;
    if (model_.pin()) notes_.reach("a restart while pinned");
    model_.apply(model::Restart{}, uncited_);
    server_ = must(os::Child::start({{support::program_path("plumbline"), "playground", "serve",
                                      "--store", tree_.path("store.db")}}));
    for (int i = 0; i < 10 && objection.empty(); ++i) {
      objection = step(static_cast<Type>(choices_.up_to(7)));
    }
    if (objection.empty()) objection = play(scene(number));
    for (int i = 0; i < 8 && objection.empty() && number == 0 && !model_.pin(); ++i) {
      objection = step(i % 2 == 0 ? Type::ActiveChange : Type::Pin);
    }
    if (!objection.empty()) return objection;
    const support::Ran ended{server_->finish(deadline())};
    return ended.exit.succeeded() && ended.output.empty() ? "" : testing::PrintToString(ended);
  }

 private:
  static os::Deadline deadline() { return os::Clock::now() + std::chrono::seconds(45); }

  model::Resolver resolver() {
    return {[this](const model::Map& map, const model::Source& source, const Texts& gone, Notes&) {
              return FilePairer::pair(map, known_, {buffers_.at(source.path)}, gone, uncited_)[0];
            },
            [this](model::Map& map, const model::Source& source, const Texts& gone, auto, Notes&) {
              resolve_files(map, known_, {buffers_.at(source.path)}, gone, notes_);
            }};
  }

  /// Only a scan marks an entry as deleted.
  std::string scan() {
    model::Map map = model_.map();
    const Texts folders = some_folders(tree_, choices_);
    const Json expected = expected_scan(map, known_, tree_, folders, uncited_);
    model_.load(map);
    return compare_scan(tree_, folders, expected, comparison_);
  }

  std::string play(const Scene& scene) {
    // While there is a pin, other files are not resolved.
    std::string objection = model_.pin() ? send(some_event(Type::Unpin, {})) : "";
    for (const std::string& path : tree_.play(scene)) {
      if (objection.empty()) objection = send(event_about(Type::FileSave, path));
    }
    return objection;
  }

  std::string step(Type type) {
    const auto& active = model_.active();
    std::string path = choices_.one_in(2) ? tree_.change() : tree_.some_path();
    if (active && tree_.files.contains(active->path) && choices_.one_in(2)) path = active->path;
    return send(some_event(type, path));
  }

  std::string send(const std::pair<model::Event, Json>& message) {
    const auto& [event, payload] = message;
    const bool resolves_active = event.type == Type::Unpin && model_.pin();
    const auto resolved = resolves_active ? model_.active() : event.source;
    const auto state = std::get<model::Reacted>(model_.apply(event, uncited_)).state;
    Json expected = Json::array();
    if (state) {
      expected.push_back(
          {{"type", "playground-ext-state"}, {"payload", cases::to_json(cases::walk_of(*state))}});
    }
    if (state && resolved && resolved->broken && event.type != Type::CursorUpdate) {
      expected[0]["skipped"] = refusal_of(*resolved);
    }
    notes_.reach(state ? "a state" : "silence");

    const std::string line =
        to_text({{"type", names_of(event.type)[std::to_underlying(event.type)]},
                 {"payload", payload},
                 {"other", 1}});
    const Json said = replies_to(line);
    const std::string objection = comparison_.objection(expected, said);
    if (!objection.empty()) return line + "\n" + objection;
    for (std::size_t i = 0; state && i < state->prompts.size(); ++i) {
      seen_.emplace_back(state->prompts[i].reference, said[0]["payload"]["prompts"][i]);
    }
    return {};
  }

  std::pair<model::Event, Json> some_event(Type type, const std::string& path) {
    model::Event event{type, 1, tree_.gone_from(model_.map())};
    if (event.type == Type::Pin || event.type == Type::PromptChange) {
      const auto [reference, real] =
          seen_[seen_.size() - 1 - choices_.up_to(choices_.one_in(4) ? seen_.size() - 1 : 0)];
      event.reference = reference;
      return {event, real};
    }
    if (event.type > Type::FileSave || (event.type == Type::ActiveChange && choices_.one_in(8))) {
      return {event, nullptr};
    }
    return event_about(type, path);
  }

  std::pair<model::Event, Json> event_about(Type type, const std::string& path) {
    model::Event event{type, 1, tree_.gone_from(model_.map())};
    const SourceFile& file = tree_.files.at(path);
    if (type != Type::CursorUpdate) buffers_[path] = file;
    model::Source source = file.source;
    // At a span's end or just past it, where a count in another unit would select another prompt.
    if (!source.prompts.empty()) source.cursor = choices_.pick(source.prompts).end;
    if (!source.prompts.empty() && choices_.one_in(2)) ++source.cursor;
    event.source = source;
    return {event, {{"path", source.path}, {"text", file.text}, {"cursor", source.cursor}}};
  }

  /// Some events get no reply, so a malformed line follows each. Its error marks the end.
  Json replies_to(const std::string& line) {
    server_->write(line + "\n" +
                   choices_.pick(std::array{"{\n", "[]\n", "{\"type\":7}\n", "\xFF\n"}));
    for (Json replies = Json::array();;) {
      const Json reply = must(parse_json(must(server_->read_line(deadline()))));
      if (reply["type"] == "playground-ext-error") return replies;
      replies.push_back(reply);
    }
  }

  Choices& choices_;
  Notes& notes_;
  Notes uncited_;
  Tree tree_;
  /// The text last sent for each path. The active file's may no longer be on disk.
  std::map<std::string, SourceFile> buffers_;
  EntryNotes known_;
  model::Model model_;
  Comparison comparison_;
  std::optional<os::Child> server_;
  /// Each reference that the view was sent, as the model has it and as `serve` does.
  std::vector<std::pair<model::Reference, Json>> seen_ = {
      {{"no", "such"}, {{"fileId", "no"}, {"promptId", "such"}}}};
};

TEST(Serve, SaysWhatTheModelDoesOfGeneratedEventsWithRestarts) {
  covers("PLAYGROUND-15", "PLAYGROUND-18", "PLAYGROUND-20", "PLAYGROUND-25", "PLAYGROUND-26",
         "PLAYGROUND-27");
  const auto classes = classes_with({"a state", "silence", "a restart while pinned"});
  support::for_all({"playground", classes, support::by_profile(4, 10, 35)},
                   [](Choices& choices, Notes& notes) {
                     Session session(choices, notes);
                     std::string objection;
                     for (int run = 0; run < 3 && objection.empty(); ++run) {
                       objection = session.run(run);
                     }
                     return objection;
                   });
}

}  // namespace
}  // namespace plumbline::playground
