// `plumbcheck merge` (EVIDENCE-13).
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbcheck/commands/commands.h"
#include "plumbcheck/commands/new_run.h"

namespace plumbline::evidence {
namespace {

/// What must be the same in every shard, by name.
std::map<std::string, std::string> terms_of(const Ledger& shard) {
  const Header& header = shard.header;
  std::map<std::string, std::string> terms = {
      {"commit", header.commit},
      {"profile", header.profile},
      {"number of shards", std::to_string(header.shard.count)},
      {"components", fmt::format("{}", fmt::join(header.components, " "))},
      {"list of checks", header.shard.checks},
      {"--check", header.only},
      {"implementation", header.implementation}};
  // Two checkouts of one commit may have different uncommitted changes.
  for (const Record& record : shard.records) {
    if (!record.stale.empty()) continue;
    if (!record.inputs) terms["sources of " + record.program()] = record.source_digest;
    for (const auto& [input, digest] : record.inputs ? *record.inputs : Inputs()) {
      terms["sources in " + input] = digest;
    }
    for (const auto& [id, digest] : record.requirement_digests) terms["text of " + id] = digest;
  }
  return terms;
}

/// In order of index.
Result<std::map<std::uint32_t, Ledger>> read_shards(const std::vector<std::string>& files) {
  std::map<std::uint32_t, Ledger> shards;
  std::map<std::string, std::pair<std::string, std::string>> agreed;
  for (const std::string& file : files) {
    auto shard = read_sealed_ledger(file);
    if (!shard) return std::unexpected(shard.error());
    for (const auto& [term, value] : terms_of(*shard)) {
      const auto& [first, first_file] = agreed.try_emplace(term, value, file).first->second;
      if (value == first) continue;
      return refuse(Code::ShardMismatch, fmt::format("{} and {} differ in their {}: '{}' and '{}'",
                                                     first_file, file, term, first, value));
    }
    const std::uint32_t index = shard->header.shard.index;
    if (!shards.emplace(index, std::move(*shard)).second) {
      return refuse(Code::ShardMismatch,
                    fmt::format("shard {} is given twice, the second time as {}", index, file));
    }
  }
  const std::uint32_t count = shards.begin()->second.header.shard.count;
  std::uint32_t missing = 1;
  while (shards.contains(missing)) ++missing;
  if (missing > count) return shards;
  return refuse(Code::ShardMismatch, fmt::format("shard {} of {} is missing", missing, count));
}

/// EVIDENCE-13
Ledger join(const std::map<std::uint32_t, Ledger>& shards, const Installation& installation) {
  Ledger whole{shards.begin()->second.header, {}, true};
  whole.header.shard = {};
  std::map<std::string, std::uint32_t> ran_in;
  for (const auto& [index, shard] : shards) {
    whole.header.dirty = whole.header.dirty || shard.header.dirty;
    whole.header.started = std::min(whole.header.started, shard.header.started);
    for (const auto field : {&Header::machine, &Header::compiler}) {
      if (!(whole.header.*field).contains(shard.header.*field)) {
        whole.header.*field += "; " + shard.header.*field;
      }
    }
    for (const Record& record : shard.records) {
      const std::uint32_t first = ran_in.emplace(record.check, index).first->second;
      // Every shard has the canary. One pass is enough to show, but no failure may be lost.
      if (first == index || record.is_bad()) whole.records.push_back(record);
    }
  }
  for (const Record& record : records_of_the_whole(whole, installation)) {
    if (!ran_in.contains(record.check)) whole.records.push_back(record);
  }
  return whole;
}

}  // namespace

Result<> merge(const Installation& installation, const std::vector<std::string>& files,
               const std::string& out, Console& console) {
  const auto shards = read_shards(files);
  if (!shards) return std::unexpected(shards.error());
  const Ledger whole = join(*shards, installation);
  // A file that exists might be one of the shards.
  if (auto written = os::write_file(out, format_ledger(whole), os::IfExists::Refuse); !written) {
    return written;
  }

  const Summary summary(whole, installation.requirements);
  console.json() = summary.to_json();
  console.json()["ledger"] = std::filesystem::absolute(out).native();
  console.print(summary.to_text() + "\nLedger: " + out);
  return summary.result();
}

}  // namespace plumbline::evidence
