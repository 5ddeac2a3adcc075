#include "checkpoint/oracle.h"
#include "durable/oracle.h"
#include "flow/oracle.h"
#include "language/oracle.h"
#include "lesson/oracle.h"
#include "playground/oracle.h"
#include "support/test.h"
#include "wire/case_file.h"

namespace plumbline {
namespace {

TEST(Json, NestingIsLimitedBeforeAnythingIsBuilt) {
  covers("PROTOCOL-3");
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  EXPECT_TRUE(parse_json(nested(64)));
  EXPECT_THAT(parse_json(nested(65)), IsRefused(Code::Limit));
  EXPECT_THAT(parse_json(nested(1'000'000)), IsRefused(Code::Limit));
}

TEST(Json, MalformedOrAmbiguousTextIsRefused) {
  covers("PROTOCOL-3");
  for (const char* bad : {"", "{", "{} x", R"({"a":1,"a":2})", "\"\xFF\"", "1e999"}) {
    EXPECT_THAT(parse_json(bad), IsRefused(Code::Syntax)) << bad;
  }
}

TEST(Json, WrongFieldIsRefusedWithItsPath) {
  covers("PROTOCOL-3");
  for (const auto& [text, path] :
       {std::pair(R"({"op":"run"})", "bodies"),
        {R"({"op":"run","bodies":[],"limit":{}})", "limit"},
        {R"({"op":"run","bodies":[[["number",256]]]})", "bodies[0][0][1]"},
        {R"({"op":"run","bodies":[[["peel"]]]})", "bodies[0][0]: unknown opcode"},
        {R"({"op":"run","bodies":[],"constants":[1]})", "constants[0]"},
        {R"({"op":"run","bodies":[],"limits":{"max_depth":"-1"}})", "max_depth"}}) {
    const auto read = read_json_text(text, cases::Flow::read_operation);
    ASSERT_THAT(read, IsRefused(Code::Syntax)) << text;
    EXPECT_THAT(read.error().message, HasSubstr(path));
  }
}

TEST(Json, AnswerMayHaveAnyCodeAndFieldsThatMeanNothing) {
  covers("PROTOCOL-3");
  const auto canonical = []<class Component>(Component, const char* operation, const char* answer) {
    const auto asked = must(read_json_text(operation, Component::read_operation));
    return to_text(Component::write(must(read_json_text(
        answer, [&](const Field& field) { return Component::read_answer(field, asked); }))));
  };
  EXPECT_EQ(canonical(cases::Flow(), R"({"op":"run","bodies":[]})",
                      R"({"steps":"1","error":{"code":"New","body":0,"call":0,"message":7},
                          "events":[{"event":"call","body":0,"call":0,"passes":"0"}]})"),
            R"({"steps":"1","error":{"code":"New","body":0,"call":0},)"
            R"("events":[{"event":"call","body":0,"call":0}]})");
  EXPECT_EQ(canonical(cases::Checkpoint(), R"({"op":"show"})", R"({"error":{"code":"Io","at":1}})"),
            R"({"error":{"code":"Io"}})");
}

TEST(Json, CaseFileOfALaterVersionOrWithAMisspeltKeyIsRefused) {
  covers("PROTOCOL-3");
  const Json operation = {{"op", "run"}};
  const Json good =
      must(parse_json(cases::format_case_file({"flow", {{"id", "title", {}, {operation}, {}}}})));
  ASSERT_TRUE(cases::parse_case_file(to_text(good)));
  Json later = good;
  later["version"] = 2;
  EXPECT_THAT(cases::parse_case_file(to_text(later)), IsRefused(Code::NewerVersion));
  Json misspelt = good;
  misspelt["cases"][0]["expect"] = Json::array({Json::object()});
  EXPECT_THAT(cases::parse_case_file(to_text(misspelt)), IsRefused(Code::Syntax));
}

template <class Oracle>
void expect_round_trips(std::size_t cases) {
  using Component = typename Oracle::Component;
  support::for_all({Component::name, {}, cases},
                   [](oracles::Choices& choices, oracles::Notes&) -> std::string {
                     typename Oracle::Model model;
                     for (const auto& operation : Oracle::generate(choices)) {
                       oracles::Notes ignored;
                       const auto answer = model.apply(operation, ignored);
                       const Json asked = Component::write(operation);
                       const Json answered = Component::write(answer);
                       if (Component::read_operation(Field(asked)) != operation) {
                         return to_text(asked);
                       }
                       if (Component::read_answer(Field(answered), operation) != answer) {
                         return to_text(answered);
                       }
                     }
                     return {};
                   });
}

TEST(Json, CheckpointCasesReadBack) {
  covers("PROTOCOL-3");
  expect_round_trips<oracles::Checkpoint>(support::by_profile(30, 50, 500));
}

TEST(Json, DurableCasesReadBack) {
  covers("PROTOCOL-3");
  expect_round_trips<oracles::Durable>(support::by_profile(50, 100, 500));
}

TEST(Json, LessonCasesReadBack) {
  covers("PROTOCOL-3");
  expect_round_trips<oracles::Lesson>(support::by_profile(200, 500, 5'000));
}

TEST(Json, LanguageCasesReadBack) {
  covers("PROTOCOL-3");
  expect_round_trips<oracles::Language>(support::by_profile(50, 100, 500));
}

TEST(Json, PlaygroundCasesReadBack) {
  covers("PROTOCOL-3");
  expect_round_trips<oracles::Playground>(support::by_profile(50, 100, 500));
}

TEST(Json, FlowCasesReadBack) {
  covers("PROTOCOL-3");
  expect_round_trips<oracles::Flow>(support::by_profile(200, 500, 5'000));
}

}  // namespace
}  // namespace plumbline
