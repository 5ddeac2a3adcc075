// Internal. Answers the language component's cases with the real core.
#pragma once

#include <array>
#include <map>

#include "language/wire/cases.h"
#include "plumbline/language/session.h"

namespace plumbline::protocol {

class Language {
 public:
  using Component = cases::Language;
  static constexpr std::array<std::string_view, 0> capabilities{};

  Component::Answer apply(const Component::Operation& operation);

 private:
  using Answer = Component::Answer;
  Answer answer(const cases::language::Configure& call);
  Answer answer(const cases::language::Open& call);
  Answer answer(const cases::language::Reply& call);
  Answer answer(const cases::language::Show& call);
  /// Any call that names a document.
  template <class Call>
  Answer answer(const Call& call);
  Answer on(const language::DocumentKey& key, const cases::language::Close& call);
  Answer on(const language::DocumentKey& key, const cases::language::Edit& call);
  Answer on(const language::DocumentKey& key, const cases::language::Replace& call);
  Answer on(const language::DocumentKey& key, const cases::language::Undo& call);
  Answer on(const language::DocumentKey& key, const cases::language::Redo& call);
  Answer on(const language::DocumentKey& key, const cases::language::Request& call);
  Answer on(const language::DocumentKey& key, const cases::language::Offset& call);

  language::Session session_;
  std::map<cases::language::Name, language::DocumentKey> documents_;
  std::map<cases::language::Name, language::RequestKey> requests_;
};

}  // namespace plumbline::protocol
