// Internal. What names and texts say of whether a string is a prompt (PLAYGROUND-24).
//
//     Given to a name built on prompt, instructions or system   Agent(instructions="...")
//     The content of a chat message                             HumanMessage("...")
//     Returned, or long, in a function of such a name           def summary_prompt(t): return "..."
//     A value in a dictionary of prompts                        PROMPTS = {"plan": "..."}
//     A sentence in a class, file or folder named for prompts   class TutorPrompts: opening = "..."
//     Passed to an agent, a chain or a model                    llm.invoke("...")
//     Addressed to a model                                      "Your task is ..."
//
// A name that ends as `system_error` or `instructions_file` does is no sign. The weaker signs are a
// sentence under a name such as `question` or `task`, or passed to a function such as `run`; and a
// text that starts as "Summarise ..." does, or is a passage of 30 words in several sentences.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace plumbline::host {

/// How strongly something suggests a prompt. A `Likely` one counts only in a file with a `Firm`
/// one.
enum class Sign : std::uint8_t { None, Likely, Firm };

/// How much a text reads as language.
struct Prose {
  explicit Prose(std::string_view text);

  /// Outside placeholders. Two characters of Chinese or Japanese count as one.
  std::size_t words = 0;
  /// It starts with a capital, and is no shouted keyword such as SELECT.
  bool starts_a_sentence = false;
  bool ends_a_sentence = false;
  /// It, or one of its lines, ends a sentence.
  bool has_a_stop = false;
  /// As in "You are a ..." or "Your task is ...".
  bool addresses_a_model = false;
  /// It starts as "Summarise ..." does, or is a long passage of plain sentences.
  bool may_be_a_request = false;
};

/// Whether it has one of the words anywhere, in any case. They are in lower case.
[[nodiscard]] bool mentions(std::string_view name, std::span<const std::string> words);

/// Of a text that is given to this name, or returned by a function of this name.
[[nodiscard]] Sign sign_of_name(std::string_view name, const Prose& prose);
[[nodiscard]] Sign sign_of_function(std::string_view name, const Prose& prose);

/// Of a text in a variable, a list or a result, whose name says nothing for it.
[[nodiscard]] Sign sign_of_text(std::string_view name, const Prose& prose);

/// Of a text among the values of a dictionary of this name.
[[nodiscard]] Sign sign_of_table(std::string_view name, const Prose& prose);

/// Of a text that is an argument. `context` is the call's source before it.
[[nodiscard]] Sign sign_of_call(std::string_view function, std::string_view context,
                                const Prose& prose);

/// Of a text that is named or returned in a class or a file that `is_named_for_prompts`.
[[nodiscard]] Sign sign_among_prompts(std::string_view name, const Prose& prose);
[[nodiscard]] bool is_named_for_prompts(std::string_view name);

/// Whether a function of this name may well give back the text that it is passed, tidied or filled
/// in.
[[nodiscard]] bool may_be_a_helper(std::string_view function, const Prose& prose);

/// Whether it is blank, or a colour, a path or a key, by its shape or by its name.
[[nodiscard]] bool is_no_prompt(std::string_view name, std::string_view text);

[[nodiscard]] bool is_a_chat_role(std::string_view word);

}  // namespace plumbline::host
