#include "plumbline/store.h"

#include <utility>

#include "plumbline/internal/text.h"
#include "store/open_run.h"
#include "store/schema.h"

namespace plumbline::host {

using checkpoint::Run;

/// Until the first change, the file is opened only to be read, and anew each time.
struct Store::State {
  std::filesystem::path path;
  std::unique_ptr<Database> writer{};
  /// The run that was last changed. The next change is usually to it, and decoding a long run would
  /// cost nearly as much as the commit.
  std::optional<OpenRun> last{};

  template <class T>
  Result<T> read(const std::function<Result<T>(Database&)>& work) const {
    if (writer) return work(*writer);
    const auto reader = open_store(path, Access::Read);
    return reader ? work(**reader) : std::unexpected(reader.error());
  }

  Result<OpenRun*> for_writing(std::string_view id) {
    if (!writer) {
      auto opened = open_store(path, Access::Write);
      if (!opened) return std::unexpected(opened.error());
      writer = std::move(*opened);
    }
    if (!last || last->id() != id) last.emplace(*writer, std::string(id));
    return &*last;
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
    OpenRun run(database, std::string(id));
    if (auto loaded = run.load(); !loaded) return std::unexpected(loaded.error());
    if (!run.was_stored()) return std::nullopt;
    auto whole = run.history().folded();
    if (whole) return whole;
    return database.refusal(whole.error().code,
                            "holds the run " + text::quote(id) + ", but " + whole.error().message);
  });
}

Result<> Store::update(std::string_view id, const std::function<Result<>(Run&)>& change,
                       // NOLINTNEXTLINE(performance-unnecessary-value-param): it is public.
                       Run fresh) {
  const auto run = state_->for_writing(id);
  if (!run) return std::unexpected(run.error());
  const auto change_whole = [&](History& history) {
    if (history.entries() == 0) return change(history.own);
    auto whole = history.folded();
    if (!whole) return change(history.own);
    Result<> changed = change(*whole);
    history.fold(std::move(*whole));
    return changed;
  };
  return (*run)->update(change_whole, fresh);
}

Result<> Store::put(std::string_view id, const Run& run, IfPresent if_present) {
  const auto rows = state_->for_writing(id);
  if (!rows) return std::unexpected(rows.error());
  return (*rows)->put(run, {}, if_present == IfPresent::Replace);
}

Result<std::vector<std::string>> Store::ids() {
  return state_->read<std::vector<std::string>>(run_ids);
}

}  // namespace plumbline::host
