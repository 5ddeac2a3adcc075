#include "durable/core/program.h"

#include <algorithm>

#include <xxhash.h>

#include "flow/host/commands_in_listing.h"
#include "plumbline/internal/text.h"

namespace plumbline::durable {

/// CHECKPOINT-24
Digest Program::digest() const {
  // Each list and text is preceded by its size, so no two programs are spelt alike.
  std::string spelt;
  const auto add_number = [&](auto number) { spelt += std::to_string(number) + ' '; };
  const auto add_texts = [&](const std::vector<std::string>& texts) {
    add_number(texts.size());
    for (const std::string& each : texts) spelt += std::to_string(each.size()) + ' ' + each;
  };
  add_texts(listing.labels);
  for (const flow::Body& body : listing.program) {
    add_number(body.size());
    for (const flow::Call& call : body) {
      add_number(std::to_underlying(call.opcode));
      add_number(call.index());
    }
  }
  add_number(listing.constants.size());
  std::ranges::for_each(listing.constants, add_number);
  add_texts(listing.texts);
  add_texts(listing.variables);
  std::ranges::for_each(start.variables, add_number);

  XXH128_canonical_t canonical{};
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(spelt.data(), spelt.size()));
  return std::to_array(canonical.digest);
}

std::map<std::string, std::string> Program::settings() const {
  std::map<std::string, std::string> values;
  for (std::size_t i = 0; i < listing.variables.size(); ++i) {
    if (start.variables[i] != 0) values[listing.variables[i]] = std::to_string(start.variables[i]);
  }
  return values;
}

/// CHECKPOINT-31
std::string Program::computation() const {
  std::string spelt = differences({}, settings());
  for (std::size_t body = 0; body < listing.program.size(); ++body) {
    spelt += '\n' + listing.labels[body] + ':';
    for (const flow::Call& call : listing.program[body]) {
      if (has_an_effect(call.opcode)) continue;
      const std::uint32_t operand = host::command_of(listing, call) ? 0 : call.index();
      spelt +=
          std::to_string(std::to_underlying(call.opcode)) + ' ' + std::to_string(operand) + ';';
      const auto kind = host::durable_vocabulary[call.opcode].immediate;
      if (kind == flow::Immediate::Variable && operand < listing.variables.size()) {
        spelt += listing.variables[operand] + ';';
      }
    }
  }
  for (const std::int64_t constant : listing.constants) spelt += ' ' + std::to_string(constant);
  return spelt;
}

std::string differences(const std::map<std::string, std::string>& before,
                        const std::map<std::string, std::string>& after) {
  auto all = before;
  all.insert(after.begin(), after.end());
  std::string listed;
  for (const auto& [name, any] : all) {
    const auto spelt = [&name](const auto& values) {
      return values.contains(name) ? name + '=' + values.at(name) : "no " + name;
    };
    if (spelt(before) == spelt(after)) continue;
    listed += (listed.empty() ? "" : ", ") + spelt(after) + " in place of " + spelt(before);
  }
  return text::one_line(listed);
}

History::Fields Program::to_fields() const {
  History::Fields fields = {text};
  for (std::size_t i = 0; i < listing.variables.size(); ++i) {
    fields.insert(fields.end(), {listing.variables[i], std::to_string(start.variables.at(i))});
  }
  return fields;
}

std::optional<Program> Program::of(const History& history) {
  const History::Fields& fields = history.latest(History::Note::Program);
  if (!history.own.flow || fields.size() % 2 == 0) return std::nullopt;
  auto parsed = flow::parse_listing(fields[0], host::durable_vocabulary);
  if (!parsed) return std::nullopt;
  Program program{fields[0], std::move(*parsed), {}};
  program.start.constants = program.listing.constants;
  program.listing.variables.clear();
  for (std::size_t i = 0; i < std::min(fields.size() / 2, program.start.variables.size()); ++i) {
    program.listing.variables.push_back(fields[1 + (2 * i)]);
    program.start.variables[i] = text::to_integer<std::int64_t>(fields[2 + (2 * i)]).value_or(0);
  }
  if (program.digest() != history.own.flow->digest) return std::nullopt;
  return program;
}

History::Fields Start::to_fields() const {
  History::Fields fields = {folder, folder};
  const auto [cap, depth, steps, stack] = limits;
  for (const std::uint64_t limit : {cap, depth, steps, stack}) {
    fields.push_back(std::to_string(limit));
  }
  fields.insert(fields.end(), arguments.begin(), arguments.end());
  return fields;
}

std::optional<Start> Start::of(const History& history) {
  const History::Fields& fields = history.latest(History::Note::Start);
  if (fields.size() < 6) return std::nullopt;
  const auto limit = [&](std::size_t at) { return text::to_count(fields[at]).value_or(0); };
  return Start{
      fields[1], {limit(2), limit(3), limit(4), limit(5)}, {fields.begin() + 6, fields.end()}};
}

std::optional<End> End::of(const History& history) {
  const History::Fields& fields = history.latest(History::Note::End);
  if (fields.size() != 2) return std::nullopt;
  return End{fields[0], fields[1]};
}

bool is_finished(const History& history) {
  const auto end = End::of(history);
  return history.own.flow && end && end->code.empty();
}

std::span<const checkpoint::Correction> pending_corrections(const History& history) {
  const checkpoint::Run& run = history.own;
  return run.checkpoint.corrections().subspan(run.flow ? run.flow->acknowledged : 0);
}

}  // namespace plumbline::durable
