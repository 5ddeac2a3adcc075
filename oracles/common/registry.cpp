#include "common/registry.h"

#include <algorithm>
#include <array>

#include "common/compare.h"
#include "oracles.h"
#include "plumbline/internal/text.h"

namespace plumbline::oracles {
namespace {

template <Oracle O>
Result<std::vector<Expectation>> expect(const std::vector<Json>& operations) {
  using Component = typename O::Component;
  typename O::Model model;
  std::vector<Expectation> expected;
  for (const Json& operation : operations) {
    const auto read = read_json(operation, Component::read_operation);
    if (!read) {
      return refuse(read.error().code,
                    "operations[" + std::to_string(expected.size()) + "]: " + read.error().message);
    }
    Notes notes;
    const Answer<O> answer = model.apply(*read, notes);
    expected.push_back(
        {Component::write(answer), requirement_ids(cited_as<Component>(), notes), notes.classes});
  }
  return expected;
}

template <Oracle O>
Result<Json> canonical(const Json& operation, const Json& answer) {
  using Component = typename O::Component;
  return read_json({{"operation", operation}, {"answer", answer}}, [](const Field& field) {
    return Component::write(
        Component::read_answer(field["answer"], Component::read_operation(field["operation"])));
  });
}

template <Oracle O>
std::vector<Json> simplify(const Json& operation) {
  std::vector<Json> simpler;
  if (const auto read = read_json(operation, O::Component::read_operation)) {
    for (const Operation<O>& each : O::simplify(*read)) {
      simpler.push_back(O::Component::write(each));
    }
  }
  return simpler;
}

template <Oracle O>
std::vector<Json> generate(std::span<const std::uint8_t> bytes) {
  Choices choices(bytes);
  const Case<O> operations = O::generate(choices);
  std::vector<Json> written;
  written.reserve(operations.size());
  for (const Operation<O>& each : operations) written.push_back(O::Component::write(each));
  return written;
}

template <Oracle... O>
constexpr std::array through_json = {JsonOracle{O::Component::name, expect<O>, canonical<O>,
                                                simplify<O>, generate<O>, O::Component::schema}...};

/// The build lists them.
constexpr auto all = through_json<PLUMBLINE_ORACLES>;

}  // namespace

std::string component_names() {
  std::string names;
  for (const JsonOracle& oracle : all) names.append(names.empty() ? "" : ", ") += oracle.component;
  return names;
}

Result<JsonOracle> find_oracle(std::string_view component) {
  const auto* found = std::ranges::find(all, component, &JsonOracle::component);
  if (found != all.end()) return *found;
  return refuse(Code::UnknownName, "no component with cases is called " + text::quote(component) +
                                       "; there are: " + component_names());
}

}  // namespace plumbline::oracles
