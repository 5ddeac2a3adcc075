// `plumbline checkpoint`, which takes a checkpoint and its journal as one run.
#include <fmt/format.h>

#include "checkpoint/wire/reference.h"
#include "console/console.h"
#include "durable/cli/advice.h"
#include "durable/cli/commands.h"
#include "durable/host/journal.h"
#include "durable/host/run_lock.h"
#include "durable/host/whole_archive.h"
#include "json/json.h"
#include "plumbline/internal/text.h"
#include "store/schema.h"

namespace plumbline::cli {
namespace {

using checkpoint::Correction;
using checkpoint::Effect;
using console::Command;
using console::Console;
using host::Access;
using host::History;

/// A full journal and a full checkpoint, with room to spare.
constexpr std::size_t max_archive_bytes = std::size_t{1} << 30U;

struct CheckpointOptions : StoredRun {
  std::string subject;  ///< A step, a reference, a correction's text or a file.
  std::string kind;
  std::vector<std::string> references;
  bool force = false;
  bool if_unknown = false;
  std::optional<std::uint64_t> attempt;
};

void give_json(const History& history, Console& console) {
  if (!console.wants_json()) return;
  namespace wire = cases::checkpoint;
  const auto [steps, effects, unknowns] = history.lists();
  wire::Shown shown = protocol::show(history.own.checkpoint);
  shown.steps.assign(steps.begin(), steps.end());
  shown.effects.clear();
  for (const auto& [reference, kind] : effects) {
    shown.effects.push_back({std::string(reference), static_cast<wire::ObserveEffect::Kind>(kind)});
  }
  shown.unknowns = static_cast<std::uint32_t>(unknowns);
  console.json() = cases::Checkpoint::write(shown);
}

/// CHECKPOINT-17
Result<> change(const CheckpointOptions& options, Console& console,
                const host::OpenRun::Change& operation) {
  auto opened = options.open(options.if_unknown ? Access::Write : Access::Create);
  if (!opened) return std::unexpected(opened.error());
  host::OpenRun& run = opened->run;
  const auto apply = [&](History& history) -> Result<> {
    if (options.if_unknown && !run.was_stored()) return options.never_stored();
    options.check_factor(history.own);
    return operation(history);
  };
  if (auto stored = run.update(apply, options.fresh()); !stored) return stored;
  if (!run.was_stored()) options.say_created();
  give_json(run.history(), console);
  return {};
}

Result<> complete(const CheckpointOptions& options, Console& console) {
  return change(options, console, [&](History& history) {
    const std::string& step = options.subject;
    return history.completed(step) ? Result<>() : history.own.checkpoint.complete(step);
  });
}

Result<> correct(const CheckpointOptions& options, Console& console) {
  const auto kind =
      options.kind == "override" ? Correction::Kind::Override : Correction::Kind::Refusal;
  return change(options, console, [&](History& history) {
    return history.own.checkpoint.correct(kind, options.subject);
  });
}

/// CHECKPOINT-23. A command that is pasted late, twice, or for another store must change nothing.
Result<> check_reconcilable(const CheckpointOptions& options, const History& history,
                            Effect::Kind kind) {
  const auto noted = history.effect(options.subject);
  const std::string effect = text::quote(options.subject, 400);
  if (!noted) {
    return refuse(Code::UnknownName,
                  "the run " + text::quote(*options.id) + " has no effect " + effect);
  }
  if (noted == kind) return {};
  if (const auto latest = history.attempts(options.subject);
      options.attempt.value_or(latest) != latest) {
    return refuse(Code::UnknownName,
                  "that was for another attempt at " + effect + "; see 'plumbline flow status'");
  }
  if (noted == Effect::Kind::Unknown) return host::check_idle(*options.store, *options.id);
  return refuse(Code::UnknownName,
                fmt::format("{} is no longer unknown, but {}; see 'plumbline flow status'", effect,
                            name(*noted)));
}

Result<> effect(const CheckpointOptions& options, Console& console) {
  auto kind = options.kind == "applied" ? Effect::Kind::Applied : Effect::Kind::NotApplied;
  if (options.kind == "unknown") kind = Effect::Kind::Unknown;
  if (options.attempt && !options.if_unknown) {
    return refuse(Code::Usage, "--attempt needs --if-unknown");
  }
  return change(options, console, [&](History& history) {
    Result<> allowed = options.if_unknown ? check_reconcilable(options, history, kind) : Result<>();
    if (allowed && !history.journal_has_effect(options.subject)) {
      return history.own.checkpoint.observe_effect(options.subject, kind);
    }
    if (allowed) history.note_effect(options.subject, kind);
    return allowed;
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
    Result<> holds = history.own.checkpoint.claim(options.references);
    if (holds) holds = host::check_known(history, true);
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
    const History::Lists lists = history.lists();
    section("Completed steps", lists.steps, text::one_line);
    section("Corrections", history.own.checkpoint.corrections(),
            [](const Correction& correction) { return describe(correction); });
    section("Effects", lists.effects, [](const auto& effect) {
      return fmt::format("{}: {}", name(effect.second), text::one_line(effect.first));
    });
    section("Evidence", history.own.checkpoint.evidence(), text::one_line);
    return Result<>();
  });
}

Json list_run(const std::string& store, const host::OpenRun& run, const Console& console) {
  const checkpoint::Checkpoint& own = run.history().own.checkpoint;
  const auto [steps, effects, unknowns] = run.history().lists();
  const auto state = state_of(run.history(), !host::check_idle(store, run.id()));
  console.print(fmt::format("{}: {}steps {}, corrections {}, effects {} ({} unknown), evidence {}",
                            text::one_line(run.id()), state ? std::string(*state) + ", " : "",
                            steps.size(), own.corrections().size(), effects.size(), unknowns,
                            own.evidence().size()));
  Json row = {{"id", run.id()},
              {"steps", steps.size()},
              {"corrections", own.corrections().size()},
              {"effects", effects.size()},
              {"evidence", own.evidence().size()},
              {"unknowns", unknowns},
              {"ceiling_factor", own.ceiling_factor()}};
  if (state) row["state"] = *state;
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
  host::WholeRun whole;
  const auto opened =
      options.load([&](std::string& entry) { whole.entries.push_back(std::move(entry)); });
  if (!opened) return std::unexpected(opened.error());
  whole.own = opened->run.history().own;
  const auto bytes = host::to_archive(whole);
  if (!bytes) return std::unexpected(bytes.error());
  console.json()["bytes"] = bytes->size();
  return os::write_file(options.subject, *bytes);
}

/// CHECKPOINT-18
Result<> import_run(const CheckpointOptions& options, Console& console) {
  const auto bytes = os::read_file(options.subject, max_archive_bytes);
  if (!bytes) return std::unexpected(bytes.error());
  const auto whole = host::from_archive(*bytes);
  if (!whole) {
    return refuse(whole.error().code,
                  text::one_line(options.subject) + ": " + whole.error().message);
  }
  auto opened = options.open(Access::Create);
  if (!opened) return std::unexpected(opened.error());
  const auto lock = host::lock_run(*options.store, *options.id);
  if (!lock) return std::unexpected(lock.error());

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
          .text("text", o->subject, "The user's exact words", required));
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
