// What a server offers and how it is configured, with no process.
#include "language/host/messages.h"
#include "language/host/setup.h"
#include "support.h"

namespace plumbline::language {
namespace offers_and_setup {
namespace {

Json json(std::string_view text) { return must(parse_json(text)); }

void enrol(lsp::Offers& offers, const std::string& feature, const std::string& id,
           std::string_view options = "{}") {
  const Json one = {
      {"id", id}, {"method", "textDocument/" + feature}, {"registerOptions", json(options)}};
  offers.hear(
      lsp::notification("client/registerCapability", {{"registrations", Json::array({one})}}));
}

TEST(Offered, FeaturesAddUpAndOnlyTokensBringALegend) {
  covers("LANGUAGE-17", "LANGUAGE-19");
  lsp::Offers offers;
  offers.announce({.all_tokens = true, .token_types = {"old"}});
  enrol(offers, "hover", "1", R"({"full":true,"legend":{"tokenTypes":["hover"]}})");
  offers.hear(json(R"({"method":"client/registerCapability"})"));
  EXPECT_THAT(offers.now({}).check(AskCompletion{}), IsRefused(Code::Unsupported));
  enrol(offers, "completion", "2");
  EXPECT_TRUE(offers.now({}).check(AskCompletion{}));
  EXPECT_THAT(offers.now({}).check(AskDefinition{}), IsRefused(Code::Unsupported));
  enrol(offers, "definition", "3");
  EXPECT_TRUE(offers.now({}).check(AskCompletion{}));
  EXPECT_TRUE(offers.now({}).check(AskDefinition{}));
  EXPECT_THAT(offers.now({}).token_types, ElementsAre("old"));

  enrol(offers, "semanticTokens", "4",
        R"({"range":true,"legend":{"tokenTypes":["new"],"tokenModifiers":["m"]}})");
  EXPECT_TRUE(offers.now({}).all_tokens && offers.now({}).ranged_tokens);
  EXPECT_THAT(offers.now({}).token_types, ElementsAre("new"));
  EXPECT_THAT(offers.now({}).token_modifiers, ElementsAre("m"));
}

TEST(Offered, FeatureIsForTheDocumentsThatItsSelectorNames) {
  covers("LANGUAGE-17");
  for (const auto& [selector, is_offered] :
       {std::pair("null", true),
        {"[]", false},
        {R"(["c"])", true},
        {R"([{"language":"python"},{"language":"c","scheme":"file"}])", true},
        {R"([{"language":"python"}])", false},
        {R"([{"language":"c","scheme":"untitled"}])", false},
        {R"([{"language":"c","notebook":"*"}])", false},
        {R"([{"language":"c","pattern":"**/*.h"}])", false},
        {R"([{"pattern":"*.{h,{x,c}}"}])", true},
        {R"([{"pattern":"/top/**/src/**/a[0-9].?"}])", true},
        {R"([{"pattern":"/top/*.c"}])", false},
        {R"([{"pattern":"**/a[!0-9].c"}])", false},
        {R"([{"pattern":{"baseUri":"file:///top","pattern":"src/*"}}])", true},
        {R"([{"pattern":{"baseUri":{"uri":"file:///t*"},"pattern":"**"}}])", false}}) {
    lsp::Offers offers;
    enrol(offers, "definition", "1", std::string(R"({"documentSelector":)") + selector + "}");
    EXPECT_EQ(offers.now({"/top/src/a1.c", "c"}).definition, is_offered) << selector;
  }
}

TEST(Offered, EachLanguageHasItsOwnLegend) {
  covers("LANGUAGE-17", "LANGUAGE-19");
  const auto options = [](const std::string& id) {
    return R"({"full":true,"documentSelector":[")" + id + R"("],"legend":{"tokenTypes":[")" + id +
           "\"]}}";
  };
  lsp::Offers offers;
  offers.announce(must(lsp::read_capabilities(
      json(R"({"capabilities":{"semanticTokensProvider":)" + options("go") + "}}"))));
  for (const char* id : {"c", "python"}) enrol(offers, "semanticTokens", id, options(id));
  for (const char* id : {"c", "python", "go"}) {
    EXPECT_THAT(offers.now({"/a", id}).token_types, ElementsAre(id));
  }
  EXPECT_THAT(offers.now({"/a", "lua"}).check(AskTokens{}), IsRefused(Code::Unsupported));
}

TEST(Offered, TokensOfARangeAreNotTokensOfTheWholeText) {
  covers("LANGUAGE-17", "LANGUAGE-19");
  const lsp::Capabilities ranged{.ranged_tokens = true};
  EXPECT_TRUE(ranged.check(AskTokens{Range{}}));
  const Result<> whole = ranged.check(AskTokens{});
  ASSERT_THAT(whole, IsRefused(Code::Unsupported));
  EXPECT_THAT(whole.error().message, HasSubstr("without a range"));
  EXPECT_THAT(ranged.check(AskCompletion{}), IsRefused(Code::Unsupported));
  EXPECT_THAT(lsp::Capabilities{}.check(AskTokens{Range{}}), IsRefused(Code::Unsupported));
}

TEST(Offered, RegistrationsPastThe256thAreNotKept) {
  covers("LANGUAGE-17");
  lsp::Offers offers;
  for (int id = 1; id < 256; ++id) enrol(offers, "completion", std::to_string(id));
  enrol(offers, "definition", "256");
  enrol(offers, "semanticTokens", "257", R"({"full":true,"legend":{}})");
  EXPECT_TRUE(offers.now({}).check(AskDefinition{}));
  EXPECT_THAT(offers.now({}).check(AskTokens{}), IsRefused(Code::Unsupported));
}

TEST(Offered, ColumnsAreCodePointsOnlyForTheVeryNamePylsp) {
  covers("LANGUAGE-25");
  for (const std::string name : {"pylsp", "pylsp-fork"}) {
    const auto read = must(lsp::read_capabilities(
        json(R"({"capabilities":{},"serverInfo":{"version":"1.7","name":")" + name + "\"}}")));
    EXPECT_EQ(read.counts_code_points, name == "pylsp");
    EXPECT_EQ(read.server, name + " 1.7");
  }
}

Json sections(const lsp::Setup& setup, const Json& items) {
  return setup.response_to(
      {{"id", 1}, {"method", "workspace/configuration"}, {"params", {{"items", items}}}})["result"];
}

TEST(GivenOptions, ReplaceADefaultOfAnotherShapeAndAreRepeatedInTheSettings) {
  covers("LANGUAGE-27");
  const auto typescript = must(lsp::Setup::of(
      {.command = {"typescript-language-server"}, .init_options = R"({"tsserver":1})"}));
  EXPECT_EQ(typescript.initialize_request()["params"]["initializationOptions"]["tsserver"], 1);

  // The folder has another server's name.
  const std::string given = R"({"checkOnSave":{"a":1}})";
  const auto rust = must(lsp::Setup::of(
      {.command = {"/typescript-language-server/rust-analyzer"}, .init_options = given}));
  const Json params = rust.initialize_request()["params"];
  EXPECT_EQ(to_text(params["initializationOptions"]), given);
  EXPECT_EQ(to_text(params["capabilities"].at("experimental")),
            R"({"serverStatusNotification":true})");
  EXPECT_EQ(to_text(sections(rust, json(R"([{"section":"rust-analyzer"}])"))), "[" + given + "]");
  EXPECT_FALSE(rust.settings_notification().has_value());
}

TEST(GivenOptions, AreUsageIfTheSettingsAreMalformedOrANameNestsOver64Deep) {
  covers("LANGUAGE-27");
  const auto of_parts = [](std::size_t parts) {
    return lsp::Setup::of({.settings = "{\"" + std::string(parts - 1, '.') + "\":1}"});
  };
  EXPECT_TRUE(of_parts(64).has_value());
  for (const std::size_t parts : {65U, 257U}) EXPECT_THAT(of_parts(parts), IsRefused(Code::Usage));
  EXPECT_THAT(lsp::Setup::of({.settings = "{"}), IsRefused(Code::Usage));
}

TEST(OwnRequests, ForNoSectionGetAllTheSettingsAndForOver4096GetNone) {
  covers("LANGUAGE-16");
  const auto setup = must(lsp::Setup::of({.settings = R"({"a":1})"}));
  EXPECT_EQ(to_text(sections(setup, json(R"([{"section":null},{"section":""}])"))),
            R"([{"a":1},{"a":1}])");
  const auto unset = must(lsp::Setup::of({}));
  EXPECT_EQ(sections(unset, Json::array_t(4096)).size(), 4096U);
  EXPECT_EQ(sections(unset, Json::array_t(4097)).size(), 0U);
}

TEST(OwnRequests, ForTheFoldersGetTheRootAsGivenAndWithNoNameGetAnError) {
  covers("LANGUAGE-16", "LANGUAGE-17");
  const support::Folder folder;
  std::filesystem::create_directory(folder / "project");
  std::filesystem::create_directory_symlink("project", folder / "link");
  const auto setup = must(lsp::Setup::of({.root = folder / "link"}));
  Json folders = setup.response_to({{"id", 1}, {"method", "workspace/workspaceFolders"}})["result"];
  ASSERT_EQ(folders.size(), 1U);
  EXPECT_EQ(folders[0]["name"], "link");
  EXPECT_TRUE(folders[0]["uri"].get<std::string>().ends_with("/link"));
  EXPECT_EQ(setup.initialize_request()["params"]["rootUri"], folders[0]["uri"]);
  EXPECT_EQ(setup.response_to({{"id", 1}, {"method", 7}})["error"]["code"], -32601);
}

TEST(UnlistedExtension, IsTheLanguageIdUnlessItIsEmpty) {
  covers("LANGUAGE-22");
  EXPECT_EQ(host::language_id_of("a."), "plaintext");
  EXPECT_EQ(host::language_id_of("a." + std::string(255, 'x')), std::string(255, 'x'));
}

}  // namespace
}  // namespace offers_and_setup
}  // namespace plumbline::language
