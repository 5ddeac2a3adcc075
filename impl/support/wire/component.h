// Internal. Makes a component's JSON from its lists of operations and answers.
//
// An operation names its `Answer`. An answer that any operation may get instead, such as a refusal,
// has a `marker`: the field by which it is known.
#pragma once

#include <variant>

#include "wire/fields.h"

namespace plumbline::cases {

template <class Operations, class Answers>
struct Forms;

/// A component's cases.cpp instantiates this, and its cases.h says so, since it is slow to compile.
template <class... Operations, class... Answers>
struct Forms<std::variant<Operations...>, std::variant<Answers...>> {
  using Operation = std::variant<Operations...>;
  using Answer = std::variant<Answers...>;

  static constexpr auto op_names = names(Operations::about.name...);

  static Walk walk(const Operation& operation);
  static Walk walk(const Answer& answer);
  static Operation read_operation(const Field& field);
  static Answer read_answer(const Field& field, const Operation& operation);
  static std::string schema(std::string_view component);

  /// Templates, so that only a caller needs the JSON library.
  template <class Written = Json>
  static Written write(const Operation& operation) {
    return to_json(walk(operation));
  }
  template <class Written = Json>
  static Written write(const Answer& answer) {
    return to_json(walk(answer));
  }
};

template <class T>
Walk walk_of_operation(const T& operation) {
  return {const_cast<T*>(&operation), [](Codec& codec, void* it) {
            static const std::string name = std::string(T::about.name) + "_operation";
            walk_type(codec, *static_cast<T*>(it), {name, T::about.summary, T::about.rule},
                      T::about.name);
          }};
}

template <class... O, class... A>
Walk Forms<std::variant<O...>, std::variant<A...>>::walk(const Operation& operation) {
  return std::visit([](const auto& chosen) { return walk_of_operation(chosen); }, operation);
}

template <class... O, class... A>
Walk Forms<std::variant<O...>, std::variant<A...>>::walk(const Answer& answer) {
  return std::visit([](const auto& chosen) { return walk_of(chosen); }, answer);
}

template <class... O, class... A>
auto Forms<std::variant<O...>, std::variant<A...>>::read_operation(const Field& field)
    -> Operation {
  static const std::array blanks = {Operation(O{})...};
  Operation operation = blanks[index_of_op(field, op_names)];
  from_json(field, walk(operation));
  return operation;
}

template <class... O, class... A>
auto Forms<std::variant<O...>, std::variant<A...>>::read_answer(const Field& field,
                                                                const Operation& operation)
    -> Answer {
  static const std::array blanks = {Answer(typename O::Answer{})...};
  Answer answer = blanks[operation.index()];
  const auto take_if_marked = [&]<class T>(std::type_identity<T> /*form*/) {
    if constexpr (requires { T::marker; }) {
      if (has_field(field, T::marker)) answer = T{};
    }
  };
  (take_if_marked(std::type_identity<A>()), ...);
  from_json(field, walk(answer));
  return answer;
}

template <class... O, class... A>
std::string Forms<std::variant<O...>, std::variant<A...>>::schema(std::string_view component) {
  std::array operations = {Operation(O{})...};
  std::array answers = {Answer(A{})...};
  const auto walks = [](auto& blanks) {
    std::vector<Walk> all;
    all.reserve(blanks.size());
    for (auto& blank : blanks) all.push_back(walk(blank));
    return all;
  };
  return schema_of(component, op_names, walks(operations), walks(answers));
}

}  // namespace plumbline::cases
