// Any bytes as a server's message, read as each kind of response. Whatever the session then accepts
// is held to the model's idea of a valid position.
#include "json/json.h"
#include "language/host/readiness.h"
#include "language/host/responses.h"
#include "language/host/setup.h"
#include "language/positions.h"
#include "support/fuzz.h"

using namespace plumbline;
using namespace language;
using support::Campaign;

namespace {

const std::string text = "aa 😀b\r\n\nccé\r";

void require_valid(Range range) {
  Campaign::require(oracles::language::is_valid_in(text, {{range.start.line, range.start.column},
                                                          {range.end.line, range.end.column}}),
                    "a range outside the text was accepted");
}

void check_accepted(const Answer& answer) {
  if (const auto* tokens = std::get_if<0>(&*answer.items)) {
    const auto asked = std::get<AskTokens>(answer.request.question).range;
    for (const Token& token : *tokens) {
      require_valid(token.range);
      Campaign::require(
          !asked || (asked->start <= token.range.start && token.range.end <= asked->end),
          "a token was not clipped");
    }
  } else if (const auto* locations = std::get_if<2>(&*answer.items)) {
    for (const Location& location : *locations) {
      if (location.uri == answer.request.key.document.uri()) require_valid(location.range);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Campaign campaign(
      "language", {"LANGUAGE-10", "LANGUAGE-16", "LANGUAGE-19", "LANGUAGE-20", "LANGUAGE-21"});
  const auto message = lsp::parse_message(support::as_text(data, size));
  if (!message) return 0;
  campaign.bear_on(16);
  if (message->contains("method")) {
    lsp::Readiness readiness;
    readiness.hear(*message, {});
    Campaign::require(readiness.is_busy() == (readiness.begun() == 1), "work was miscounted");
    lsp::Offers().hear(*message);
  }
  if (message->contains("method") && message->contains("id")) {
    static const auto setup = *lsp::Setup::of({.settings = R"({"a.b": 1})"});
    Campaign::require(setup.response_to(*message)["id"] == (*message)["id"], "an id was changed");
    campaign.reach("the server's own request");
  }
  if (const auto result = lsp::result_of(*message); result && lsp::read_capabilities(**result)) {
    campaign.reach("capabilities");
  }

  const Config config{.max_items = 8, .max_retained = 100};
  const lsp::Capabilities capabilities{.token_types = {"a", "b"}, .token_modifiers = {"m", "n"}};
  Session session = *Session::create(config);
  const DocumentKey key = session.open("file:///a", text)->key;
  for (const Question& question : std::initializer_list<Question>{
           AskTokens{}, AskTokens{Range{{0, 1}, {2, 1}}}, AskCompletion{}, AskDefinition{}}) {
    const Request request{session.request(key, Revision{1}, question)->key, question};
    const auto reply = lsp::read_reply(*message, request, {session, config, capabilities});
    const auto verdict =
        reply ? session.reply(request.key, reply->items) : std::unexpected(reply.error());
    campaign.reach(verdict ? "accepted" : name(verdict.error().code));
    if (verdict) check_accepted(*session.view(key)->answer(request.key.lane));
  }
  return 0;
}
