// Judges by names and by wording whether a literal is used as a prompt (PLAYGROUND-24).
#include "playground/host/wording.h"

#include <algorithm>
#include <vector>

#include "plumbline/internal/text.h"
#include "plumbline/playground/match.h"

namespace plumbline::host {
namespace {

using Words = std::vector<std::string>;

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_wide(char c) { return static_cast<unsigned char>(c) >= 0x80; }

/// `list` has a space on each side of each word.
bool is_among(const std::string& word, std::string_view list) {
  return list.contains(" " + word + " ");
}

bool has_any(const Words& words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, list); });
}

/// "getLLMSystem_2" is get, llm and system.
Words words_of(std::string_view name) {
  name = name.substr(0, 256);
  Words words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_upper(name[i]) && !is_lower(name[i])) continue;
    const bool follows_upper = i > 0 && is_upper(name[i - 1]);
    const bool follows_lower = i > 0 && is_lower(name[i - 1]);
    const bool ends_capitals = follows_upper && i + 1 < name.size() && is_lower(name[i + 1]);
    const bool is_hump = is_upper(name[i]) && (follows_lower || ends_capitals);
    if (is_hump || (!follows_upper && !follows_lower)) words.emplace_back();
    words.back() += text::ascii_lower(name.substr(i, 1));
  }
  return words;
}

/// As "prompt_file" and "system_error" do.
bool names_something_else(const Words& words) {
  return is_among(
      words.back(),
      " banner class color desc description dir doc epilog error file fingerprint font help id "
      "key kind label licence license name notice path placeholder readme status style title "
      "type url usage version warning ");
}

/// Whether it is built on "instructions" or "system", as those who write for a model use them.
bool is_for_a_model(const Words& words) {
  return has_any(words, " instruction instructions system sys ") &&
         !has_any(words,
                  " build coordinate cooking delivery design file install installation "
                  "operating payment recipe setup shipping ");
}

bool is_a_phrase(const Prose& prose) {
  return prose.words >= 3 || (prose.words == 2 && prose.ends_a_sentence);
}
bool is_a_sentence(const Prose& prose) { return prose.starts_a_sentence && is_a_phrase(prose); }

std::size_t count_words(std::string_view text) {
  std::size_t halves = 0;
  bool has_letter = false;
  int braces = 0;
  for (; !text.empty(); text.remove_prefix(text::first_or_stray(text).bytes)) {
    const char32_t c = text::first_or_stray(text).code_point;
    braces = std::max(0, braces + (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0));
    if (c <= ' ' || text.starts_with("\\n")) {
      halves += std::exchange(has_letter, false) ? 2 : 0;
      if (c == '\\') text.remove_prefix(1);
    } else if (braces == 0 && c >= 0x3040 && c <= 0x9FFF) {
      ++halves;
    } else if (braces == 0) {
      has_letter |= is_upper(text[0]) || is_lower(text[0]) || (c >= 0xC0 && c < 0x2000) ||
                    (c >= 0xAC00 && c < 0xD7A4);
    }
  }
  return (halves / 2) + (has_letter ? 1 : 0);
}

}  // namespace

Prose::Prose(std::string_view text) : words(count_words(text.substr(0, 4096))) {
  text = text::trim(text, [](char32_t c) { return c <= ' ' || c == '\\'; });
  if (text.size() < 2) return;
  starts_a_sentence = is_wide(text[0]) || (is_upper(text[0]) && !is_upper(text[1]));
  ends_a_sentence = std::string_view(".?!:").contains(text.back()) || is_wide(text.back());
  has_a_stop = ends_a_sentence || text.contains(".\\n") || text.contains(".\n");
  for (const std::string_view opening :
       {"You are a ", "You are an ", "You're a ", "You're an ", "Act as a", "Your task is",
        "Your job is", "Your goal is", "You will be given"}) {
    addresses_a_model |= words >= 5 && text.substr(0, 300).contains(opening);
  }
  const std::string first =
      text::ascii_lower(text.substr(0, std::min<std::size_t>(text.find(' '), 16)));
  const bool gives_an_order =
      is_among(first,
               " analyse analyze answer classify describe explain extract generate reply "
               "research respond rewrite summarise summarize tell translate write ");
  const bool is_a_passage =
      words >= 30 && text.contains(". ") && !text.contains("</") && !text.contains(";\n");
  may_be_a_request = (gives_an_order && starts_a_sentence && words >= 5) || is_a_passage;
}

bool mentions(std::string_view name, std::span<const std::string> words) {
  if (words.empty()) return false;
  const std::string lower = text::ascii_lower(name);
  return std::ranges::any_of(words, [&](const std::string& word) { return lower.contains(word); });
}

Sign sign_of_name(std::string_view name, const Prose& prose) {
  const Words words = words_of(name);
  if (words.empty() || names_something_else(words)) return Sign::None;
  if (text::ascii_lower(name).contains("prompt")) {
    return prose.words >= (words.back() == "prompt" ? 1U : 2U) ? Sign::Firm : Sign::None;
  }
  if (is_for_a_model(words)) {
    // "Mac OS X" is a system too.
    const bool is_plain = has_any(words, " instruction instructions ") &&
                          prose.words >= (prose.ends_a_sentence ? 1U : 2U);
    return is_plain || prose.words >= 4 || (prose.has_a_stop && prose.words >= 2) ? Sign::Firm
                                                                                  : Sign::None;
  }
  const bool is_a_turn =
      has_any(words, " message messages msg ") && has_any(words, " user human assistant ");
  const bool is_a_request = has_any(words,
                                    " backstory goal input inputs persona preamble queries query "
                                    "question questions request task tasks template ");
  return (is_a_turn || is_a_request) && is_a_sentence(prose) ? Sign::Likely : Sign::None;
}

Sign sign_of_function(std::string_view name, const Prose& prose) {
  const Words words = words_of(name);
  const bool is_telling = text::ascii_lower(name).contains("prompt") || is_for_a_model(words);
  return is_telling ? sign_of_name(name, prose) : Sign::None;
}

Sign sign_of_text(std::string_view name, const Prose& prose) {
  const Words words = words_of(name);
  if (!words.empty() && names_something_else(words)) return Sign::None;
  if (prose.addresses_a_model) return Sign::Firm;
  return prose.may_be_a_request ? Sign::Likely : Sign::None;
}

Sign sign_of_table(std::string_view name, const Prose& prose) {
  const Words words = words_of(name);
  const bool is_plural = has_any(words, " prompts instructions ") ||
                         (has_any(words, " prompt ") && has_any(words, " map templates "));
  return is_plural && prose.words >= 4 ? Sign::Firm : Sign::None;
}

Sign sign_of_call(std::string_view function, std::string_view context, const Prose& prose) {
  std::string verb;
  for (const std::string& word : words_of(function)) verb += word;
  if (is_among(verb,
               " aimessage assistantmessage fromtemplate humanmessage prompttemplate systemmessage "
               "usermessage ")) {
    return prose.words >= 1 ? Sign::Firm : Sign::None;
  }
  if (!is_among(verb,
                " ainvoke arun ask astream chat complete execute generate generatecontent invoke "
                "predict run runstream runstreamed runsync sendmessage stream ")) {
    return Sign::None;
  }
  if (has_any(words_of(context), " agent assistant chain chat llm model runner ")) {
    return is_a_phrase(prose) || (prose.starts_a_sentence && prose.words >= 1) ? Sign::Firm
                                                                               : Sign::None;
  }
  return verb != "ask" && is_a_sentence(prose) && (prose.ends_a_sentence || prose.words >= 4)
             ? Sign::Likely
             : Sign::None;
}

Sign sign_among_prompts(std::string_view name, const Prose& prose) {
  const Words words = words_of(name);
  const bool reads_as_one =
      prose.words >= 8 ||
      (prose.words >= 3 && (prose.has_a_stop || (prose.starts_a_sentence && prose.words >= 5)));
  return reads_as_one && (words.empty() || !names_something_else(words)) ? Sign::Firm : Sign::None;
}

bool is_named_for_prompts(std::string_view name) {
  const Words words = words_of(name);
  // Not "PromptDialog" or "prompt_cache", nor their tests.
  if (words.empty() || has_any(words, " test tests spec ")) return false;
  return has_any(words, " prompts ") || words.back() == "prompt" ||
         (has_any(words, " prompt ") &&
          is_among(words.back(), " template templates texts library "));
}

bool may_be_a_helper(std::string_view function, const Prose& prose) {
  // These ask a person, or take a text that is not their result.
  return is_a_phrase(prose) &&
         !has_any(
             words_of(function),
             " alert ask compile confirm debug endswith error exception exec execute find getpass "
             "includes index info input log match open password print query question read "
             "regexp search select split startswith test warn warning ") &&
         function != "prompt";
}

bool is_no_prompt(std::string_view name, std::string_view text) {
  if (playground::normal_form(text).empty()) return true;
  const Words words = words_of(name);
  if (!words.empty() &&
      is_among(
          words.back(),
          " class color colour css dir ext file filename folder font icon id key path uri url ")) {
    return true;
  }
  if (text.starts_with("rgb") && text.ends_with(')')) return true;
  const auto is_of_a_token = [](char c) {
    return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') ||
           std::string_view("#@~/\\._:-").contains(c);
  };
  if (!std::ranges::all_of(text, is_of_a_token)) return false;
  // "Hi." is one word, and a prompt. Neither "a.txt" nor "#fff" is.
  const std::string_view stem = text.substr(0, text.find_last_not_of(".:") + 1);
  return stem.find_first_of("#/\\._:-") != std::string_view::npos ||
         (!words.empty() && names_something_else(words));
}

bool is_a_chat_role(std::string_view word) {
  return is_among(text::ascii_lower(word.substr(0, 16)),
                  " ai assistant developer human model system user ");
}

}  // namespace plumbline::host
