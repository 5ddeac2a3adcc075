// A host that brings its own dialect, in which values are strings.
#include <iostream>
#include <string>

#include "plumbline/flow/engine.h"
#include "plumbline/flow/listing.h"

namespace flow = plumbline::flow;

struct Strings {
  using Value = std::string;
  using Error = std::string;

  static constexpr flow::Opcode text{0x90};
  static constexpr flow::Vocabulary vocabulary =
      flow::Vocabulary().with({{text, "text", 0, true, 0, flow::Immediate::Text}}).value();

  static bool truth(const Value& value) { return !value.empty(); }
  static std::expected<std::uint64_t, Error> count(const Value& value) { return value.size(); }

  template <flow::Opcode Op>
  std::expected<Value, Error> call(flow::Call call, std::span<const Value> in) {
    if (Op == text) return texts.at(call.index());
    if (Op == flow::Opcode::Add) return in[0] + in[1];
    if (Op != flow::Opcode::Print) return std::unexpected("strings cannot do that");
    printed += in[0];
    return {};
  }

  static std::expected<void, Error> call_uncovered(flow::Call, std::vector<Value>&) {
    return std::unexpected("no such verb");
  }

  std::vector<std::string> texts;
  std::string printed{};
};

int main() {
  const std::string many(100'000, '.');
  const auto listing = flow::parse_listing("main: text \"" + many + R"("; repeat cheer)" + "\n" +
                                               R"(cheer: text "h"; text "o"; add; print)",
                                           Strings::vocabulary);
  if (!listing) {
    std::cerr << listing.error().message << '\n';
    return 1;
  }
  Strings dialect{listing->texts};
  const auto outcome = flow::run(listing->program, dialect);
  std::cout << dialect.printed.substr(0, 6) << " in " << outcome.steps << " steps\n";
  const bool right = dialect.printed.starts_with("hohoho") && dialect.printed.size() == 200'000;
  return right && !outcome.fault && outcome.steps == 500'003 ? 0 : 1;
}
