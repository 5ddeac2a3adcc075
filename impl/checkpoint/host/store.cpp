#include "plumbline/store.h"

#include <utility>

#include "checkpoint/host/run_record.h"
#include "store/schema.h"

namespace plumbline::host {

using checkpoint::Run;

namespace {

/// CHECKPOINT-29. A checkpoint has no room for a flow's steps, and one without them would have its
/// reader do them again.
Result<RunRow> find_run_without_journal(Database& database, std::string_view id) {
  auto row = find_run(database, id);
  if (!row) return row;
  const auto refused = [&] {
    return database.refusal(Code::Unsupported, "holds " + text::quote(id) +
                                                   " as a durable flow, with a journal; read and "
                                                   "change it with 'plumbline checkpoint'");
  };
  if (!row->seal.empty()) return refused();
  // Damage could have taken the seal.
  const auto none = row->each_entry(0, [&](std::string& /*entry*/) { return Result<>(refused()); });
  return none ? row : std::unexpected(none.error());
}

}  // namespace

/// Until the first change, the file is opened only to be read, and anew each time.
struct Store::State {
  std::filesystem::path path;
  std::unique_ptr<Database> writer{};
  /// The run that was last changed, and its archive, or else an empty text. The next change is
  /// usually to it, and decoding a long run would cost nearly as much as the commit.
  Run last{};
  std::string last_record{};

  template <class T>
  Result<T> read(const std::function<Result<T>(Database&)>& work) const {
    if (writer) return work(*writer);
    const auto reader = open_store(path, Access::Read);
    return reader ? work(**reader) : std::unexpected(reader.error());
  }

  Result<> write(const std::function<Result<>(Database&)>& work) {
    if (!writer) {
      auto opened = open_store(path, Access::Write);
      if (!opened) return std::unexpected(opened.error());
      writer = std::move(*opened);
    }
    return writer->write([&] { return work(*writer); });
  }
};

Store::Store(std::unique_ptr<State> state) : state_(std::move(state)) {}
Store::Store(Store&& other) noexcept = default;
Store& Store::operator=(Store&& other) noexcept = default;
Store::~Store() = default;

Result<Store> Store::open(const std::filesystem::path& path, IfMissing if_missing) {
  std::error_code empty_if_unknown;  // The host may change its folder later.
  auto state = std::make_unique<State>(std::filesystem::absolute(path, empty_if_unknown));
  auto database = open_store(path, Access::Read);
  if (database) return Store(std::move(state));
  if (database.error().code == Code::FileNotFound && if_missing == IfMissing::Create) {
    database = open_store(path, Access::Create);
  }
  if (!database) return std::unexpected(database.error());
  state->writer = std::move(*database);
  return Store(std::move(state));
}

Result<std::optional<Run>> Store::load(std::string_view id) {
  using Loaded = std::optional<Run>;
  return state_->read<Loaded>([&](Database& database) -> Result<Loaded> {
    const auto row = database.read<RunRow>([&] { return find_run_without_journal(database, id); });
    if (!row) return std::unexpected(row.error());
    if (!row->is_stored()) return std::nullopt;
    return decode_run(*row);
  });
}

/// CHECKPOINT-13 and CHECKPOINT-14
Result<> Store::update(std::string_view id, const std::function<Result<>(Run&)>& change,
                       Run fresh) {
  return state_->write([&](Database& database) -> Result<> {
    const auto row = find_run_without_journal(database, id);
    if (!row) return std::unexpected(row.error());
    const std::string known = std::exchange(state_->last_record, {});
    if (known.empty() || known != row->record) {
      auto run = row->is_stored() ? decode_run(*row) : std::move(fresh);
      if (!run) return std::unexpected(run.error());
      state_->last = std::move(*run);
    }
    if (auto changed = change(state_->last); !changed) return changed;
    auto record = checkpoint::to_record(state_->last);
    if (!record) return std::unexpected(record.error());
    state_->last_record = std::move(*record);
    return row->save(state_->last_record, {});
  });
}

Result<> Store::put(std::string_view id, const Run& run, IfPresent if_present) {
  return state_->write([&](Database& database) -> Result<> {
    const auto row = find_run(database, id);
    if (!row) return std::unexpected(row.error());
    if (auto made = row->make_room(if_present == IfPresent::Replace); !made) return made;
    const auto record = checkpoint::to_record(run);
    return record ? row->save(*record, {}) : std::unexpected(record.error());
  });
}

Result<std::vector<std::string>> Store::ids() {
  return state_->read<std::vector<std::string>>(run_ids);
}

}  // namespace plumbline::host
