#include "support/test.h"

namespace plumbline {
namespace {

constexpr std::string_view greeting =
    R"({"protocol":"plumbline","version":1,"component":"flow","new":1})";

std::vector<Json> replies_to(const std::string& lines) {
  const auto ran =
      support::run_plumbline({"adapter", "flow"}, std::string(greeting) + "\n" + lines);
  EXPECT_THAT(ran, Succeeds());
  std::vector<Json> replies;
  std::istringstream output(ran.output);
  for (std::string line; std::getline(output, line);) replies.push_back(must(parse_json(line)));
  return replies;
}

TEST(Adapter, SpeaksAsTheManualShows) {
  covers("PROTOCOL-1", "PROTOCOL-2");
  const auto replies = replies_to(
      "{\"id\":1,\"op\":\"reset\"}\r\n\n"
      R"({"id":2,"op":"run","bodies":[[["number",7],["print"]]]})");
  ASSERT_EQ(replies.size(), 3U);
  EXPECT_EQ(replies[0]["name"], "plumbline");
  EXPECT_EQ(to_text(replies[1]), R"({"id":1,"answer":{}})");
  EXPECT_EQ(to_text(replies[2]), R"({"id":2,"answer":{"output":["7"],"steps":"3"}})");
}

TEST(Adapter, TakesAnEngineOnlyForAComponentThatHasSeveral) {
  covers("PROTOCOL-1", "FLOW-29");
  const std::string lines = std::string(greeting) + "\n" + R"({"id":1,"op":"run","bodies":[[]]})";
  for (const char* engine : {"plain", "fast"}) {
    EXPECT_THAT(support::run_plumbline({"adapter", "flow", "--engine", engine}, lines).output,
                HasSubstr(R"({"id":1,"answer":{"steps":"1"}})"));
  }
  EXPECT_THAT(support::run_plumbline({"adapter", "flow", "--engine", "other"}),
              ExitsWith(Code::Usage));
  EXPECT_THAT(support::run_plumbline({"adapter", "lesson", "--engine", "plain"}),
              ExitsWith(Code::Usage));
}

TEST(Adapter, RefusesAnyOtherGreeting) {
  covers("PROTOCOL-1");
  for (const char* first :
       {R"({"protocol":"plumbline","version":2,"component":"flow"})",
        R"({"protocol":"plumbline","version":1,"component":"other"})", "hello", "[]"}) {
    const auto ran = support::run_plumbline({"adapter", "flow"}, first);
    EXPECT_THAT(ran, ExitsWith(Code::Protocol));
    EXPECT_EQ(ran.json()["error"]["code"], "Protocol");
  }
}

TEST(Adapter, CarriesOnAfterARequestThatItCannotRead) {
  covers("PROTOCOL-2");
  const auto replies = replies_to(
      "{oops\n"
      R"({"id":5,"op":"fly"})"
      "\n"
      R"({"id":6,"op":"run","bodies":[]})");
  ASSERT_EQ(replies.size(), 4U);
  EXPECT_TRUE(replies[1]["id"].is_null());
  EXPECT_EQ(replies[1]["error"]["code"], "Protocol");
  EXPECT_EQ(replies[2]["id"], 5);
  EXPECT_EQ(replies[2]["error"]["code"], "Protocol");
  EXPECT_EQ(replies[3]["answer"]["error"]["code"], "MissingEntryBody");
}

}  // namespace
}  // namespace plumbline
