// Holds the prover to the compiler. Random C++ functions run natively on random inputs. With those
// inputs given, the prover must prove the same result, or refute the function if a sanitizer
// stopped it. Each also runs natively after other calls, deeper in the stack. If that changes its
// result, the prover must not prove it.
#include <random>

#include <fmt/format.h>

#include "support/proof/proof.h"

namespace plumbline {
namespace {

class Writer {
 public:
  explicit Writer(std::uint32_t seed) : random_(seed) {}

  std::uint64_t input() {
    const std::uint64_t power = std::uint64_t{1} << one_of({7U, 8U, 15U, 16U, 31U, 32U, 63U, 63U});
    return one_of<std::uint64_t>({power, power - 1, -power, below(70), -below(3), random_()});
  }

  /// Only its last statement can be undefined, or depend on more than its inputs, so that the rest
  /// show in many results. It depends on more in every fourth function.
  std::string function(std::size_t number) {
    std::string text = fmt::format("U f{}(U a, U b, U c) {{\n  U hash = 0;\n", number);
    for (int i = 0; i < variables; ++i) {
      const char* kind = type();
      text += fmt::format("  {0} v{1} = ({0}){2};\n", kind, i, "abc"[i % 3]);
    }
    text += fmt::format("  {} cells[4] = {{}}, *pointer = cells;\n", type());
    text += "  total = a;\n  char bytes[16] = {1, 2, 3, 4, 5, 6, 7, 8};\n";
    for (int i = 0; i < 8; ++i) text += "  " + statement() + "\n";
    return text + fmt::format("  {}\n  return hash;\n}}\n", number % 4 == 0 ? leak() : risk());
  }

 private:
  static constexpr int variables = 6;

  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  template <class T>
  T one_of(std::initializer_list<T> all) {
    return all.begin()[below(all.size())];
  }

  const char* type() {
    return one_of({"int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t",
                   "uint64_t", "int64_t", "__int128_t"});
  }
  std::string variable() { return fmt::format("v{}", below(variables)); }

  /// Defined for all values.
  std::string expression(int depth) {
    if (depth == 0) return variable();
    const std::string x = expression(depth - 1);
    const std::string y = expression(depth - 1);
    switch (below(8)) {
      case 0:
        return fmt::format("((U){} {} (U){})", x, one_of({"+", "-", "*"}), y);
      case 1:
        return fmt::format("({} {} {})", x, one_of({"&", "|", "^", "&&", "||"}), y);
      case 2:
      case 3:
        return fmt::format("({} {} {})", x, one_of({"<", "<=", ">", ">=", "==", "!="}), y);
      case 4:
        return fmt::format("({} {} ({} & 31))", x, one_of({"<<", ">>"}), y);
      case 5:
        return fmt::format("({} {} (int8_t)(({} & ~1) | 2))", x, one_of({"/", "%"}), y);
      case 6:
        return fmt::format("({} & 1 ? ({})~{} : {})", variable(), type(), x, y);
      default:
        return fmt::format("({} & 1 ? __builtin_clzl({} | 1) : __builtin_popcountl({}))", x,
                           variable(), y);
    }
  }

  std::string statement() {
    const std::string target = variable();
    const std::string x = expression(2);
    const std::string y = expression(1);
    switch (below(10)) {
      case 0:
        return fmt::format("cells[{} & 3] = {}; mix(hash, pointer[{} & 3]);", y, x, target);
      case 1:
        return fmt::format("for (int i = 0; i < ({} & 3); ++i) mix(hash, {});", y, x);
      case 2:
        return fmt::format("switch ({} & 3) {{ case 0: mix(hash, {}); case 2: {} = 7; }}", y, x,
                           target);
      case 3:
        return fmt::format(
            "{{ using R = {}; R r; mix(hash, __builtin_{}_overflow((R){}, (R){}, &r)); mix(hash, "
            "r); }}",
            one_of({"int8_t", "uint16_t", "int32_t", "int64_t", "U"}),
            one_of({"add", "sub", "mul"}), target, y);
      case 4:
        return fmt::format("mix(hash, sum(Large{{swap({{(U){}, (int16_t){}}}), {{(int){}}}}}));", x,
                           y, target);
      case 5:
        return fmt::format("mix(hash, ((uint8_t*)cells)[{} & 3]); ((uint8_t*)&{})[0] = {};", y,
                           target, x);
      case 6:
        return fmt::format("mix(hash, add({})); mix(hash, add({}));", x, y);
      case 7:
        return fmt::format(
            "{{ auto *p = cells + ({} & 3), *q = {} & 1 ? pointer : cells + 4; mix(hash, q - p); "
            "mix(hash, p {} q); mix(hash, (void*)p == &{}); mix(hash, (U)q - (U)p); }}",
            x, y, one_of({"<", "<=", "==", "!="}), target);
      case 8:
        return fmt::format(
            "{{ Link link = follow({{bytes + ({} & 3), {}}}); __builtin_memmove(bytes + 2, "
            "link.to, 4); "
            "mix(hash, link.to[link.step & 3]); }}",
            y, "(int)" + x);
      default:
        return fmt::format("mix(hash, {} = {});", target, x);
    }
  }

  std::string leak() {
    return fmt::format(
        fmt::runtime(one_of({"mix(hash, ++calls);",
                             "static U memo; if (!memo) memo = a | 1; mix(hash, memo);",
                             "mix(hash, (U)&{});", "mix(hash, __builtin_bit_cast(U, pointer));"})),
        variable());
  }

  std::string risk() {
    const std::string x = variable();
    const std::string y = variable();
    if (below(6) == 0) return fmt::format("__builtin_memcpy(bytes + ({} & 7), bytes + 2, 3);", x);
    if (below(5) == 0) {
      return fmt::format("mix(hash, {}[(uint8_t){} % 6]);", one_of({"cells", "pointer"}), x);
    }
    const char* kind = one_of({"int32_t", "int64_t"});
    return fmt::format("mix(hash, ({0}){1} {2} ({0}){3});", kind, x,
                       one_of({"+", "-", "*", "/", "%", "<<", ">>"}), y);
  }

  std::mt19937_64 random_;
};

constexpr std::string_view preamble = R"(#include <stdint.h>
#include "prover/harness.h"
using namespace plumbline::proof;
using U = uint64_t;
struct Small { U wide; int16_t narrow; };
struct Large { Small small; int more[3]; };
struct Link { char* to; int step; };
U total, calls;
U add(U more) { return total += more; }
Link follow(Link link) { return {link.to + 1, link.step}; }
const int8_t table[] = {-3, 5, 7, -11};
Small swap(Small s) { return {(U)s.narrow, (int16_t)s.wide}; }
U sum(Large l) { return l.small.wide + l.small.narrow + l.more[0] + l.more[2] + table[l.more[0] & 3]; }
void mix(U& hash, __int128_t value) { hash = (hash << 7 | hash >> 57) ^ (U)value ^ (U)(value >> 64) << 1; }
)";

std::string write_program(Writer& writer, std::size_t functions) {
  std::string text(preamble);
  std::string names;
  for (std::size_t i = 0; i < functions; ++i) {
    text += writer.function(i);
    names += fmt::format("  if (number == {0}) result = f{0}(a, b, c);\n", i);
  }
  return text + "U call(U number, U a, U b, U c) {\n  U result = 0;\n" + names + R"(  return result;
}
U call_later(U number, U a, U b, U c) {
  call(number, a ^ 2, b, c);
  return call(number, a, b, c);
}
extern "C" void generated() {
  const U number = any<U>("number"), a = any<U>("a"), b = any<U>("b"), c = any<U>("c");
  const U result = (is_native() && any<bool>("later") ? call_later : call)(number, a, b, c);
  show("result", result);
  if (!is_native()) check(result == any<U>("natively"), "the results agree");
}
)";
}

TEST(Prover, AgreesWithNativeRunsOfRandomFunctions) {
  covers("EVIDENCE-21");
  support::use_method("property");
  constexpr std::size_t functions = 20;
  Writer writer(support::seed());
  std::map<std::string, double> met;
  for (std::size_t round = support::by_profile(1, 1, 20); round > 0; --round) {
    support::Folder folder;
    const std::string program = write_program(writer, functions);
    support::Harness harness(folder.write("generated.cpp", program));
    for (std::size_t i = 0; i < 3 * functions; ++i) {
      prover::Options options{.given = {{"number", i % functions},
                                        {"a", writer.input()},
                                        {"b", writer.input()},
                                        {"c", writer.input()}}};
      std::vector<prover::Input> inputs;
      inputs.reserve(options.given.size());
      for (const auto& [name, value] : options.given) {
        inputs.push_back({name, std::to_string(value)});
      }
      const support::Ran ran = harness.run("generated", inputs);
      const bool is_defined = ran.exit.succeeded();
      if (is_defined) {
        options.given["natively"] = std::stoull(ran.output.substr(ran.output.find('=') + 1));
      }
      const auto verdict = harness.prove("generated", options);
      if (i % functions % 4 == 0) {
        inputs.push_back({"later", "1"});
        if (harness.run("generated", inputs).output == ran.output) continue;
        ASSERT_NE(verdict.kind, prover::Verdict::Kind::Proved)
            << support::describe(inputs) << program;
        ++met["not decided by its inputs"];
        support::count_cases(1);
        continue;
      }
      const bool is_undefined = verdict.kind == prover::Verdict::Kind::Refuted &&
                                !verdict.reason.contains("the results agree");
      ASSERT_TRUE(is_defined ? verdict.kind == prover::Verdict::Kind::Proved : is_undefined)
          << support::describe(inputs) << "\nThe prover: " << verdict.reason << "\nNatively, "
          << ran << '\n'
          << program;
      ++met[is_defined ? "defined" : "undefined"];
      support::count_cases(1);
    }
  }
  support::measure("runs", met);
  if (met.size() < 3) support::checked_too_little("some kind of run never came");
}

}  // namespace
}  // namespace plumbline
