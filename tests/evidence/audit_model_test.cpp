// `audit`, `--reuse`, `diff` and `merge` through a history of edits, against a model that keeps
// whole copies of what each record was of. Names start with each other, and checks share inputs.
#include "support/story.h"
#include "tree.h"

namespace plumbline::evidence::audit_model_test {
namespace {

using Names = std::set<std::string>;
using support::require;
using support::require_equal;
/// By input or requirement: all of its files, or its words.
using Seen = std::map<std::string, std::string>;

constexpr std::array paths = {"code/a.h", "code/a.hh", "code/sub/a.h", "code2/a.h", "code/b.h"};
constexpr std::array inputs = {"code", "code2", "code/sub", "code/*.h", "code/a.h"};
constexpr std::array ids = {"DEMO-1", "DEMO-10", "DEMO-11"};
constexpr std::array<std::string_view, 2> classes = {"some records are stale and some not",
                                                     "some are carried over"};

bool belongs(const std::string& path, const std::string& input) {
  if (input == "code/*.h") return path == "code/a.h" || path == "code/b.h";
  return path == input || path.starts_with(input + "/");
}

class Edits : public support::Story {
 public:
  using Story::Story;

  void run() {
    for (std::size_t i = 0; const char* name : {"a", "ab", "a_"}) {
      checks_[name] = {{choices.pick(inputs), choices.pick(inputs)},
                       {ids.at(i++), choices.pick(ids)}};
      tell(name, checks_[name].inputs, checks_[name].ids);
    }
    for (const char* path : paths) files_[path] = "0";
    build();
    Run last = verify({});
    for (int round = 0; round < 4 && !choices.exhausted(); ++round) {
      edit();
      const Names stale = audit(last);
      if (choices.one_in(2)) last = reuse(last, stale);
    }
    const Run first = verify({"--shard", "1/2"});
    edit();
    merge(first, verify({"--shard", "2/2"}));
  }

 private:
  struct Check {
    Names inputs;
    Names ids;
    bool fails = false;
  };
  struct Run {
    std::string ledger;
    std::map<std::string, Seen> seen{};
    Names failed{};
    Names carried{};
  };

  void build() {
    std::filesystem::remove_all(tree_.folder / "source/code");
    std::filesystem::remove_all(tree_.folder / "source/code2");
    for (const auto& [path, text] : files_) tree_.folder.write("source/" + path, text);
    std::string page;
    for (const char* id : ids) page += "### " + (id + (" Title\n\n" + words_[id])) + "\n\n";
    for (const std::string spec : {"share/plumbline/spec/", "source/spec/"}) {
      tree_.folder.write(spec + "demo.md", page);
    }
    for (const auto& [name, check] : checks_) {
      std::string cited;
      for (const std::string& id : check.ids) cited += (cited.empty() ? "" : R"(",")") + id;
      tree_.add(name, (check.fails ? "account fail 1 '" : "account pass 1 '") + cited + "'");
      tree_.amend({{"inputs", check.inputs}});
    }
  }

  void edit() {
    const std::string path = choices.pick(paths);
    const std::string other = choices.pick(paths);
    const std::string id = choices.pick(ids);
    const auto move = choices.up_to(6);
    tell(move, path, other, id);
    if (move <= 1) files_[path] = files_[path] == "0" ? "1" : "0";
    if (move == 2) files_.erase(path);
    if (move == 3) std::swap(files_[path], files_[other]);
    if (move == 4) words_[id] = words_[id] == "A b." ? "Ab." : "A b.";
    if (move == 5 && files_.contains(path)) {
      files_[other] = files_[path];
      if (path != other) files_.erase(path);
    }
    if (move == 6) {
      bool& fails = checks_[choices.pick(checks_).first].fails;
      fails = !fails;
    }
    build();
  }

  Seen seen_by(const std::string& name) {
    const Check check = name == "canary" ? Check{{"code"}, {"DEMO-1"}} : checks_.at(name);
    Seen seen;
    for (const std::string& id : check.ids) seen[id] = words_[id];
    for (const std::string& input : check.inputs) {
      seen[input];
      for (const auto& [path, text] : files_) {
        if (belongs(path, input)) seen[input].append(path).append(":").append(text);
      }
    }
    return seen;
  }

  static std::string program_of(const Json& record) {
    const std::string check = record["check"];
    return check.substr(0, check.find('/'));
  }

  Run verify(std::vector<std::string> options) {
    options.insert(options.begin(), {"verify", "--json"});
    const Json result = tree_.plumbcheck(options).json();
    Run run{result.at("ledger")};
    for (const Json& record : result["records"]) {
      const std::string name = program_of(record);
      if (name == "requirements") continue;
      run.seen[name] = seen_by(name);
      if (record["outcome"] != "pass") run.failed.insert(name);
      if (record.contains("carried_from")) run.carried.insert(name);
    }
    return run;
  }

  Names audit(const Run& run) {
    Names expected;
    for (const auto& [name, seen] : run.seen) {
      if (seen != seen_by(name)) expected.insert(name);
    }
    const support::Ran ran = tree_.plumbcheck({"audit", run.ledger, "--json"});
    Names stale;
    for (const Json& record : Json(ran.json().at("stale"))) stale.insert(program_of(record));
    stale.erase("requirements");
    require_equal(stale, expected, "what is stale");
    require(ran.exit.succeeded() == stale.empty(), "audit has the wrong status");
    if (!stale.empty() && stale.size() < run.seen.size()) notes.reach(classes[0]);
    return stale;
  }

  Run reuse(const Run& last, const Names& stale) {
    tell("reuse");
    Names expected;
    for (const auto& [name, check] : checks_) {
      if (!stale.contains(name) && !last.failed.contains(name)) expected.insert(name);
    }
    const Run run = verify({"--reuse", last.ledger});
    require_equal(run.carried, expected, "what is carried over");
    if (!expected.empty()) notes.reach(classes[1]);
    audit(run);
    require(tree_.plumbcheck({"diff", last.ledger, run.ledger}).exit.succeeded() ==
                std::ranges::includes(last.failed, run.failed),
            "diff has the wrong status");
    return run;
  }

  void merge(const Run& first, const Run& second) {
    std::map<std::string, Names> versions;
    for (const Run* shard : {&first, &second}) {
      for (const auto& [name, seen] : shard->seen) {
        for (const auto& [key, text] : seen) versions[key].insert(text);
      }
    }
    const bool agree =
        std::ranges::all_of(versions, [](const auto& one) { return one.second.size() == 1; });
    const auto ran = tree_.plumbcheck({"merge", first.ledger, second.ledger, "--out", "whole"});
    const bool passes = agree && first.failed.empty() && second.failed.empty();
    require(
        std::filesystem::exists(tree_.folder / "whole") == agree && ran.exit.succeeded() == passes,
        "merge says " + ran.errors);
  }

  Tree tree_;
  std::map<std::string, Check> checks_;
  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> words_;
};

TEST(Staleness, IsOfJustTheRecordsWhoseOwnFilesOrRequirementsChanged) {
  covers("EVIDENCE-6", "EVIDENCE-13", "EVIDENCE-14", "EVIDENCE-20");
  support::for_all_stories<Edits>({"evidence", classes, support::by_profile(15, 30, 400)});
}

}  // namespace
}  // namespace plumbline::evidence::audit_model_test
