// A session that remembers what happened, and works out each answer from that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/oracle.h"
#include "language/history.h"
#include "language/wire/cases.h"

namespace plumbline::oracles::language {

/// A value: a copy goes on from the same point, and shares nothing.
class Model {
 public:
  using Operation = cases::Language::Operation;
  using Answer = cases::Language::Answer;

  Answer apply(const Operation& operation, Notes& notes);

  // What a generator needs to make its next operation a telling one.
  [[nodiscard]] const History& history() const { return history_; }
  /// The URI of a document, if its key is still good.
  [[nodiscard]] std::optional<std::string> uri_of(Name document) const;
  /// When a request was made, if it is still pending.
  [[nodiscard]] std::optional<Time> pending(Name request) const;

 private:
  struct Key {
    std::size_t session = 0;
    Time time = 0;
  };

  Answer answer(const Configure& call, Notes& notes);
  Answer answer(const Open& call, Notes& notes);
  Answer answer(const Close& call, Notes& notes);
  Answer answer(const Edit& call, Notes& notes);
  Answer answer(const Replace& call, Notes& notes);
  Answer answer(const Undo& call, Notes& notes);
  Answer answer(const Redo& call, Notes& notes);
  Answer answer(const Request& call, Notes& notes);
  Answer answer(const Reply& call, Notes& notes);
  Answer answer(const Offset& call, Notes& notes) const;
  Answer answer(const Show& call, Notes& notes) const;

  [[nodiscard]] std::optional<Refused> check_key(Name document, Notes& notes) const;
  [[nodiscard]] std::optional<Refused> check_key_and_revision(Name document, std::uint32_t revision,
                                                              Notes& notes) const;
  [[nodiscard]] std::string_view why_ignored(Name request) const;

  Answer write(const std::string& uri, const std::string& text, Notes& notes);
  /// The last two checks of LANGUAGE-5. A change with no text is empty.
  Answer change(Event::Kind kind, const std::string& uri, std::optional<std::string_view> text,
                Notes& notes);
  /// Records a change or a close, and gives its effects.
  std::vector<Effect> touch(const Event& event, Notes& notes);

  History history_;
  /// How many sessions came before this one.
  std::size_t session_ = 0;
  std::map<Name, Key> documents_;
  std::map<Name, Key> requests_;
};

}  // namespace plumbline::oracles::language
