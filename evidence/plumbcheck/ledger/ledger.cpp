#include "plumbcheck/ledger/ledger.h"

#include <sstream>

#include <fmt/format.h>

namespace plumbline::evidence {
namespace {

constexpr std::string_view format_name = "plumbline-ledger";
constexpr unsigned format_version = 1;

Json seal_of(std::string_view bytes, std::size_t records) {
  return {{"seal", {{"records", records}, {"sha256", sha256(bytes)}}}};
}

std::string next_link(std::string_view chain, std::string_view line) {
  return sha256(std::string(chain).append(line)).substr(0, 16);
}

std::string optional_text(const Field& parent, const std::string& key) {
  const auto field = parent.find(key);
  return field ? field->text() : "";
}

Figure read_figure(const Field& field) {
  const auto target = field.find("target");
  const auto level = field.find("level");
  return {field["name"].text(),
          field["value"].real(),
          target ? std::optional(target->real()) : std::nullopt,
          optional_text(field, "peer"),
          level ? level->real() : 1,
          optional_text(field, "group")};
}

Shard read_shard(const std::optional<Field>& field) {
  if (!field) return {};
  Shard shard{(*field)["index"].whole<std::uint32_t>(), (*field)["count"].whole<std::uint32_t>(),
              (*field)["checks"].text()};
  if (shard.index == 0 || shard.index > shard.count) {
    field->reject("its index is not from 1 to its count");
  }
  return shard;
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
          optional_text(field, "implementation"),
          read_shard(field.find("shard")),
          field.list("without", &Field::text),
          optional_text(field, "model"),
          optional_text(field, "checker_commit"),
          optional_text(field, "project"),
          optional_text(field, "contract")};
}

/// By the digest of them all. A ledger lists each only once, since many records share them.
using KnownInputs = std::map<std::string, std::shared_ptr<const Inputs>>;

Json with_new_inputs(const Record& record, std::set<std::string>& listed) {
  Json json = to_json(record);
  if (record.inputs && listed.insert(record.source_digest).second) {
    json["digests"]["inputs"] = *record.inputs;
  }
  return json;
}

Record read_record(const Field& field, KnownInputs& known) {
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
      .source_digest = field["digests"]["sources"].text(),
      .carried_from = optional_text(field, "carried_from"),
      .stale = optional_text(field, "stale"),
      .places = field.list("places", read_place)};
  if (const auto origin = field.find("origin")) {
    record.origin = {(*origin)["commit"].text(), (*origin)["profile"].text(),
                     (*origin)["compiler"].text()};
  }
  if (const auto listed = field["digests"].find("inputs")) {
    Inputs inputs;
    for (const auto& [input, digest] : listed->members()) inputs[input] = digest.text();
    if (digest_of(inputs) != record.source_digest) listed->reject("they are not its sources");
    known[record.source_digest] = std::make_shared<const Inputs>(std::move(inputs));
  }
  record.inputs = known[record.source_digest];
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

/// Adds the line that follows `before` to the ledger (EVIDENCE-6).
Result<> parse_line(std::string_view line, std::string_view before, Ledger& ledger,
                    KnownInputs& known) {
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
    auto record = read_json_text(line, [&](const Field& f) { return read_record(f, known); });
    if (!record) return std::unexpected(record.error());
    ledger.records.push_back(std::move(*record));
  }
  return {};
}

}  // namespace

std::vector<Figure> Record::figures() const {
  return stale.empty() ? Field(measures).list("figures", read_figure) : std::vector<Figure>();
}

std::optional<Share> Record::share(const std::string& measure) const {
  if (!measures.contains(measure)) return std::nullopt;
  const auto read = read_json(measures, [&](const Field& field) {
    return Share{field[measure]["covered"].whole<std::uint32_t>(),
                 field[measure]["total"].whole<std::uint32_t>()};
  });
  return read ? std::optional(*read) : std::nullopt;
}

std::optional<double> Record::number(const std::string& measure) const {
  const auto found = measures.find(measure);
  if (found == measures.end() || !found->is_number()) return std::nullopt;
  return found->get<double>();
}

Json Record::list(const std::string& measure) const {
  const auto found = measures.find(measure);
  return found != measures.end() && found->is_array() ? *found : Json::array();
}

bool Record::backs(const std::string& requirement) const {
  const Json uncounted = list("uncounted_costs");
  return is_backing() &&
         std::find(uncounted.begin(), uncounted.end(), requirement) == uncounted.end();
}

std::uint64_t Record::cases_for(const std::string& requirement) const {
  const std::uint64_t unsaid = requirements.size() == 1 ? cases : 1;
  const auto counts = measures.find("reached");
  if (counts == measures.end()) return std::min(cases, unsaid);
  const auto count = counts->find(requirement);
  const bool is_said = count != counts->end() && count->is_number_unsigned();
  return std::min(cases, is_said ? count->get<std::uint64_t>() : unsaid);
}

std::string Record::sample() const {
  return measures.contains("sample") ? text_at(measures, "sample") : check;
}

void Record::conclude(Outcome result, std::string why) {
  outcome = result;
  reason = std::move(why);
  if (result == Outcome::Pass && cases == 0) conclude(Outcome::Error, "it checked nothing");
}

std::string Share::percent() const {
  if (covered >= total) return "100%";
  const std::uint64_t tenths = covered * 1000 / total;
  return fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string Share::fraction() const { return fmt::format("{} of {}", covered, total); }

Json to_json(const Share& share) { return {{"covered", share.covered}, {"total", share.total}}; }

Json to_json(const std::vector<Place>& places) {
  return to_list(
      places, [](const Place& place) { return Json{{"file", place.file}, {"line", place.line}}; });
}

Place Place::here(std::source_location caller) {
  // ccache names a file from the build's folder.
  const std::string_view file = caller.file_name();
  return {std::string(file.substr(file.find_first_not_of("./"))), caller.line()};
}

Place read_place(const Field& field) {
  return {os::Path(field["file"].text()).lexically_normal(), field["line"].whole<std::uint32_t>()};
}

std::string text_at(const Json& measure, const std::string& key) {
  const auto found = measure.find(key);
  if (found == measure.end()) return {};
  return found->is_string() ? found->get<std::string>() : to_text(*found);
}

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
  if (!header.without.empty()) json["without"] = header.without;
  for (const auto& [key, text] : {std::pair("model", &header.model),
                                  {"checker_commit", &header.checker_commit},
                                  {"project", &header.project},
                                  {"contract", &header.contract}}) {
    if (!text->empty()) json[key] = *text;
  }
  if (header.shard.count > 1) {
    json["shard"] = {{"index", header.shard.index},
                     {"count", header.shard.count},
                     {"checks", header.shard.checks}};
  }
  return json;
}

/// EVIDENCE-5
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
  if (!record.carried_from.empty()) json["carried_from"] = record.carried_from;
  if (const auto& origin = record.origin) {
    json["origin"] = {
        {"commit", origin->commit}, {"profile", origin->profile}, {"compiler", origin->compiler}};
  }
  if (!record.stale.empty()) json["stale"] = record.stale;
  if (!record.places.empty()) json["places"] = to_json(record.places);
  json["digests"] = {{"requirements", record.requirement_digests},
                     {"sources", record.source_digest}};
  return json;
}

Result<Ledger> parse_ledger(std::string_view bytes) {
  if (bytes.empty()) return refuse(Code::LedgerDamaged, "the file is empty");
  Ledger ledger;
  KnownInputs known;
  for (std::size_t start = 0, number = 1; start < bytes.size(); ++number) {
    const std::size_t end = std::min(bytes.find('\n', start), bytes.size());
    // A line with no end was being written when the run was killed.
    if (end == bytes.size() && start > 0 && !ledger.sealed) break;
    const auto added =
        parse_line(bytes.substr(start, end - start), bytes.substr(0, start), ledger, known);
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
  auto bytes = os::read_file(path, max_json_bytes);
  if (!bytes) return std::unexpected(bytes.error());
  auto ledger = parse_ledger(*bytes);
  if (!ledger) return refuse(ledger.error().code, path.native() + ": " + ledger.error().message);
  ledger->bytes = std::move(*bytes);
  return ledger;
}

Result<> check_sealed(const Ledger& ledger, const std::string& file) {
  if (ledger.sealed) return {};
  return refuse(
      Code::LedgerIncomplete,
      fmt::format("{} has no seal after line {}: the run was stopped, or the file was cut", file,
                  ledger.records.size() + 1));
}

Result<Ledger> read_sealed_ledger(const std::string& file) {
  auto ledger = read_ledger(file);
  if (!ledger) return ledger;
  if (auto sealed = check_sealed(*ledger, file); !sealed) return std::unexpected(sealed.error());
  return ledger;
}

Result<> check_chain(const Ledger& ledger, const std::string& file) {
  std::istringstream lines(ledger.bytes);
  std::string chain;
  std::getline(lines, chain);
  for (std::size_t number = 0; number < ledger.records.size(); ++number) {
    std::string line;
    std::getline(lines, line);
    const std::string record = line.substr(0, line.rfind(R"(,"chain":")"));
    chain = next_link(chain, fmt::format("{}}}", record));
    if (line != fmt::format(R"({},"chain":"{}"}})", record, chain)) {
      return refuse(
          Code::LedgerDamaged,
          fmt::format("{} has no seal, and nothing vouches for line {}", file, number + 2));
    }
  }
  return {};
}

std::string format_ledger(const Ledger& ledger) {
  std::string bytes = to_text(to_json(ledger.header)) + '\n';
  std::set<std::string> listed;
  for (const Record& record : ledger.records) {
    bytes += to_text(with_new_inputs(record, listed)) + '\n';
  }
  return bytes + to_text(seal_of(bytes, ledger.records.size())) + '\n';
}

Result<LedgerWriter> LedgerWriter::create(const os::Path& path, const Header& header) {
  auto file = os::AppendFile::create(path);
  if (!file) return std::unexpected(file.error());
  LedgerWriter writer(std::move(*file));
  writer.chain_ = to_text(to_json(header));
  if (auto added = writer.append_line(to_json(header)); !added) {
    return std::unexpected(added.error());
  }
  return writer;
}

/// EVIDENCE-5
Result<> LedgerWriter::append(const Record& record) {
  ++records_;
  Json json = with_new_inputs(record, listed_sources_);
  json["chain"] = chain_ = next_link(chain_, to_text(json));
  return append_line(json);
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
