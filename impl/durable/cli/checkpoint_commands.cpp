// `plumbline checkpoint`, which takes a checkpoint and its journal as one run.
#include <fmt/format.h>

#include "checkpoint/core/rules.h"
#include "console/console.h"
#include "durable/cli/advice.h"
#include "durable/cli/commands.h"
#include "durable/core/archive.h"
#include "durable/host/run_lock.h"
#include "json/json.h"
#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::cli {
namespace {

using checkpoint::Correction;
using checkpoint::Effect;
using console::Command;
using console::Console;
using durable::History;
using host::Access;

/// A full journal and a full checkpoint, with room to spare.
constexpr std::size_t max_archive_bytes = std::size_t{1} << 30U;

struct CheckpointOptions : StoredRun {
  std::string subject;  ///< A step, a reference, a correction's text or a file.
  std::string kind;
  std::vector<std::string> references;
  bool force = false;
  bool create = false;
  bool if_unknown = false;
  std::optional<std::uint64_t> attempt;
};

/// CHECKPOINT-17. There may be millions of entries, so each is turned into text at once.
void give_json(const History& history, Console& console) {
  if (!console.wants_json()) return;
  const checkpoint::Checkpoint& own = history.own.checkpoint;
  for (const char* list : {"steps", "corrections", "effects", "evidence"}) {
    console.json()[list] = Json::array();
  }
  for (const std::string_view step : history.steps()) console.append("steps", step);
  for (const auto& [kind, words] : own.corrections()) {
    console.append("corrections", {{"kind", name(kind)}, {"text", words}});
  }
  const auto effects = history.effects();
  for (const Effect& effect : effects) {
    console.append("effects", {{"reference", effect.reference}, {"kind", name(effect.kind)}});
  }
  for (const std::string& reference : own.evidence()) console.append("evidence", reference);
  console.json()["unknowns"] = checkpoint::internal::count_unknown(effects);
}

/// CHECKPOINT-17
Result<> check_meant_to_create(const CheckpointOptions& options, host::Database& database) {
  const auto has_flows = options.create ? false : host::holds_a_flow(database);
  if (!has_flows) return std::unexpected(has_flows.error());
  if (!*has_flows) return {};
  return refuse(Code::UnknownName, options.never_stored().error().message +
                                       ", so this would stop no flow; see 'plumbline checkpoint "
                                       "list', or add --create for a run that has yet to start");
}

/// CHECKPOINT-17
Result<> change(const CheckpointOptions& options, Console& console,
                const host::OpenRun::Change& operation, bool is_a_correction = false) {
  auto opened = options.open(options.if_unknown ? Access::Write : Access::Create);
  if (!opened) return std::unexpected(opened.error());
  host::OpenRun& run = opened->run;
  const auto apply = [&](History& history) -> Result<> {
    if (options.if_unknown && !run.was_stored()) return options.never_stored();
    if (is_a_correction && !run.was_stored()) {
      if (auto meant = check_meant_to_create(options, *opened->database); !meant) return meant;
    }
    options.check_factor(history.own);
    return operation(history);
  };
  if (auto stored = run.update(apply); !stored) return stored;
  if (!run.was_stored()) options.say_created();
  give_json(run.history(), console);
  return {};
}

Result<> complete(const CheckpointOptions& options, Console& console) {
  return change(options, console,
                [&](History& history) { return complete_by_hand(history, options.subject); });
}

Result<> correct(const CheckpointOptions& options, Console& console) {
  const auto kind =
      options.kind == "override" ? Correction::Kind::Override : Correction::Kind::Refusal;
  const auto add = [&](History& history) {
    return history.own.checkpoint.correct(kind, options.subject);
  };
  return change(options, console, add, true);
}

Result<> effect(const CheckpointOptions& options, Console& console) {
  auto kind = options.kind == "applied" ? Effect::Kind::Applied : Effect::Kind::NotApplied;
  if (options.kind == "unknown") kind = Effect::Kind::Unknown;
  if (options.attempt && !options.if_unknown) {
    return refuse(Code::Usage, "--attempt needs --if-unknown");
  }
  return change(options, console, [&](History& history) {
    const bool is_its_own =
        host::mark_of(*options.store, *options.id, history).is_on_this_process();
    return note_by_hand(
        history, {options.subject, kind, options.if_unknown, options.attempt, is_its_own},
        [&](const History& now) { return host::check_idle(*options.store, *options.id, now); });
  });
}

Result<> evidence(const CheckpointOptions& options, Console& console) {
  return change(options, console, [&](History& history) {
    return history.own.checkpoint.record_evidence(options.subject);
  });
}

/// A run that was never stored reads as empty.
Result<> look_at(const CheckpointOptions& options,
                 const std::function<Result<>(const History&)>& look) {
  const auto opened = options.load();
  if (opened) return look(opened->run.history());
  if (opened.error().code != Code::UnknownName) return std::unexpected(opened.error());
  Console::note("warning: " + opened.error().message);
  return look({});
}

Result<> claim(const CheckpointOptions& options, Console& console) {
  return look_at(options, [&](const History& history) {
    Result<> holds = durable::claim(history, options.references);
    console.json()["holds"] = holds.has_value();
    if (holds) console.print("The claim holds.");
    return holds;
  });
}

Result<> show(const CheckpointOptions& options, Console& console) {
  const auto section = [&](std::string_view title, const auto& entries, const auto& line_of) {
    console.print(fmt::format("{}: {}", title, entries.size()));
    for (const auto& entry : entries) console.print("  " + line_of(entry));
  };
  return look_at(options, [&](const History& history) {
    give_json(history, console);
    if (console.wants_json()) return Result<>();
    section("Completed steps", history.steps(), text::one_line);
    section("Corrections", history.own.checkpoint.corrections(),
            [](const Correction& correction) { return describe(correction); });
    section("Effects", history.effects(), [](const Effect& effect) {
      return fmt::format("{}: {}", name(effect.kind), text::one_line(effect.reference));
    });
    section("Evidence", history.own.checkpoint.evidence(), text::one_line);
    return Result<>();
  });
}

Json list_run(const std::string& store, const host::OpenRun& run, const Console& console) {
  const checkpoint::Checkpoint& own = run.history().own.checkpoint;
  const auto steps = run.history().steps();
  const auto effects = run.history().effects();
  const std::size_t unknowns = checkpoint::internal::count_unknown(effects);
  const auto state = state_of(run.history(), !host::check_idle(store, run.id(), run.history()));
  console.print(fmt::format("{}: {}steps {}, corrections {}, effects {} ({} unknown), evidence {}",
                            text::one_line(run.id()), state ? std::string(name(*state)) + ", " : "",
                            steps.size(), own.corrections().size(), effects.size(), unknowns,
                            own.evidence().size()));
  Json row = {{"id", run.id()},
              {"steps", steps.size()},
              {"corrections", own.corrections().size()},
              {"effects", effects.size()},
              {"evidence", own.evidence().size()},
              {"unknowns", unknowns},
              {"ceiling_factor", own.ceiling_factor()}};
  if (state) row["state"] = name(*state);
  return row;
}

/// CHECKPOINT-17
Result<> list(const CheckpointOptions& options, Console& console) {
  Json& runs = console.json()["runs"] = Json::array();
  const auto database = host::open_store(*options.store, Access::Read);
  if (!database && database.error().code == Code::FileNotFound) {
    Console::note("warning: there is no store at " + text::quote_path(*options.store));
    return {};
  }
  const auto ids = database ? host::run_ids(**database) : std::unexpected(database.error());
  if (!ids) return std::unexpected(ids.error());
  Result<> outcome;
  for (const std::string& id : *ids) {
    host::OpenRun run(**database, id);
    const Result<> loaded = run.load();
    if (loaded) {
      runs.push_back(list_run(*options.store, run, console));
      continue;
    }
    runs.push_back({{"id", id}, {"error", error_json(loaded.error())}});
    console.print(
        fmt::format("{}: cannot be read ({})", text::one_line(id), name(loaded.error().code)));
    if (outcome) outcome = loaded;
  }
  return outcome;
}

/// CHECKPOINT-18
Result<> export_run(const CheckpointOptions& options, Console& console) {
  // `write_file` knows a store by its bytes, but this one may be damaged, or not there yet.
  if (os::is_or_is_beside(options.subject, *options.store)) {
    return refuse(Code::Usage, "that would overwrite the store; export to another file");
  }
  durable::WholeRun whole;
  const auto opened =
      options.load([&](std::string& entry) { whole.entries.push_back(std::move(entry)); });
  if (!opened) return std::unexpected(opened.error());
  whole.own = opened->run.history().own;
  const auto bytes = to_archive(whole);
  if (!bytes) return std::unexpected(bytes.error());
  console.json()["bytes"] = bytes->size();
  return os::write_file(options.subject, *bytes, os::IfExists::Replace, *options.store);
}

/// CHECKPOINT-18
Result<> import_run(const CheckpointOptions& options, Console& console) {
  const auto bytes = os::read_file(options.subject, max_archive_bytes);
  if (!bytes) return std::unexpected(bytes.error());
  const auto whole = durable::from_archive(*bytes);
  if (!whole) {
    return refuse(whole.error().code,
                  text::one_line(options.subject) + ": " + whole.error().message);
  }
  auto opened = options.create_from(options.subject);
  if (!opened) return std::unexpected(opened.error());
  const auto lock = host::lock_run(*options.store, *options.id);
  if (!lock) return std::unexpected(lock.error());
  // A damaged run can be replaced, though nothing can be told of its commands.
  if (opened->run.load()) {
    auto quiet = host::check_no_command(*options.store, *options.id, opened->run.history());
    if (!quiet) return quiet;
  }

  auto stored = opened->run.put(whole->own, whole->entries, options.force);
  if (stored && !opened->run.was_stored()) options.say_created();
  if (stored) give_json(opened->run.history(), console);
  if (!stored && stored.error().code == Code::RunExists) {
    stored.error().message +=
        "; import it under another id, or use --force, which forgets all that the stored run did";
  }
  return stored;
}

}  // namespace

/// CHECKPOINT-17
void declare_checkpoint(Command& program) {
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
          .text("text", o->subject, "The user's exact words", required)
          .flag("--create", o->create, "Create the run, even in a store that holds flows"));
  o->declare_ceiling_factor(
      on_run("effect", "Note or reconcile an effect", " invoice-17 applied", effect)
          .text("reference", o->subject, "What names the effect", required)
          .choice("kind", o->kind, {"applied", "not-applied", "unknown"}, "Its outcome", required)
          .flag("--if-unknown", o->if_unknown, "Refuse unless the run has it, as unknown")
          .number("--attempt", o->attempt, "Refuse unless this was its latest attempt", 0,
                  UINT64_MAX));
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
}

}  // namespace plumbline::cli
