#include "durable/host/stored_flow.h"

#include <algorithm>

#include <xxhash.h>

#include "flow/host/durable_vocabulary.h"
#include "plumbline/internal/text.h"

namespace plumbline::host {

/// CHECKPOINT-24
Digest DurableProgram::digest() const {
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

History::Fields DurableProgram::to_fields() const {
  History::Fields fields = {text};
  for (std::size_t i = 0; i < listing.variables.size(); ++i) {
    fields.insert(fields.end(), {listing.variables[i], std::to_string(start.variables.at(i))});
  }
  return fields;
}

std::optional<DurableProgram> DurableProgram::of(const History& history) {
  const History::Fields& fields = history.latest(History::Note::Program);
  if (!history.own.flow || fields.size() % 2 == 0) return std::nullopt;
  auto parsed = flow::parse_listing(fields[0], durable_vocabulary);
  if (!parsed) return std::nullopt;
  DurableProgram program{fields[0], std::move(*parsed), {}};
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
  History::Fields fields = {first_folder, folder};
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
  return Start{fields[0],
               fields[1],
               {limit(2), limit(3), limit(4), limit(5)},
               {fields.begin() + 6, fields.end()}};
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

}  // namespace plumbline::host
