// `plumbline checkpoint` against a model of a whole store, and the order of a flow's refusals.
#include <bit>

#include <sqlite3.h>

#include "checkpoint/model.h"
#include "durable/host/run_lock.h"
#include "store/schema.h"
#include "support.h"

namespace plumbline::checkpoint {
namespace {

namespace spec = cases::checkpoint;
using oracles::Choices;
using oracles::Notes;
using oracles::checkpoint::Answer;
using oracles::checkpoint::Model;
using oracles::checkpoint::Operation;
using Words = std::vector<std::string>;
using Records = std::map<std::string, std::string>;

constexpr std::array run_ids = {"demo", "Demo", "1.0", "größe 'x'"};
constexpr std::array texts = {"a", "--b", "a ", "ü,\"c\"\n", ""};

/// What is in the table `runs`, as any program would read it.
Records records_in(const std::string& path) {
  Records records;
  sqlite3* connection = nullptr;
  sqlite3_stmt* rows = nullptr;
  sqlite3_open_v2(path.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  sqlite3_prepare_v2(connection,
                     "SELECT id, record FROM runs, pragma_application_id, pragma_user_version "
                     "WHERE application_id = 0x504C4D42 AND user_version = 1",
                     -1, &rows, nullptr);
  const auto cell = [&](int column) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(rows, column));
    return std::string(bytes, static_cast<std::size_t>(sqlite3_column_bytes(rows, column)));
  };
  while (sqlite3_step(rows) == SQLITE_ROW) records[cell(0)] = cell(1);
  sqlite3_finalize(rows);
  sqlite3_close(connection);
  return records;
}

Answer ask(Model& model, const Operation& operation) {
  Notes unused;  // So few cases are no evidence for the lists' own requirements.
  return model.apply(operation, unused);
}

/// A change, and the words that ask for it.
std::pair<Operation, Words> draw_change(Choices& choices) {
  const std::string text = choices.pick(texts);
  const auto kind = choices.up_to(5);
  switch (choices.up_to(3)) {
    case 0:
      return {spec::Complete{text}, {"complete", "--", text}};
    case 1:
      return {spec::Correct{static_cast<spec::Correct::Kind>(kind % 2), text},
              {"correct", "--", kind % 2 == 0 ? "override" : "refusal", text}};
    case 2:
      return {spec::ObserveEffect{text, static_cast<spec::ObserveEffect::Kind>(kind % 3)},
              {"effect", "--", text, std::array{"not-applied", "applied", "unknown"}.at(kind % 3)}};
    default:
      return {spec::RecordEvidence{text}, {"evidence", "--", text}};
  }
}

/// A generated store beside its model. A process is slow to start, so a case gives it one command.
class Trial {
 public:
  Trial(Choices& choices, Notes& notes) : choices_(choices), notes_(notes) {
    for (auto count = choices.up_to(3); count > 0; --count) {
      Model& model = runs_[choices.pick(run_ids)];
      ask(model, spec::Create{static_cast<std::uint8_t>(1 + choices.up_to(15))});
      for (auto left = choices.up_to(12); left > 0; --left) ask(model, draw_change(choices).first);
    }
    for (const auto& [id, record] : records()) {
      must(must(Store::open(path_)).put(id, must(from_record(record)), Store::IfPresent::Refuse));
    }
    id_ = choices.pick(run_ids);
    if (!runs_.empty() && choices.one_in(2)) id_ = choices.pick(runs_).first;
    if (runs_.contains(id_)) run_ = runs_[id_];
    notes.reach(runs_.contains(id_) ? "stored run" : "new run");
    if (runs_.empty()) notes.reach("no store yet");
  }

  std::string objection() {
    const auto command = choices_.pick(
        std::array{&Trial::change, &Trial::show, &Trial::change, &Trial::claim, &Trial::list});
    const bool right_answer = (this->*command)();
    if (!right_answer) return "a wrong answer to " + said_;
    if (records_in(path_) != records()) return "a wrong store after " + said_;
    const bool needless =
        command != &Trial::change && runs_.empty() && std::filesystem::exists(path_);
    return needless ? "a store was created by " + said_ : "";
  }

 private:
  Records records() {
    Records all;
    for (auto& [id, run] : runs_) {
      all[id] = std::get<spec::Record>(ask(run, spec::ToRecord{})).bytes;
    }
    return all;
  }

  static Json shown(Model& run) {
    Json json = {{"steps", Json::array()},
                 {"corrections", Json::array()},
                 {"effects", Json::array()},
                 {"evidence", Json::array()}};
    json.update(cases::Checkpoint::write(ask(run, spec::Show{})));
    return json;
  }

  /// Whether the command refuses as `answer` does, or else prints `json`.
  bool gives(Words words, const Answer& answer, const Json& json) {
    if (words[0] != "list") words.insert(words.begin() + 1, {"--run", id_});
    words.insert(words.begin() + 1, {"--json", "--store", path_});
    words.insert(words.begin(), "checkpoint");
    const auto ran = support::run_plumbline(words);
    said_ = testing::PrintToString(words) + ": " + testing::PrintToString(ran);
    const auto* refused = std::get_if<spec::Refused>(&answer);
    if (!refused) return ran.exit.succeeded() && ran.json() == json;
    notes_.reach("refusal");
    const Json error = ran.json()["error"];
    return ran.exit.status == 1 && error.at("code") == refused->code &&
           error.at("permanent") == true;
  }

  bool change() {
    notes_.reach("change");
    auto [operation, words] = draw_change(choices_);
    if (choices_.one_in(2)) {
      const auto factor = static_cast<std::uint8_t>(1 + choices_.up_to(15));
      words.insert(words.begin() + 1, "--ceiling-factor=" + std::to_string(factor));
      if (!runs_.contains(id_)) ask(run_, spec::Create{factor});
    }
    const Answer answer = ask(run_, operation);
    if (std::holds_alternative<spec::Done>(answer)) runs_[id_] = run_;
    return gives(words, answer, shown(run_));
  }

  bool show() {
    notes_.reach("show");
    return gives({"show"}, spec::Done{}, shown(run_));
  }

  bool claim() {
    notes_.reach("claim");
    Words references = std::get<spec::Shown>(ask(run_, spec::Show{})).evidence;
    if (choices_.one_in(4)) references.emplace_back(choices_.pick(texts));
    const Answer answer = ask(run_, spec::Claim{references});
    references.insert(references.begin(), {"claim", "--"});
    return gives(references, answer, {{"holds", true}});
  }

  bool list() {
    notes_.reach("list");
    Json rows = Json::array();
    for (auto& [id, run] : runs_) {
      const auto lists = std::get<spec::Shown>(ask(run, spec::Show{}));
      rows.push_back({{"id", id},
                      {"steps", lists.steps.size()},
                      {"corrections", lists.corrections.size()},
                      {"effects", lists.effects.size()},
                      {"evidence", lists.evidence.size()},
                      {"unknowns", lists.unknowns},
                      {"ceiling_factor", run.history().factor()}});
    }
    return gives({"list"}, spec::Done{}, {{"runs", rows}});
  }

  Choices& choices_;
  Notes& notes_;
  support::Folder folder_;
  std::string path_ = folder_ / "runs.db";
  std::map<std::string, Model> runs_;
  std::string id_;
  Model run_;
  std::string said_;
};

TEST(Commands, AnswerAndStoreWhatTheModelDoesOnGeneratedStores) {
  covers("CHECKPOINT-13", "CHECKPOINT-17");
  // The smallest sample must reach only the commoner classes.
  const std::vector<std::string_view> classes = {
      "stored run", "new run", "change", "show", "claim", "list", "refusal", "no store yet"};
  support::for_all(
      {"checkpoint", std::span(classes).first(support::by_profile(3, 8, 8)),
       support::by_profile(24, 70, 250)},
      [](Choices& choices, Notes& notes) { return Trial(choices, notes).objection(); });
}

/// In the order of CHECKPOINT-19.
constexpr std::array obstacles = {Code::RunBusy,      Code::Syntax,         Code::UnresolvedBody,
                                  Code::NewerVersion, Code::ProgramChanged, Code::EffectUnknown};

TEST(Durable, EverySmallSetOfObstaclesIsRefusedForItsFirstAndRunsNothing) {
  covers("CHECKPOINT-19");
  support::use_exhaustive("every set of obstacles, up to `largest_set`");
  const std::size_t largest = support::by_profile(2, 2, obstacles.size());
  support::measure("largest_set", static_cast<double>(largest));
  const std::string listing = R"(main: exec "echo ran >>log; exit 75")";
  Workplace here;
  here.write("a.flow", listing);
  ASSERT_THAT(here.flow(), ExitsWith(Code::EffectNotApplied));
  ASSERT_THAT(here.log(), ElementsAre("ran"));
  const std::string stopped = support::contents(here / "runs.db");

  for (unsigned set = 1; set < 1U << obstacles.size(); ++set) {
    if (std::cmp_greater(std::popcount(set), largest)) continue;
    const auto has = [&](Code code) {
      return ((set >> (std::ranges::find(obstacles, code) - obstacles.begin())) & 1U) != 0;
    };
    const std::string store = here / "runs.db";
    std::filesystem::remove(store);
    here.write("runs.db", stopped);
    std::string text = listing;
    if (has(Code::ProgramChanged)) text += "; true";
    if (has(Code::UnresolvedBody)) text += "; false; if 9";
    if (has(Code::Syntax)) text += "; no_such_verb";
    here.write("a.flow", text);
    if (has(Code::EffectUnknown)) {
      const auto database = must(host::open_store(store, host::Access::Create));
      must(host::OpenRun(*database, "demo").update([](durable::History& history) {
        return history.own.checkpoint.observe_effect("mail", Effect::Kind::Unknown);
      }));
    }
    if (has(Code::NewerVersion)) run_sql(store, "PRAGMA user_version = 99");
    std::optional<host::RunLock> lock;
    if (has(Code::RunBusy)) lock.emplace(must(host::lock_run(store, "demo")));

    support::count_cases(1);
    const Code expected = obstacles.at(static_cast<std::size_t>(std::countr_zero(set)));
    ASSERT_THAT(here.flow(), ExitsWith(expected)) << "set " << set;
    ASSERT_THAT(here.log(), ElementsAre("ran")) << "set " << set;
  }
}

}  // namespace
}  // namespace plumbline::checkpoint
