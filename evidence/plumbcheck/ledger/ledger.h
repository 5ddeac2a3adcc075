// The ledger: one file for each run, in JSON lines.
//
//     {"format": "plumbline-ledger", "version": 1, "commit": ...}     the header
//     {"check": ..., "outcome": ...}                                  a record, as each check ends
//     {"seal": {"records": 212, "sha256": "..."}}                     over every byte before it
//
// A run may be killed at any moment, so the file only grows and each line stands alone. One JSON
// document was turned down because a killed run would leave nothing readable, and a database
// because reviewers read ledgers with grep and diff. Each record ends with a chained digest, so
// that damage shows even in a run that was killed before its seal. Neither adds trust: anyone who
// can edit the file can make both again. spec/evidence.md defines the fields.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "json/json.h"
#include "os/file.h"
#include "plumbcheck/ledger/digest.h"

namespace plumbline::evidence {

enum class Outcome : std::uint8_t { Pass, Fail, Error, NotRun };
inline constexpr std::array<std::string_view, 4> outcome_names = {"pass", "fail", "error",
                                                                  "not-run"};
inline std::string_view name(Outcome outcome) { return outcome_names[std::to_underlying(outcome)]; }

inline constexpr std::array<std::string_view, 13> method_names = {
    "example", "vector", "property", "large", "exhaustive", "fuzz", "crash",
    "power",   "peer",   "proof",    "bench", "coverage",   "fault"};

/// Part `index` of `count`, from 1.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
  /// A digest of the names of all the checks that the shards share.
  std::string checks{};
};

struct Header {
  std::string started;
  std::string commit;
  bool dirty = false;
  std::string compiler;
  std::string machine;
  std::string profile;
  std::uint32_t seed = 0;
  std::vector<std::string> components;
  /// Empty unless the run was limited to checks with this name.
  std::string only;
  /// Empty unless the run was of someone else's program: its name and release.
  std::string implementation{};
  Shard shard{};
  /// The features that such a run left out.
  std::vector<std::string> without{};
  /// Empty unless the contract was someone else's too: the name of its model.
  std::string model{};
  /// In a run of someone else's program, `commit` is theirs and this is Plumbline's.
  std::string checker_commit{};
  /// The folder that such a run was started in, from the ledger's; and its contract's, from that.
  std::string project{};
  std::string contract{};
};

/// A benchmark's result beside its target. Lower is better.
struct Figure {
  std::string name;
  double value = 0;
  std::optional<double> target;
  /// What it is measured against, if anything, and the value at which the two would be level.
  std::string peer{};
  double level = 1;
  /// Figures of one group are the same measure on different inputs.
  std::string group{};

  [[nodiscard]] bool is_missed() const { return target && value > *target; }
};

/// How much of something a check reached. In a record's measures it is `{"covered", "total"}`.
struct Share {
  std::uint64_t covered = 0;
  std::uint64_t total = 0;

  Share& operator+=(const Share& more) {
    covered += more.covered;
    total += more.total;
    return *this;
  }
  [[nodiscard]] bool reaches(unsigned percent) const { return covered * 100 >= total * percent; }
  /// As "99.9%". It is rounded down, so that 100% means all.
  [[nodiscard]] std::string percent() const;
  /// As "3 of 4".
  [[nodiscard]] std::string fraction() const;
};

/// A line of a file of the source, from 1.
struct Place {
  std::string file;
  std::uint32_t line = 1;

  static Place here(std::source_location caller = std::source_location::current());

  /// As "impl/flow/core/span.cpp:12".
  [[nodiscard]] std::string text() const { return file + ":" + std::to_string(line); }
};

/// The run that made a record.
struct Origin {
  std::string commit{};
  std::string profile{};
  std::string compiler{};
};

struct Record {
  std::string check;
  std::string component;
  std::string method;
  Outcome outcome = Outcome::Error;
  std::string reason{};
  std::vector<std::string> requirements{};
  std::uint64_t cases = 0;
  std::uint32_t seed = 0;
  double seconds = 0;
  Json measures = Json::object();
  std::string replay{};
  /// Where a failure's smallest input was saved, and its start as printable text.
  std::string input_file{};
  std::string input_text{};
  std::map<std::string, std::string> requirement_digests{};
  std::string source_digest{};
  /// What that is the digest of. Null if the ledger does not say.
  std::shared_ptr<const Inputs> inputs{};
  /// Empty unless it was carried over, and then when the run that made it started.
  std::string carried_from{};
  std::optional<Origin> origin{};
  /// Empty unless it was carried along though stale, and then what had changed. It counts for
  /// nothing.
  std::string stale{};
  /// Where the check's source is, as it said when it ran.
  std::vector<Place> places{};

  [[nodiscard]] bool has_failed() const {
    return stale.empty() && (outcome == Outcome::Fail || outcome == Outcome::Error);
  }
  [[nodiscard]] bool has_passed() const { return stale.empty() && outcome == Outcome::Pass; }
  /// It failed in a way that the run was told to excuse.
  [[nodiscard]] bool is_excused() const { return has_failed() && measures.contains("excused"); }
  [[nodiscard]] bool is_bad() const { return has_failed() && !is_excused(); }
  /// Planted defects and coverage are about the checks, so they back no requirement.
  [[nodiscard]] bool is_backing() const {
    return has_passed() && method != "fault" && method != "coverage";
  }
  /// A cost is backed only by a check that counts it (EVIDENCE-19).
  [[nodiscard]] bool backs(const std::string& requirement) const;
  /// How many of its cases are known to have reached a requirement that it cites.
  [[nodiscard]] std::uint64_t cases_for(const std::string& requirement) const;
  /// Records with the same sample tried the same cases. By default it is the check's name.
  [[nodiscard]] std::string sample() const;
  /// Its outcome, or "stale".
  [[nodiscard]] std::string_view standing() const {
    return stale.empty() ? name(outcome) : "stale";
  }
  /// The first line of the reason.
  [[nodiscard]] std::string gist() const { return reason.substr(0, reason.find('\n')); }
  /// Its kind: what comes before any '/'.
  [[nodiscard]] std::string program() const { return check.substr(0, check.find('/')); }
  [[nodiscard]] std::vector<Figure> figures() const;

  // Measures are free in form, so these give nothing where one has another shape.
  [[nodiscard]] std::optional<Share> share(const std::string& measure) const;
  [[nodiscard]] std::optional<double> number(const std::string& measure) const;
  /// A fuzzer's, since on a busy machine the clock's would flatter it. Otherwise `seconds`.
  [[nodiscard]] double processor_seconds() const {
    return number("processor_seconds").value_or(seconds);
  }
  [[nodiscard]] Json list(const std::string& measure) const;

  void conclude(Outcome result, std::string why = {});
};

struct Ledger {
  Header header;
  std::vector<Record> records;
  /// False if the run was killed, or the file was cut short.
  bool sealed = false;
  /// Of its file, if `read_ledger` read it.
  std::string bytes{};

  [[nodiscard]] Origin origin_of(const Record& record) const {
    return record.origin.value_or(Origin{header.commit, header.profile, header.compiler});
  }
};

[[nodiscard]] Json to_json(const Header& header);
[[nodiscard]] Json to_json(const Record& record);
[[nodiscard]] Json to_json(const Share& share);
[[nodiscard]] Json to_json(const std::vector<Place>& places);
[[nodiscard]] Place read_place(const Field& field);
/// A field of a measure as text, whatever it holds. Empty if it is not there.
[[nodiscard]] std::string text_at(const Json& measure, const std::string& key);
/// Rejects measures whose figures are malformed.
[[nodiscard]] Json read_measures(const Field& field);

/// `LedgerDamaged` or `NewerVersion`, naming the line. An unsealed ledger is no error here.
[[nodiscard]] Result<Ledger> parse_ledger(std::string_view bytes);
[[nodiscard]] Result<Ledger> read_ledger(const os::Path& path);
/// `LedgerIncomplete` unless it is sealed.
[[nodiscard]] Result<> check_sealed(const Ledger& ledger, const std::string& file);
[[nodiscard]] Result<Ledger> read_sealed_ledger(const std::string& file);

/// `LedgerDamaged` unless each record's `chain` follows from the lines before it.
[[nodiscard]] Result<> check_chain(const Ledger& ledger, const std::string& file);

/// All of a ledger's file, sealed.
[[nodiscard]] std::string format_ledger(const Ledger& ledger);

class LedgerWriter {
 public:
  /// Refuses if the file exists, so that no run changes an earlier one.
  static Result<LedgerWriter> create(const os::Path& path, const Header& header);
  Result<> append(const Record& record);
  Result<> seal();

 private:
  explicit LedgerWriter(os::AppendFile file) : file_(std::move(file)) {}
  Result<> append_line(const Json& json);

  os::AppendFile file_;
  std::string written_;
  std::string chain_;
  std::size_t records_ = 0;
  std::set<std::string> listed_sources_;
};

}  // namespace plumbline::evidence
