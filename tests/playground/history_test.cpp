// `scan` and `serve` against the model, while a generated folder is edited, copied and renamed.
#include "playground/matching.h"
#include "playground/model.h"
#include "support/program.h"
#include "support/property.h"
#include "support/test.h"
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
    const std::string wanted = to_text(models.of(expected));
    const std::string got = to_text(programs.of(actual));
    return wanted == got ? "" : "expected " + wanted + "\nactual   " + got;
  }

  Numbering models;
  Numbering programs;
};

Json refusal_of(const model::Source& source) {
  return {{"path", source.path}, {"code", "Syntax"}, {"message", ""}};
}

/// Resolves one file in the model, and gives what `scan --json` should say of it.
Json resolve(model::Map& map, const model::Source& source, const Texts& offered, Notes& notes) {
  Notes uncited;
  const model::ShownFile* found = map.find_file(source, offered, uncited);
  const auto before = found ? found->prompts : std::vector<model::ShownPrompt>();
  if (found && found->info.path != source.path) notes.reach("a rename");
  const model::Matched matched = model::match(
      {.old_texts = Tree::texts_of(before), .new_texts = Tree::texts_of(source.prompts)}, uncited);
  map.resolve(source, offered, 1, uncited);
  const model::ShownFile& entry = *map.find_path(source.path);
  const auto show = [&](const model::ShownPrompt& prompt) {
    return Json{{"id", prompt.id},
                {"content", prompt.content},
                {"preview", model::preview(prompt.content, uncited)}};
  };
  Json prompts = to_list(entry.prompts, show);
  for (std::size_t i = 0; i < prompts.size(); ++i) {
    const auto [reason, old, distance, length] = matched.matches[i];
    const std::array scores = {1.0, 1 - (1.0 * distance / std::max(length, 1U)), 0.0};
    const auto kind = std::to_underlying(reason);
    prompts[i].update({{"line", i + 1},
                       {"reason", std::array{"content", "distance", "new"}[kind]},
                       {"score", scores[kind]}});
  }
  Json removed = Json::array();
  for (const model::ShownPrompt& prompt : before) {
    if (map.find_prompt({entry.info.id, prompt.id}) == nullptr) removed.push_back(show(prompt));
  }
  if (!removed.empty()) notes.reach("a removed prompt");
  return {{"id", entry.info.id}, {"path", source.path}, {"prompts", prompts}, {"removed", removed}};
}

Json expected_scan(model::Map& map, const Tree& tree, const Texts& folders, Notes& notes) {
  std::vector<model::Source> in_order;
  for (const std::string& folder : folders) {
    for (const auto& [path, source] : tree.files) {
      if (path.starts_with(folder + "/")) in_order.push_back(source);
    }
  }
  Texts gone = tree.gone_from(map);
  std::map<std::string, Texts> offered_alone;
  for (const model::Source& source : in_order) {
    const auto same = std::ranges::find_if(gone, [&](const std::string& path) {
      return Tree::texts_of(map.find_path(path)->prompts) == Tree::texts_of(source.prompts);
    });
    if (same == gone.end() || source.prompts.empty() || map.find_path(source.path) != nullptr) {
      continue;
    }
    notes.reach("an entry offered to one file alone");
    offered_alone[source.path] = {*same};
    gone.erase(same);
  }
  Json said = {{"files", Json::array()}, {"skipped", Json::array()}};
  for (const model::Source& source : in_order) {
    const Texts& offered = offered_alone.try_emplace(source.path, gone).first->second;
    if (source.broken) notes.reach("a skipped source");
    said[source.broken ? "skipped" : "files"].push_back(
        source.broken ? refusal_of(source) : resolve(map, source, offered, notes));
  }
  return said;
}

std::string scan_a_history(Choices& choices, Notes& notes) {
  Tree tree(choices);
  tree.add_what_is_passed_over();
  model::Map map;
  Comparison comparison;
  for (int round = 0; round < 3; ++round) {
    Texts folders = {tree.path("app"), tree.path("lib")};
    if (choices.one_in(2)) std::swap(folders[0], folders[1]);
    const auto ran = support::run_plumbline(
        {"playground", "scan", folders[0], folders[1], "--json", "--store", tree.path("store.db")});
    if (!ran.exit.succeeded()) return testing::PrintToString(ran);
    std::string objection =
        comparison.objection(expected_scan(map, tree, folders, notes), ran.json());
    if (!objection.empty()) return objection;
    // Few cases are run, so each is steered towards every class.
    tree.rename_one_and_cut_one();
    for (auto left = 4 + choices.up_to(6); left > 0; --left) tree.change();
    if (round == 1) tree.break_one();
  }
  return {};
}

TEST(Scan, SaysWhatTheModelDoesOfAGeneratedHistory) {
  covers("PLAYGROUND-18", "PLAYGROUND-19");
  constexpr std::array<std::string_view, 4> classes = {
      "a rename", "an entry offered to one file alone", "a removed prompt", "a skipped source"};
  support::for_all({"playground", classes, support::by_profile(4, 12, 50)}, scan_a_history);
}

using Type = model::Event::Type;

/// Tells `serve` and the model of the same events.
class Session {
 public:
  Session(Choices& choices, Notes& notes) : choices_(choices), notes_(notes), tree_(choices) {}

  std::string step(Type type) {
    if (choices_.one_in(3)) tree_.change();
    const auto [event, payload] = some_event(type);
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

  /// Few cases are run, so one restart in each is steered towards a pin.
  std::string run(bool ends_pinned) {
    if (model_.pin()) notes_.reach("a restart while pinned");
    model_.apply(model::Restart{}, uncited_);
    server_ = must(os::Child::start({{support::program_path("plumbline"), "playground", "serve",
                                      "--store", tree_.path("store.db")}}));
    std::string objection;
    for (int i = 0; i < 10 && objection.empty(); ++i) {
      objection = step(static_cast<Type>(choices_.up_to(7)));
    }
    for (int i = 0; i < 8 && objection.empty() && ends_pinned && !model_.pin(); ++i) {
      objection = step(i % 2 == 0 ? Type::ActiveChange : Type::Pin);
    }
    if (!objection.empty()) return objection;
    const support::Ran ended{server_->finish(deadline())};
    return ended.exit.succeeded() && ended.output.empty() ? "" : testing::PrintToString(ended);
  }

 private:
  static os::Deadline deadline() { return os::Clock::now() + std::chrono::seconds(45); }

  std::pair<model::Event, Json> some_event(Type type) {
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
    model::Source source = choices_.pick(tree_.files).second;
    if (const auto& active = model_.active();
        active && tree_.files.contains(active->path) && !choices_.one_in(3)) {
      source = tree_.files.at(active->path);
    }
    // At a span's end or just past it, where a count in another unit would select another prompt.
    if (!source.prompts.empty()) source.cursor = choices_.pick(source.prompts).end;
    if (!source.prompts.empty() && choices_.one_in(2)) ++source.cursor;
    event.source = source;
    return {event,
            {{"path", source.path},
             {"text", support::contents(source.path)},
             {"cursor", source.cursor}}};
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
  model::Model model_;
  Comparison comparison_;
  std::optional<os::Child> server_;
  /// Each reference that the view was sent, as the model has it and as `serve` does.
  std::vector<std::pair<model::Reference, Json>> seen_ = {
      {{"no", "such"}, {{"fileId", "no"}, {"promptId", "such"}}}};
};

TEST(Serve, SaysWhatTheModelDoesOfGeneratedEventsWithRestarts) {
  covers("PLAYGROUND-15", "PLAYGROUND-18", "PLAYGROUND-20");
  constexpr std::array<std::string_view, 3> classes = {"a state", "silence",
                                                       "a restart while pinned"};
  support::for_all({"playground", classes, support::by_profile(4, 10, 35)},
                   [](Choices& choices, Notes& notes) {
                     Session session(choices, notes);
                     std::string objection;
                     for (int run = 0; run < 3 && objection.empty(); ++run) {
                       objection = session.run(run == 0);
                     }
                     return objection;
                   });
}

}  // namespace
}  // namespace plumbline::playground
