// A checkpoint's four operations that append, for lists of any size and any factor.
//
// The operations are the real ones. The libraries under them are not: a list is reduced to its
// size, a string to the view that it was made from, and searching gives any answer. A vector's own
// bytes hold anything, so any other use of one is either an error of the prover's or a change that
// is seen.
#include <cstring>

#include "checkpoint/core/checkpoint.cpp"
#include "checkpoint/core/rules.cpp"
#include "prover/harness.h"
#include "support/base/text.cpp"

namespace {

using namespace plumbline::checkpoint;
using namespace plumbline::proof;
using plumbline::Code;
using plumbline::Result;

const void* the_list;
std::size_t size;
std::size_t pushed;
bool is_there;
Effect* found;
std::string_view text;
std::size_t valid_bytes;
std::uint8_t kind;

/// A string's first bytes hold its view.
constexpr std::size_t view_size = sizeof(std::string_view);

void make_string(void* string, const std::string_view& held, void* /*allocator*/) {
  std::memcpy(string, &held, view_size);
}

bool is_the_text(std::string_view held) {
  return held.data() == text.data() && held.size() == text.size();
}

bool holds_the_text(const std::string& entry) {
  std::string_view held;
  if (is_native()) return entry == text;
  std::memcpy(&held, static_cast<const void*>(&entry), view_size);
  return is_the_text(held);
}

bool holds_the_text(const Correction& entry) {
  return holds_the_text(entry.text) && std::to_underlying(entry.kind) == kind;
}

bool holds_the_text(const Effect& entry) {
  return holds_the_text(entry.reference) && std::to_underlying(entry.kind) == kind;
}

std::size_t size_of(const void* list) {
  check(list == the_list, "an operation reads the size of its own list");
  return size + pushed;
}

template <class Entry>
void push_back(void* list, const Entry& entry) {
  check(list == the_list && holds_the_text(entry), "an operation appends its text to its own list");
  ++pushed;
}

bool contains(std::span<const std::string> /*texts*/, std::string_view sought) {
  check(is_the_text(sought), "an operation searches for its own text");
  return is_there;
}

std::vector<Effect>::iterator find(void* /*self*/, std::vector<Effect>& effects,
                                   const std::string_view& sought, std::string Effect::* /*key*/) {
  check(is_the_text(sought), "an operation searches for its own text");
  const std::vector<Effect>::iterator entry(found);
  assume(entry != effects.end(), "a list's entry is not its end");
  return is_there ? entry : effects.end();
}

std::size_t valid_length(std::string_view /*text*/) { return valid_bytes; }

void skip_strings() {
  const char* assumption = "making a string or a message succeeds, and changes nothing else";
  skip("std::__cxx11::basic_string<char, *", assumption);
  skip("std::__cxx11::to_string", assumption);
  skip("std::operator+<char, *", assumption);
}

void stand_in_for_lists() {
  const char* lists = "a vector is its size, and push_back succeeds and adds 1 to that";
  replace("std::vector<*>::size", size_of, lists);
  const char* strings = "a string holds the text that it is made or moved from";
  replace("std::__cxx11::basic_string<char, *>::basic_string<std::basic_string_view<*", make_string,
          strings);
  const char* searches = "a search says whether the text is there, and changes nothing";
  replace("plumbline::checkpoint::*::contains", contains, searches);
  replace("std::ranges::__find_fn::operator()<std::vector<*::Effect, *", find, searches);
  replace("plumbline::text::valid_length", valid_length,
          "checking for UTF-8 gives any answer, and changes nothing");
}

std::string plain(std::string_view held) { return std::string(held); }
Correction correction(std::string_view held) { return {.text = std::string(held)}; }
Effect effect(std::string_view held) { return {.reference = std::string(held)}; }

struct Operation {
  std::size_t default_ceiling;
  std::size_t most_bytes;
  Result<> (*run)(Checkpoint&);
  bool keeps_repeats = false;
};

void choose_text() {
  const std::size_t length = any<std::uint32_t>("the text's bytes");
  valid_bytes = any<std::uint32_t>("those that are UTF-8");
  char* bytes = any_array<char>(length + 1);
  if (is_native() && valid_bytes < length) bytes[valid_bytes] = '\xFF';
  text = {bytes, length};
}

void judge(const Operation& operation, unsigned factor, const Result<>& result,
           std::size_t size_after) {
  if (text.empty() || text.size() > operation.most_bytes || valid_bytes < text.size()) {
    check(!result, "a bad text is refused");
  } else if (is_there && !operation.keeps_repeats) {
    check(result && size_after == size, "a repeat is accepted at any size, and adds no entry");
  } else if (size < operation.default_ceiling * factor) {
    check(result && size_after == size + 1, "with room, an append adds one entry");
  } else {
    check(!result && result.error().code == Code::Limit, "with no room, an append is Limit");
  }
}

template <class Entry>
void try_operation(std::vector<Entry> Checkpoint::* member, Entry (*holding)(std::string_view),
                   const Operation& operation) {
  Checkpoint& checkpoint = *any_array<Checkpoint>(1);
  const auto factor = checkpoint.factor_ = any<std::uint8_t>("factor");
  assume(factor >= 1 && factor <= 16, "the factor is from 1 to 16");
  size = any<std::size_t>("size");
  is_there = any<bool>("the text is in the list");
  choose_text();
  found = any_array<Effect>(1);
  std::vector<Entry>& list = checkpoint.*member;
  the_list = &list;
  pushed = 0;
  kind = any<std::uint8_t>("kind");
  replace("std::vector<*>::push_back", push_back<Entry>,
          "a vector is its size, and push_back succeeds and adds 1 to that");
  if (is_native()) {
    list.assign(size, holding("another"));
    if (is_there && size > 0) list.back() = holding(text);
  }

  using Bytes = std::array<std::uint64_t, sizeof(Checkpoint) / 8>;
  const auto bytes_now = [&] {
    Bytes bytes;
    std::memcpy(&bytes, static_cast<const void*>(&checkpoint), sizeof bytes);
    return bytes;
  };
  const Bytes before = bytes_now();
  const Effect::Kind kind_before = found->kind;
  const Result<> result = operation.run(checkpoint);
  if (!result) {
    bool is_unchanged = list.size() == size && found->kind == kind_before;
    const Bytes after = bytes_now();
    for (std::size_t i = 0; i < before.size(); ++i) {
      is_unchanged = is_unchanged && before[i] == after[i];
    }
    check(is_unchanged, "a refusal changes nothing");
  }
  if (is_native() && list.size() > size && !holds_the_text(list.back())) std::abort();
  judge(operation, factor, result, list.size());
  check(checkpoint.ceiling_factor() == factor, "the factor does not change");
}

Result<> complete(Checkpoint& checkpoint) { return checkpoint.complete(text); }
Result<> correct(Checkpoint& checkpoint) {
  return checkpoint.correct(Correction::Kind{kind}, text);
}
Result<> observe(Checkpoint& checkpoint) {
  return checkpoint.observe_effect(text, Effect::Kind{kind});
}
Result<> record(Checkpoint& checkpoint) { return checkpoint.record_evidence(text); }

}  // namespace

extern "C" void ceilings() {
  stand_in_for_lists();
  skip_strings();
  if (in_case("complete")) {
    try_operation(&Checkpoint::steps_, plain, {256, 4'096, complete});
  } else if (in_case("correct")) {
    try_operation(&Checkpoint::corrections_, correction, {64, 65'536, correct, true});
  } else if (in_case("observe_effect")) {
    try_operation(&Checkpoint::effects_, effect, {64, 4'096, observe});
  } else if (in_case("record_evidence")) {
    try_operation(&Checkpoint::evidence_, plain, {64, 4'096, record});
  }
}

extern "C" void ceiling_factor() {
  skip_strings();
  const auto factor = any<unsigned>("factor");
  const auto made = Checkpoint::with_ceiling_factor(factor);
  if (factor >= 1 && factor <= 16) {
    check(made && made->ceiling_factor() == factor, "a factor from 1 to 16 is kept");
  } else {
    check(!made && made.error().code == Code::Limit, "any other factor is Limit");
  }
  check(Checkpoint().ceiling_factor() == 1, "the default factor is 1");
}
