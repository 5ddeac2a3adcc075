// Vectors and real traffic against spec/schemas, with Debian's validator.
#include "runner.h"

namespace plumbline {
namespace {

/// Gathers instances by the definition that each must meet, to validate them in one go.
class Batch {
 public:
  explicit Batch(const std::string& file)
      : schema_(must(parse_json(support::contents(support::spec_path("schemas") / file)))) {}

  void add(const std::string& definition, const Json& instance) {
    schema_["properties"][definition] = {{"items", {{"$ref", "#/$defs/" + definition}}}};
    instances_[definition].push_back(instance);
    support::count_cases(1);
  }

  support::Ran validate() {
    support::Folder folder;
    return support::run({{"/usr/bin/python3", "-m", "jsonschema", "-i",
                          folder.write("instances", to_text(instances_)),
                          folder.write("schema", to_text(schema_))}});
  }

 private:
  Json schema_;
  Json instances_;
};

std::vector<Json> lines_of(const os::Path& path) {
  std::vector<Json> messages;
  std::istringstream lines(support::contents(path));
  for (std::string line; std::getline(lines, line);) {
    // A kill may cut a line short.
    if (auto message = parse_json(line)) messages.push_back(std::move(*message));
  }
  return messages;
}

void expect_valid(const std::string& component) {
  covers("PROTOCOL-4");
  support::use_peer("python3-jsonschema " +
                    support::run({{"/usr/bin/python3", "-m", "jsonschema", "--version"}}).output);
  Batch envelopes("protocol.json");
  Batch contents(component + ".json");
  for (const auto& entry :
       std::filesystem::directory_iterator(support::spec_path("vectors") / component)) {
    const Json file = must(parse_json(support::contents(entry)));
    envelopes.add("case_file", file);
    for (const Json& vector : file["cases"]) {
      for (const Json& operation : vector["operations"]) contents.add("operation", operation);
      for (const Json& answer : vector["expected"]) contents.add("answer", answer);
    }
  }

  const Runner runner;
  ASSERT_THAT(runner.conform(component, "tee -a sent | $ours | tee -a received", {"--cases", "10"}),
              Succeeds());
  std::set<std::uint64_t> resets;
  for (Json request : lines_of(runner / "sent")) {
    envelopes.add(request.contains("id") ? "request" : "greeting", request);
    if (request["op"] == "reset") resets.insert(request["id"].get<std::uint64_t>());
    if (request.erase("id") == 1 && request["op"] != "reset") contents.add("operation", request);
  }
  for (const Json& reply : lines_of(runner / "received")) {
    envelopes.add(reply.contains("id") ? "reply" : "greeting_reply", reply);
    if (reply.contains("id") && !resets.contains(reply["id"])) {
      contents.add("answer", reply["answer"]);
    }
  }
  EXPECT_GT(resets.size(), 50U);
  EXPECT_THAT(envelopes.validate(), Succeeds());
  EXPECT_THAT(contents.validate(), Succeeds());

  Batch wrong(component + ".json");
  wrong.add("answer", {{"misspelt", 1}});
  EXPECT_THAT(wrong.validate().errors, HasSubstr("misspelt"));
}

TEST(Schemas, FitFlow) { expect_valid("flow"); }
TEST(Schemas, FitCheckpoint) { expect_valid("checkpoint"); }
TEST(Schemas, FitDurable) { expect_valid("durable"); }
TEST(Schemas, FitLesson) { expect_valid("lesson"); }
TEST(Schemas, FitLanguage) { expect_valid("language"); }
TEST(Schemas, FitPlayground) { expect_valid("playground"); }

TEST(Schemas, AreThoseThatTheWireTypesGive) {
  covers("PROTOCOL-4");
  const Runner runner;
  for (const os::Path& folder :
       std::filesystem::directory_iterator(support::spec_path("vectors"))) {
    const std::string component = folder.filename();
    EXPECT_TRUE(runner.plumbcheck({"schema", component}).output ==
                support::contents(support::spec_path("schemas") / (component + ".json")))
        << "run: plumbcheck schema " << component << " >spec/schemas/" << component << ".json";
    support::count_cases(1);
  }
  EXPECT_THAT(runner.plumbcheck({"schema", "other"}), ExitsWith(Code::Usage));
}

TEST(Vectors, AreAtLeast500AndEachHasItsOwnId) {
  covers("PROTOCOL-4");
  std::set<std::string> ids;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(support::spec_path("vectors"))) {
    if (entry.is_directory()) continue;
    const Json file = must(parse_json(support::contents(entry)));
    for (const Json& vector : file["cases"]) {
      EXPECT_TRUE(ids.insert(vector["id"]).second) << vector["id"];
    }
  }
  EXPECT_GE(ids.size(), 500U);
}

}  // namespace
}  // namespace plumbline
