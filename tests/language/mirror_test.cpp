// The client against a server that keeps a mirror of each document, as LSP says, and answers from
// it late, twice or out of order. Names and texts are few, so that messages collide.
#include "language/host/uri.h"
#include "support.h"
#include "support/story.h"

namespace plumbline::language::mirror_test {
namespace {

using host::LanguageClient;
using support::require;

constexpr std::array names = {"a.txt", "a.txt2", "a", "link"};
constexpr std::array texts = {"ab", "ba", "ab ", "x"};
constexpr std::array<std::string_view, 3> classes = {
    "a server that is slow to read", "an answer to a cancelled request", "an answer that is taken"};

/// Each answer is one completion, whose label says what the server knew when it was asked.
class Mirror {
 public:
  struct Asked {
    Json id;
    bool is_completion;
    std::string uri;
    std::string label;
    bool is_cancelled = false;
    bool is_answered = false;
  };

  void hear(const Json& message) {
    const std::string method = message.value("method", "");
    if (method.empty()) return static_cast<void>(responses.push_back(message["id"]));
    if (method == "$/cancelRequest") {
      const auto found = std::ranges::find(asked, message["params"]["id"], &Asked::id);
      require(found != asked.end(), "it cancelled what it had not asked");
      found->is_cancelled = true;
    }
    if (!method.starts_with("textDocument/")) return;
    const Json& document = message["params"]["textDocument"];
    const std::string uri = document["uri"];
    require(documents.contains(uri) != method.ends_with("didOpen"), method + " is out of turn");
    if (method.ends_with("didOpen")) {
      documents[uri] = {document["version"], document["text"]};
    } else if (method.ends_with("didChange")) {
      require(document["version"] > documents[uri].first, "a version did not rise");
      documents[uri] = {document["version"], message["params"]["contentChanges"][0]["text"]};
    } else if (method.ends_with("didClose")) {
      documents.erase(uri);
    } else {
      require(std::ranges::count(asked, message["id"], &Asked::id) == 0, "an id came twice");
      asked.push_back({message["id"], method.ends_with("completion"), uri,
                       uri + " " + documents[uri].second.substr(0, 9)});
    }
  }

  /// By URI: the version and the text.
  std::map<std::string, std::pair<std::uint32_t, std::string>> documents;
  std::vector<Asked> asked;
  std::vector<Json> responses;
};

class Conversation : public support::Story {
 public:
  using Story::Story;

  void run() {
    for (int round = 0; round < 6 && !choices.exhausted(); ++round) {
      if (round == 0 && choices.one_in(2)) stall();
      for (auto left = choices.up_to(15); left > 0; --left) edit();
      catch_up();
      for (auto left = choices.up_to(4); left > 0; --left) serve();
    }
    for (catch_up(); !pending().empty(); catch_up()) {
      const auto next = std::ranges::find_if(
          mirror_.asked, [](const auto& one) { return !one.is_answered && !one.is_cancelled; });
      // Nothing is found after a complaint, and then after items that clear it.
      const std::size_t turn = pending().size() % 4;
      if (next != mirror_.asked.end()) answer(*next, turn % 2 == 1, turn == 2);
      require(os::Clock::now() < deadline_, "a request never ends");
    }
    require(std::ranges::all_of(
                mirror_.asked, [](const auto& one) { return one.is_answered || one.is_cancelled; }),
            "a request was dropped, and the server not told");
  }

  /// Messages about one document are those whose order matters most, and chance seldom queues them.
  void queue_every_short_history() {
    constexpr std::array<std::uint64_t, 5> moves = {0, 1, 2, 3, 6};
    for (const auto first : moves) {
      stall();
      for (const auto second : moves) {
        for (const auto third : moves) {
          const std::string name = std::to_string((10 * second) + third);
          for (std::size_t i = 0; const auto move : {moves[0], first, second, third}) {
            edit(name, move, texts.at(i++));
          }
          support::count_cases(1);
        }
      }
      catch_up();
    }
  }

 private:
  /// More than the pipes hold, so that the next messages wait in the client.
  void stall() {
    tell("stall");
    notes.reach(classes[0]);
    must(client_.close(must(client_.open(script_.folder / "big", "c", repeated("x", 500'000)))));
  }

  void edit() {
    const char* name = choices.pick(names);
    const auto move = choices.up_to(7);
    edit(name, move, choices.pick(texts));
  }

  void edit(const std::string& name, std::uint64_t move, const char* text) {
    tell(name, move, text);
    if (move == 0 || !keys_.contains(name)) {
      if (name == "link") {
        std::filesystem::remove(script_.folder / name);
        std::filesystem::create_symlink(script_.folder.write(text, ""), script_.folder / name);
      }
      keys_.insert_or_assign(name, must(client_.open(script_.folder / name, "c", text)));
      return;
    }
    const DocumentKey key = keys_.at(name);
    const Revision revision = must(client_.session().view(key)).revision();
    if (move == 1) {
      must(client_.close(key));
      keys_.erase(name);
    } else if (move == 2) {
      std::ignore = client_.undo(key, revision);
    } else if (move < 5) {
      must(client_.replace(key, revision, text));
    } else {
      must(client_.request(key, revision, move == 5 ? Question(AskDefinition{}) : AskCompletion{}));
    }
  }

  void serve() {
    if (mirror_.asked.empty()) return;
    const std::size_t index = choices.up_to(mirror_.asked.size() - 1);
    const auto move = choices.up_to(9);
    const std::string id = to_text(mirror_.asked[index].id);
    tell("server", move, id);
    if (move == 9) {
      script_.say(lsp::frame(R"({"id":)" + id + R"(,"method":"workspace/workspaceFolders"})"));
      mirror_.responses.clear();
      require(catch_up().empty() && to_text(mirror_.responses.at(0)) == id,
              "its own request was mistaken");
    } else if (move == 8) {
      script_.say(complaint());
      has_complained_ = true;
      catch_up();
    } else if (move == 7) {
      mirror_.asked[index].is_answered = true;
      script_.say(lsp::frame(R"({"id":)" + id + R"(,"error":{"code":-32801,"message":""}})"));
      require(catch_up().empty(), "a declined request ended");
    } else {
      answer(mirror_.asked[index], move >= 5, move == 4);
    }
  }

  static std::string complaint() {
    return lsp::frame(R"({"method":"window/logMessage","params":{"type":1,"message":"x"}})");
  }

  /// A complaint comes in the same write, after the answer.
  void answer(Mirror::Asked& to, bool is_empty, bool complains) {
    const Mirror::Asked asked = to;
    to.is_answered = true;
    const bool is_incomplete = asked.label.ends_with('b');
    const Json start = {{"line", 0}, {"character", 0}};
    const Json found = asked.is_completion
                           ? Json{{"isIncomplete", is_incomplete},
                                  {"items", Json::array({{{"label", asked.label}}})}}
                           : Json{{"uri", lsp::canonical_uri(asked.uri)},
                                  {"range", {{"start", start}, {"end", start}}}};
    script_.say(lsp::frame(to_text({{"id", asked.id}, {"result", is_empty ? Json() : found}})) +
                (complains ? complaint() : ""));
    has_complained_ |= complains;
    const std::vector<LanguageClient::Ended> ended = catch_up();
    if (asked.is_cancelled) notes.reach(classes[1]);
    if (asked.is_cancelled || asked.is_answered) return require(ended.empty(), "it was taken late");
    require(ended.size() == 1, "an answer did not end one request");
    const auto& [key, outcome] = ended[0];
    require(outcome.has_value() != (is_empty && has_complained_), "the outcome is wrong");
    if (is_empty) return;
    has_complained_ = complains;
    notes.reach(classes[2]);
    const DocumentView view = must(client_.session().view(key.document));
    const Items& items = view.answer(key.lane)->items.value();
    const Items right = asked.is_completion
                            ? Items(std::vector<Completion>{
                                  {"0", view.key().uri() + " " + std::string(view.text())}})
                            : Items(std::vector<Location>{{view.key().uri(), {}}});
    require(items == right, "the answer is of another document or text");
    require(client_.remarks(key).is_incomplete == (asked.is_completion && is_incomplete),
            "the remarks are of another answer");
  }

  [[nodiscard]] std::vector<RequestKey> pending() const {
    std::vector<RequestKey> keys;
    for (const DocumentView& view : client_.session().documents()) {
      for (const Lane lane : {Lane::Completion, Lane::Definition}) {
        const Answer* answer = view.answer(lane);
        if (answer != nullptr && !answer->items) keys.push_back(answer->request.key);
      }
    }
    return keys;
  }

  /// Gives the requests that ended meanwhile.
  std::vector<LanguageClient::Ended> catch_up() {
    std::vector<RequestKey> before = pending();
    std::vector<LanguageClient::Ended> ended;
    for (const Json& message : script_.catch_up(ended)) mirror_.hear(message);
    for (const auto& one : ended) require(std::erase(before, one.request) == 1, "it ended twice");
    require(before == pending(), "a request ended unreported");
    decltype(mirror_.documents) open;
    for (const DocumentView& view : client_.session().documents()) {
      open[view.key().uri()] = {std::to_underlying(view.revision()), std::string(view.text())};
    }
    require(open == mirror_.documents,
            "the server has " + testing::PrintToString(mirror_.documents).substr(0, 999));
    return ended;
  }

  Script script_{"ab", greeting(), {.waits_for_work = false, .lists_all_completions = true}};
  LanguageClient& client_ = *script_.client;
  std::map<std::string, DocumentKey> keys_ = {{"a.txt", *script_.key}};
  Mirror mirror_;
  bool has_complained_ = false;
  os::Deadline deadline_ = os::Clock::now() + std::chrono::seconds(45);
};

TEST(Client, KeepsTheServerInStepAndTakesEachAnswerOnceWhateverTheOrder) {
  covers("LANGUAGE-16", "LANGUAGE-17", "LANGUAGE-31");
  support::for_all_stories<Conversation>({"language", classes, support::by_profile(30, 60, 1'000)});
}

TEST(Client, KeepsAServerThatIsSlowToReadInStep) {
  covers("LANGUAGE-17");
  support::use_exhaustive("every three of opening, closing, undoing, replacing and asking");
  oracles::Choices none({});
  oracles::Notes notes;
  EXPECT_NO_THROW(Conversation(none, notes).queue_every_short_history());
}

}  // namespace
}  // namespace plumbline::language::mirror_test
