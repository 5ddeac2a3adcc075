#include <fmt/core.h>

#include "checkpoint/cli/durable_adapter.h"
#include "checkpoint/cli/stored_run.h"
#include "checkpoint/host/run_lock.h"
#include "checkpoint/wire/reference.h"
#include "console/console.h"
#include "json/json.h"
#include "plumbline/internal/text.h"

namespace plumbline::cli {
namespace {

using checkpoint::Checkpoint;
using checkpoint::Correction;
using checkpoint::Effect;
using checkpoint::Run;
using console::Command;
using console::Console;
using host::Store;

constexpr std::size_t max_archive_bytes = std::size_t{128} << 20U;

struct CheckpointOptions : StoredRun {
  std::string subject;  ///< A step, a reference, a correction's text or a file.
  std::string kind;
  std::vector<std::string> references;
  bool force = false;
};

Json checkpoint_json(const Checkpoint& checkpoint) {
  return cases::Checkpoint::write(protocol::show(checkpoint));
}

Result<> change(const CheckpointOptions& options, Console& console,
                const std::function<Result<>(Checkpoint&)>& operation) {
  auto store = Store::open(*options.store);
  if (!store) return std::unexpected(store.error());
  Checkpoint changed;
  const auto apply = [&](Run& run) {
    options.check_factor(run);
    Result<> done = operation(run.checkpoint);
    changed = run.checkpoint;
    return done;
  };
  Result<> stored = store->update(*options.id, apply, options.fresh());
  if (stored) console.json() = checkpoint_json(changed);
  return stored;
}

Result<> complete(const CheckpointOptions& options, Console& console) {
  return change(options, console, [&](Checkpoint& c) { return c.complete(options.subject); });
}

Result<> correct(const CheckpointOptions& options, Console& console) {
  const auto kind =
      options.kind == "override" ? Correction::Kind::Override : Correction::Kind::Refusal;
  return change(options, console, [&](Checkpoint& c) { return c.correct(kind, options.subject); });
}

Result<> effect(const CheckpointOptions& options, Console& console) {
  auto kind = options.kind == "applied" ? Effect::Kind::Applied : Effect::Kind::NotApplied;
  if (options.kind == "unknown") kind = Effect::Kind::Unknown;
  return change(options, console,
                [&](Checkpoint& c) { return c.observe_effect(options.subject, kind); });
}

Result<> evidence(const CheckpointOptions& options, Console& console) {
  return change(options, console,
                [&](Checkpoint& c) { return c.record_evidence(options.subject); });
}

std::string never_stored(const CheckpointOptions& options) {
  return text::quote_path(*options.store) + " has no run " + text::quote(*options.id);
}

/// Creates nothing.
Result<std::optional<Run>> load(const CheckpointOptions& options) {
  auto store = Store::open(*options.store, Store::IfMissing::Refuse);
  if (store) return store->load(*options.id);
  if (store.error().code == Code::FileNotFound) return std::nullopt;
  return std::unexpected(store.error());
}

Result<Checkpoint> load_or_empty(const CheckpointOptions& options) {
  const auto run = load(options);
  if (!run) return std::unexpected(run.error());
  if (!*run) Console::note("warning: " + never_stored(options));
  return run->value_or(Run{}).checkpoint;
}

Result<> claim(const CheckpointOptions& options, Console& console) {
  const auto checkpoint = load_or_empty(options);
  if (!checkpoint) return std::unexpected(checkpoint.error());
  Result<> holds = checkpoint->claim(options.references);
  console.json()["holds"] = holds.has_value();
  if (holds) console.print("The claim holds.");
  return holds;
}

Result<> show(const CheckpointOptions& options, Console& console) {
  const auto checkpoint = load_or_empty(options);
  if (!checkpoint) return std::unexpected(checkpoint.error());
  console.json() = checkpoint_json(*checkpoint);
  const auto section = [&](std::string_view title, const auto& entries, const auto& line_of) {
    console.print(fmt::format("{}: {}", title, entries.size()));
    for (const auto& entry : entries) console.print("  " + line_of(entry));
  };
  section("Completed steps", checkpoint->steps(), std::identity());
  section("Corrections", checkpoint->corrections(), describe);
  section("Effects", checkpoint->effects(),
          [](const Effect& e) { return fmt::format("{}: {}", name(e.kind), e.reference); });
  section("Evidence", checkpoint->evidence(), std::identity());
  return {};
}

Result<> list(const CheckpointOptions& options, Console& console) {
  Json& runs = console.json()["runs"] = Json::array();
  auto store = Store::open(*options.store, Store::IfMissing::Refuse);
  if (!store && store.error().code == Code::FileNotFound) {
    Console::note("warning: there is no store at " + text::quote_path(*options.store));
    return {};
  }
  const auto ids = store ? store->ids() : std::unexpected(store.error());
  if (!ids) return std::unexpected(ids.error());
  Result<> outcome;
  for (const std::string& id : *ids) {
    const auto run = store->load(id);
    if (!run) {
      const Error& error = run.error();
      runs.push_back({{"id", id}, {"error", error_json(error)}});
      console.print(fmt::format("{}: cannot be read ({})", id, name(error.code)));
      if (outcome) outcome = std::unexpected(error);
      continue;
    }
    const Checkpoint c = run->value_or(Run{}).checkpoint;
    runs.push_back({{"id", id},
                    {"steps", c.steps().size()},
                    {"corrections", c.corrections().size()},
                    {"effects", c.effects().size()},
                    {"evidence", c.evidence().size()},
                    {"unknowns", c.unknowns()},
                    {"ceiling_factor", c.ceiling_factor()}});
    console.print(fmt::format("{}: steps {}, corrections {}, effects {} ({} unknown), evidence {}",
                              id, c.steps().size(), c.corrections().size(), c.effects().size(),
                              c.unknowns(), c.evidence().size()));
  }
  return outcome;
}

/// The files beside a store count even before they exist, since opening it makes them.
bool is_part_of_store(const os::Path& target, const os::Path& store) {
  const auto is_beside = [&](const char* suffix) {
    return os::real_path(target) == os::real_path(store).native() + suffix;
  };
  std::error_code absent_is_different;
  return std::filesystem::equivalent(target, store, absent_is_different) ||
         std::ranges::any_of(std::array{"-wal", "-shm", "-journal", "-lock"}, is_beside);
}

Result<> export_run(const CheckpointOptions& options, Console& console) {
  if (is_part_of_store(options.subject, *options.store)) {
    return refuse(Code::Usage, "that would overwrite the store; export to another file");
  }
  const auto run = load(options);
  if (!run) return std::unexpected(run.error());
  if (!*run) return refuse(Code::UnknownName, never_stored(options));
  const auto bytes = to_record(**run);
  if (!bytes) return std::unexpected(bytes.error());
  console.json()["bytes"] = bytes->size();
  return os::write_file(options.subject, *bytes);
}

Result<> import_run(const CheckpointOptions& options, Console& console) {
  const auto bytes = os::read_file(options.subject, max_archive_bytes);
  if (!bytes) return std::unexpected(bytes.error());
  const auto run = checkpoint::from_record(*bytes);
  if (!run) return refuse(run.error().code, options.subject + ": " + run.error().message);
  auto store = Store::open(*options.store);
  if (!store) return std::unexpected(store.error());
  const auto lock = host::lock_run(*options.store, *options.id);
  if (!lock) return std::unexpected(lock.error());

  auto stored = store->put(*options.id, *run,
                           options.force ? Store::IfPresent::Replace : Store::IfPresent::Refuse);
  if (stored) console.json() = checkpoint_json(run->checkpoint);
  if (!stored && stored.error().code == Code::RunExists) {
    stored.error().message += "; --force replaces it";
  }
  return stored;
}

}  // namespace

protocol::Adapter declare_checkpoint(Command& program) {
  constexpr auto required = Command::Need::Required;
  const auto o = std::make_shared<CheckpointOptions>();
  Command group = program.group("checkpoint", "Read and add to a run's durable memory");
  const auto on_store = [&](const std::string& name, const std::string& summary,
                            const std::string& example,
                            Result<> (*act)(const CheckpointOptions&, Console&)) {
    Command command =
        group.command(name, summary, "plumbline checkpoint " + name + example,
                      [o, act](Console& c) { return with_permanence(act(*o, c), c); });
    o->declare_store(command, required);
    return command;
  };
  const auto on_run = [&](const std::string& name, const std::string& summary,
                          const std::string& example, auto act) {
    Command command = on_store(name, summary, example + " --store runs.db --run demo", act);
    o->declare_id(command, required);
    return command;
  };
  o->declare_ceiling_factor(on_run("complete", "Note a finished step", " fetch", complete)
                                .text("step", o->subject, "The step's path", required));
  o->declare_ceiling_factor(
      on_run("correct", "Note a correction in the user's words", " refusal 'No e-mail'", correct)
          .choice("kind", o->kind, {"override", "refusal"}, "Do this instead, or do not", required)
          .text("text", o->subject, "The user's exact words", required));
  o->declare_ceiling_factor(
      on_run("effect", "Note or reconcile an effect", " invoice-17 applied", effect)
          .text("reference", o->subject, "What names the effect", required)
          .choice("kind", o->kind, {"applied", "not-applied", "unknown"}, "Its outcome", required));
  o->declare_ceiling_factor(
      on_run("evidence", "Note something that a claim can cite", " tests.log", evidence)
          .text("reference", o->subject, "What names the evidence", required));
  on_run("claim", "Check a claim of completion", " tests.log", claim)
      .texts("reference", o->references, "The evidence that it cites");
  on_run("show", "Show a run's checkpoint", "", show);
  on_store("list", "List the runs in a store", " --store runs.db", list);
  on_run("export", "Write a run's archive", " demo.run", export_run)
      .text("file", o->subject, "The archive to write", required);
  on_run("import", "Store a run from its archive", " demo.run", import_run)
      .text("file", o->subject, "The archive to read", required)
      .flag("--force", o->force, "Replace the run if it exists");
  return durable_adapter();
}

}  // namespace plumbline::cli
