#include "tool/ledger.h"

#include <fmt/core.h>

#include "tool/digest.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view format_name = "plumbline-ledger";
constexpr unsigned format_version = 1;

Json seal_of(std::string_view bytes, std::size_t records) {
  return {{"seal", {{"records", records}, {"sha256", sha256(bytes)}}}};
}

std::string optional_text(const Field& parent, const std::string& key) {
  const auto field = parent.find(key);
  return field ? field->text() : "";
}

Figure read_figure(const Field& field) {
  const auto target = field.find("target");
  return {field["name"].text(), field["value"].real(),
          target ? std::optional(target->real()) : std::nullopt};
}

Header read_header(const Field& field) {
  return {field["started"].text(),
          field["commit"].text(),
          field["dirty"].flag(),
          field["compiler"].text(),
          field["machine"].text(),
          field["profile"].text(),
          field["seed"].whole<std::uint32_t>(),
          field["components"].list(&Field::text),
          optional_text(field, "only"),
          optional_text(field, "implementation")};
}

Record read_record(const Field& field) {
  Record record{
      .check = field["check"].text(),
      .component = field["component"].text(),
      .method = std::string(method_names[field["method"].one_of<std::size_t>(method_names)]),
      .outcome = field["outcome"].one_of<Outcome>(outcome_names),
      .reason = optional_text(field, "reason"),
      .requirements = field["requirements"].list(&Field::text),
      .cases = field["cases"].whole<std::uint64_t>(),
      .seed = field["seed"].whole<std::uint32_t>(),
      .seconds = field["seconds"].real(),
      .measures = read_measures(field["measures"]),
      .replay = field["replay"].text(),
      .source_digest = field["digests"]["sources"].text()};
  if (const auto input = field.find("input")) {
    record.input_file = (*input)["file"].text();
    record.input_text = (*input)["text"].text();
  }
  for (const auto& [id, digest] : field["digests"]["requirements"].members()) {
    record.requirement_digests[id] = digest.text();
  }
  if (record.outcome == Outcome::Pass && record.cases == 0) {
    field["cases"].reject("a pass has at least one case");
  }
  return record;
}

Result<Header> parse_header(std::string_view line) {
  const auto version = read_json_text(line, [](const Field& field) {
    if (field["format"].text() != format_name) field.reject("another format");
    return field["version"].whole<unsigned>();
  });
  if (!version || *version == 0) {
    return refuse(Code::LedgerDamaged, "this is not a ledger's header");
  }
  if (*version > format_version) {
    return refuse(Code::NewerVersion,
                  fmt::format("this ledger has format version {}; upgrade to read it", *version));
  }
  return read_json_text(line, read_header);
}

/// Adds the line that follows `before` to the ledger.
Result<> parse_line(std::string_view line, std::string_view before, Ledger& ledger) {
  if (ledger.sealed) return refuse(Code::LedgerDamaged, "there is more after the seal");
  if (before.empty()) {
    auto header = parse_header(line);
    if (!header) return std::unexpected(header.error());
    ledger.header = std::move(*header);
  } else if (line.starts_with(R"({"seal")")) {
    ledger.sealed = line == to_text(seal_of(before, ledger.records.size()));
    if (!ledger.sealed) {
      return refuse(Code::LedgerDamaged,
                    line.ends_with('\r')
                        ? "the seal does not match, since the line ends were changed to CRLF"
                        : "the seal does not match; a line was edited, added or removed");
    }
  } else {
    auto record = read_json_text(line, read_record);
    if (!record) return std::unexpected(record.error());
    ledger.records.push_back(std::move(*record));
  }
  return {};
}

}  // namespace

std::vector<Figure> Record::figures() const { return Field(measures).list("figures", read_figure); }

Json read_measures(const Field& field) {
  std::ignore = field.list("figures", read_figure);
  return field.json();
}

Json to_json(const Header& header) {
  Json json = {{"format", format_name},     {"version", format_version},
               {"started", header.started}, {"commit", header.commit},
               {"dirty", header.dirty},     {"compiler", header.compiler},
               {"machine", header.machine}, {"profile", header.profile},
               {"seed", header.seed},       {"components", header.components}};
  if (!header.only.empty()) json["only"] = header.only;
  if (!header.implementation.empty()) json["implementation"] = header.implementation;
  return json;
}

Json to_json(const Record& record) {
  Json json = {{"check", record.check},
               {"component", record.component},
               {"requirements", record.requirements},
               {"method", record.method},
               {"outcome", name(record.outcome)}};
  if (!record.reason.empty()) json["reason"] = record.reason;
  json.update({{"cases", record.cases},
               {"seed", record.seed},
               {"seconds", record.seconds},
               {"measures", record.measures},
               {"replay", record.replay}});
  if (!record.input_file.empty()) {
    json["input"] = {{"file", record.input_file}, {"text", record.input_text}};
  }
  json["digests"] = {{"requirements", record.requirement_digests},
                     {"sources", record.source_digest}};
  return json;
}

Result<Ledger> parse_ledger(std::string_view bytes) {
  if (bytes.empty()) return refuse(Code::LedgerDamaged, "the file is empty");
  Ledger ledger;
  for (std::size_t start = 0, number = 1; start < bytes.size(); ++number) {
    const std::size_t end = std::min(bytes.find('\n', start), bytes.size());
    // A line with no end was being written when the run was killed.
    if (end == bytes.size() && start > 0 && !ledger.sealed) break;
    const auto added = parse_line(bytes.substr(start, end - start), bytes.substr(0, start), ledger);
    if (!added) {
      const bool newer = added.error().code == Code::NewerVersion;
      return refuse(newer ? Code::NewerVersion : Code::LedgerDamaged,
                    fmt::format("line {}: {}", number, added.error().message));
    }
    start = end + 1;
  }
  return ledger;
}

Result<Ledger> read_ledger(const os::Path& path) {
  const auto bytes = os::read_file(path, max_json_bytes);
  if (!bytes) return std::unexpected(bytes.error());
  auto ledger = parse_ledger(*bytes);
  if (!ledger) ledger.error().message.insert(0, path.native() + ": ");
  return ledger;
}

Result<LedgerWriter> LedgerWriter::create(const os::Path& path, const Header& header) {
  auto file = os::AppendFile::create(path);
  if (!file) return std::unexpected(file.error());
  LedgerWriter writer(std::move(*file));
  if (auto added = writer.append_line(to_json(header)); !added) {
    return std::unexpected(added.error());
  }
  return writer;
}

Result<> LedgerWriter::append(const Record& record) {
  ++records_;
  return append_line(to_json(record));
}

Result<> LedgerWriter::seal() {
  const auto added = append_line(seal_of(written_, records_));
  return added ? file_.sync() : added;
}

Result<> LedgerWriter::append_line(const Json& json) {
  const std::string line = to_text(json) + '\n';
  written_ += line;
  return file_.append(line);
}

}  // namespace plumbline::evidence
