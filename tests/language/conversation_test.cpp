// The client in conversations that are enumerated or generated, with a scripted server.
#include "language/positions.h"
#include "support.h"

namespace plumbline::language {
namespace {

using namespace std::chrono_literals;
using host::LanguageClient;
using oracles::Choices;
using oracles::Notes;

/// A greeting, and the answers to requests 1 to 3, out of order.
std::array<std::string, 4> transcript() {
  const std::string at = R"({"line":0,"character":0})";
  return {response(0, R"({"capabilities":{"completionProvider":{},"definitionProvider":true}})"),
          response(2, R"([{"label":"x"}])"),
          response(3, R"({"uri":"b:","range":{"start":)" + at + R"(,"end":)" + at + "}}"),
          response(1, R"([{"label":"y"}])")};
}

/// Gives the request of each end that is reported until the server is gone, and its outcome.
std::vector<std::string> ends_until_it_fails(LanguageClient& client) {
  std::vector<std::string> ends;
  // Each poll ends a request or meets the failure, so the last has nothing left to report.
  for (int poll = 0; poll < 5; ++poll) {
    for (const auto& [request, outcome] : client.poll(45s)) {
      ends.push_back(std::to_string(std::to_underlying(request.id)) + " " +
                     std::string(outcome ? "accepted" : name(outcome.error().code)));
    }
  }
  return ends;
}

void expect_error(const Result<>& outcome, Code code) {
  ASSERT_THAT(outcome, IsRefused(code));
  if (code == Code::CommandFailed) EXPECT_THAT(outcome.error().message, HasSubstr("oh no"));
}

/// The server says `said`, which has the first `whole` messages of the transcript, and exits. It
/// never reads, so the client also writes to a closed pipe.
void expect_failure(const std::string& said, std::size_t whole, Code code) {
  SCOPED_TRACE(said);
  support::count_cases(1);
  auto client = LanguageClient::start(
      {{"sh", "-c", R"(exec <&-; echo oh no >&2; printf %s "$0"; exit 3)", said}});
  if (whole == 0) return expect_error(client ? Result<>() : std::unexpected(client.error()), code);
  ASSERT_TRUE(client) << client.error().message;
  const auto a = must(client->open("a", "c", "x"));
  const auto b = must(client->open("b", "c", "x"));
  must(client->request(a, Revision{1}, AskCompletion{}));
  must(client->request(b, Revision{1}, AskCompletion{}));
  must(client->request(a, Revision{1}, AskDefinition{}));

  const auto end = [&](const std::string& id, std::size_t message) {
    return id + " " + std::string(message < whole ? "accepted" : name(code));
  };
  EXPECT_THAT(ends_until_it_fails(*client),
              testing::UnorderedElementsAre(end("2", 1), end("3", 2), end("1", 3)));
  expect_error(client->health(), code);
  EXPECT_THAT(client->request(a, Revision{1}, AskDefinition{}), IsRefused(code));
  const auto is_held = [&](const DocumentKey& key, Lane lane) {
    return must(client->session().view(key)).answer(lane) != nullptr;
  };
  EXPECT_THAT((std::array{is_held(b, Lane::Completion), is_held(a, Lane::Definition),
                          is_held(a, Lane::Completion)}),
              ElementsAre(whole > 1, whole > 2, whole > 3));
  must(client->replace(a, Revision{1}, "still editable"));
  EXPECT_EQ(must(client->session().view(a)).text(), "still editable");
}

TEST(Failure, AtEveryByteOfAConversationEndsEachRequestOnce) {
  covers("LANGUAGE-18");
  support::use_exhaustive("every byte of the first `messages_cut_at_every_byte` messages");
  // Starting a server is slow, so `smoke` cuts only the first answer, and the rest at their ends.
  const bool cuts_all = support::by_profile(0, 1, 1) == 1;
  support::measure("messages_cut_at_every_byte", cuts_all ? 4 : 1);
  std::string said;
  std::size_t whole = 0;
  const auto fail_between_messages = [&] {
    expect_failure(said, whole, Code::CommandFailed);
    expect_failure(said + "no header\r\n", whole, Code::Protocol);
  };
  for (const std::string& message : transcript()) {
    fail_between_messages();
    for (std::size_t cut = 1; (cuts_all || whole == 1) && cut < message.size(); ++cut) {
      expect_failure(said + message.substr(0, cut), whole, Code::CommandFailed);
      if (HasFailure()) return;
    }
    said += message;
    ++whole;
  }
  fail_between_messages();
}

/// A valid position, as the editor counts it and as a server of code points does.
struct Spot {
  Position units;
  Position points;
};

struct Text {
  explicit Text(Choices& choices) {
    for (auto left = choices.up_to(12); left > 0; --left) {
      bytes += choices.pick(std::array{"a", "😀", "é", "€", "𐀀", "😀", "\n", "\r\n", "\r"});
    }
    // There is one place before each code point of a line, so their index is the column.
    std::map<std::uint32_t, std::uint32_t> places_on_line;
    for (const auto& [at, offset] : oracles::language::places_in(bytes)) {
      spots.push_back({{at.line, at.column}, {at.line, places_on_line[at.line]++}});
    }
  }

  std::string bytes;
  std::vector<Spot> spots;
};

Json as_json(Position at) { return {{"line", at.line}, {"character", at.column}}; }

/// Any byte but a slash may be escaped, in either case, and a percent sign must be.
std::string spelt(const std::string& path, Choices& choices) {
  std::string uri = "file://";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '%' || byte >= 0x80 || (c != '/' && choices.one_in(4))) {
      const char* hex = choices.pick(std::array{"0123456789ABCDEF", "0123456789abcdef"});
      uri += {'%', hex[byte / 16], hex[byte % 16]};
    } else {
      uri += c;
    }
  }
  return uri;
}

constexpr std::array<std::string_view, 5> conversation_classes = {
    "a question after a pair", "an open target after a pair", "a closed target after a pair",
    "a pair that needs no converting", "a link"};

/// A server whose folder has the open `a.txt`, a file that is not open, and a link to each.
class Server {
 public:
  Server(const std::string& name, const std::string& encoding)
      : counts_points_(name == "pylsp" && encoding.empty()),
        script_("", response(0, R"({"serverInfo":{"name":")" + name + R"("},"capabilities":{)" +
                                    encoding +
                                    R"("completionProvider":{},"definitionProvider":true}})")) {
    std::filesystem::create_symlink(script_.folder.write("a.txt", "stale"),
                                    script_.folder / "open");
    std::filesystem::create_symlink(script_.folder.write(closed_name, ""),
                                    script_.folder / "closed");
  }

  std::string converse(Choices& choices, Notes& notes) {
    const Text own(choices);
    const Text other(choices);
    const Revision revision = must(script_.client->session().view(*script_.key)).revision();
    must(script_.client->replace(*script_.key, revision, own.bytes));

    const Spot asked = choices.pick(own.spots);
    note(asked, conversation_classes[0], notes);
    const bool is_open = choices.one_in(2);
    if (!is_open) script_.folder.write(closed_name, other.bytes);
    const std::vector<Spot>& spots = (is_open ? own : other).spots;
    Spot start = choices.pick(spots);
    Spot end = choices.pick(spots);
    if (end.units < start.units) std::swap(start, end);
    note(end, conversation_classes[is_open ? 1 : 2], notes);
    std::string name = is_open ? "a.txt" : closed_name;
    if (choices.one_in(3)) {
      name = is_open ? "open" : "closed";
      notes.reach(conversation_classes[4]);
    }
    const std::string reply =
        to_text({{"uri", spelt(script_.folder / name, choices)},
                 {"range", {{"start", as_json(counted(start))}, {"end", as_json(counted(end))}}}});

    must(script_.answer<Completion>(AskCompletion{asked.units}, "null"));
    const auto found = script_.answer<Location>(AskDefinition{asked.units}, reply);
    const std::string context =
        "\nof " + testing::PrintToString(std::pair(own.bytes, other.bytes)) + "\nwith " + reply;
    for (const char* method : {"textDocument/completion", "textDocument/definition"}) {
      const Json sent = script_.hear("method", method)["params"]["position"];
      if (sent != as_json(counted(asked))) return "it asked at " + to_text(sent) + context;
    }
    std::string uri = script_.key->uri();
    if (!is_open) uri.replace(uri.rfind('/'), std::string::npos, "/c%2B%2B%20%C3%A9%2541-_~.py");
    if (!found) return found.error().message + context;
    if (*found == std::vector<Location>{{uri, {start.units, end.units}}}) return {};
    return "it found " + found->at(0).uri + " " + testing::PrintToString(found->at(0).range) +
           context;
  }

 private:
  static constexpr const char* closed_name = "c++ é%41-_~.py";

  [[nodiscard]] Position counted(Spot spot) const {
    return counts_points_ ? spot.points : spot.units;
  }

  void note(Spot spot, std::string_view converted, Notes& notes) const {
    if (spot.points != spot.units) {
      notes.reach(counts_points_ ? converted : conversation_classes[3]);
    }
  }

  bool counts_points_;
  Script script_;
};

TEST(Positions, AreConvertedBothWaysOnlyForAServerThatCountsCodePoints) {
  covers("LANGUAGE-21", "LANGUAGE-25");
  // Each case replaces the texts, so the servers can outlive it.
  Server silent("pylsp", "");
  Server announcing("pylsp", R"("positionEncoding":"utf-16",)");
  Server another("another", "");
  support::for_all({"language", conversation_classes, support::by_profile(150, 500, 4'000)},
                   [&](Choices& choices, Notes& notes) {
                     return choices.pick(std::array{&silent, &silent, &announcing, &another})
                         ->converse(choices, notes);
                   });
}

}  // namespace
}  // namespace plumbline::language
