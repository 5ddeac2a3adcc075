#include "plumbcheck/ledger/fuzz_totals.h"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

/// The share of a turn's inputs that came before its last new edge. Nothing if it found none.
std::optional<double> last_gain_in(const Record& turn) {
  const Json progress = turn.list("progress");
  if (progress.empty() || !progress.back().is_array() || progress.back().empty()) {
    return std::nullopt;
  }
  const double inputs = progress.back()[0].is_number() ? progress.back()[0].get<double>() : 0;
  if (inputs <= turn.number("corpus_inputs").value_or(0)) return std::nullopt;
  return inputs / std::max(inputs, static_cast<double>(turn.cases));
}

}  // namespace

FuzzTotal FuzzTotal::of(const Inputs& sources) const {
  // A new corpus, or a change to an oracle, leaves what was learnt of the code standing.
  Inputs tested = sources;
  std::erase_if(tested, [](const auto& input) {
    const bool is_code = input.first.starts_with("impl/") || input.first.starts_with("evidence/");
    return !is_code || input.first.ends_with(".cmake") || input.first.ends_with("CMakeLists.txt");
  });
  const std::string now = digest_of(tested).substr(0, 16);
  return now == code ? *this : FuzzTotal{seconds, inputs, now, time, 0, 0, last_edge, 0};
}

/// EVIDENCE-16
void FuzzTotal::add(const Record& turn, const std::string& when) {
  const auto whole = [](double some) { return static_cast<std::uint64_t>(std::llround(some)); };
  const double worked = turn.processor_seconds();
  seconds += whole(worked);
  inputs += turn.cases;
  const FuzzTotal current = of(turn.inputs ? *turn.inputs : Inputs());
  if (current.code != code && when < time) return;  // It is of older code.
  *this = current;
  time = std::max(time, when);
  recent_seconds += whole(worked);
  recent_inputs += turn.cases;
  const auto gain = last_gain_in(turn);
  quiet_seconds = gain ? whole(worked * (1 - *gain)) : quiet_seconds + whole(worked);
  if (gain) last_edge = std::max(last_edge, when);
}

bool FuzzTotal::has_levelled_off() const {
  return quiet_seconds >= 120 && 2 * quiet_seconds >= recent_seconds;
}

Json to_json(const FuzzTotal& total) {
  return {{"seconds", total.seconds},
          {"inputs", total.inputs},
          {"code", total.code},
          {"time", total.time},
          {"recent_seconds", total.recent_seconds},
          {"recent_inputs", total.recent_inputs},
          {"last_edge", total.last_edge},
          {"quiet_seconds", total.quiet_seconds}};
}

FuzzTotal read_fuzz_total(const Field& field) {
  return {field["seconds"].whole<std::uint64_t>(),
          field["inputs"].whole<std::uint64_t>(),
          field["code"].text(),
          field["time"].text(),
          field["recent_seconds"].whole<std::uint64_t>(),
          field["recent_inputs"].whole<std::uint64_t>(),
          field["last_edge"].text(),
          field["quiet_seconds"].whole<std::uint64_t>()};
}

Result<FuzzTotals> FuzzTotals::read(const os::Path& file) {
  if (!std::filesystem::exists(file)) return FuzzTotals();
  const auto text = os::read_text(file, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  auto totals = read_json_text(*text, [](const Field& all) {
    std::ignore = all["version"].whole_up_to(1);
    FuzzTotals read;
    for (const auto& [name, total] : all["targets"].members()) {
      read.targets[name] = read_fuzz_total(total);
    }
    for (const Field& run : all["runs"].items()) read.runs.insert(run.text());
    return read;
  });
  if (!totals) totals.error().message.insert(0, text::quote_path(file.native()) + ": ");
  return totals;
}

/// A line for each target and each run, so that a change is easy to review.
Result<> FuzzTotals::write(const os::Path& file) const {
  std::vector<std::string> target_lines;
  std::vector<std::string> run_lines;
  target_lines.reserve(targets.size());
  run_lines.reserve(runs.size());
  for (const auto& [name, total] : targets) {
    target_lines.push_back(to_text(name) + ": " + to_text(to_json(total)));
  }
  for (const std::string& run : runs) run_lines.push_back(to_text(run));
  return os::write_file(
      file, fmt::format("{{\"version\": 1, \"targets\": {{\n{}\n}}, \"runs\": [\n{}\n]}}\n",
                        fmt::join(target_lines, ",\n"), fmt::join(run_lines, ",\n")));
}

}  // namespace plumbline::evidence
