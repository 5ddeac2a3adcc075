#include "plumbcheck/ledger/installation.h"

#include <algorithm>
#include <set>

#include "console/wording.h"
#include "json/json.h"
#include "plumbcheck/ledger/ledger.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 8> driver_names = {
    "gtest", "libfuzzer", "canary", "coverage", "hosts", "lines", "faults", "mutants"};
constexpr std::array<std::string_view, 3> depth_names = {"core", "standard", "full"};

Program read_program(const Field& field, const Field& digests) {
  Inputs inputs;
  for (const std::string& input : field["inputs"].list(&Field::text)) {
    inputs[input] = digests[input].text();
  }
  Program program{field["name"].text(),
                  field["component"].text(),
                  field["driver"].one_of<Driver>(driver_names),
                  std::string(method_names[field["method"].one_of<std::size_t>(method_names)]),
                  field["depth"].one_of<Depth>(depth_names),
                  field["command"].list(&Field::text),
                  field["needs_source"].flag(),
                  std::make_shared<const Inputs>(inputs),
                  digest_of(inputs),
                  field.list("subject", &Field::text),
                  field.list("checked_by", &Field::text),
                  field.find("reasons") ? field["reasons"].text() : "",
                  field.list("untimed", &Field::text),
                  field.list("slow", &Field::text)};
  if (const auto optimised = field.find("optimised")) program.is_optimised = optimised->flag();
  if (const auto lacks = field.find("lacks")) program.lacks = lacks->text();
  if (program.command.empty()) field["command"].reject("it is empty");
  return program;
}

Component read_component(const std::string& name, const Field& field) {
  return {name, field.list("core", &Field::text), field.list("hosts", &Field::text),
          field["oracle"].text(), field.list("models", &Field::text)};
}

/// Returns how many programs it added.
std::size_t add_manifest(const Field& field, Installation& installation) {
  const std::string commit = field["commit"].text();
  // Trees built from different commits do not add up to either of them.
  const bool mixed = !installation.commit.empty() && installation.commit != commit;
  installation.dirty = installation.dirty || mixed || field["dirty"].flag();
  installation.commit = commit;
  installation.compiler = field["compiler"].text();
  if (const auto source = field.find("source"); source && fs::is_directory(source->text())) {
    installation.source = source->text();
  }
  if (const auto components = field.find("components")) {
    for (const auto& [name, component] : components->members()) {
      installation.described[name] = read_component(name, component);
    }
  }
  installation.code = field.list("code", &Field::text);
  const std::vector<Field> checks = field["checks"].items();
  for (const Field& check : checks) {
    const Program& program =
        installation.programs.emplace_back(read_program(check, field["digests"]));
    installation.inputs.insert(program.inputs->begin(), program.inputs->end());
  }
  return checks.size();
}

}  // namespace

Depth Program::depth_of(const std::string& check) const {
  const auto names = [&](const std::string& start) {
    return check.starts_with(name + "/" + start);
  };
  return std::ranges::any_of(slow, names) ? Depth::Full : depth;
}

bool Program::is_built_from(const os::Path& source) const {
  return std::ranges::all_of(*inputs, [&](const auto& input) {
    return digest_of_input(source, input.first) == input.second;
  });
}

std::string display_path(const os::Path& path) { return console::from_here(os::real_path(path)); }

std::set<os::Path> files_in(const os::Path& folder, std::string_view extension) {
  std::set<os::Path> files;
  std::error_code missing_is_empty;
  for (const auto& entry : fs::directory_iterator(folder, missing_is_empty)) {
    if (entry.path().extension() == extension) files.insert(entry.path());
  }
  return files;
}

Result<Installation> Installation::find() {
  const auto executable = os::own_executable();
  if (!executable) return std::unexpected(executable.error());
  Installation found;
  found.root = executable->parent_path().parent_path();

  const auto manifests = files_in(found.share() / "manifest", ".json");
  if (manifests.empty()) {
    return refuse(Code::FileNotFound, "there is no manifest of checks under " +
                                          found.share().native() + "; run ./dev build");
  }
  for (const os::Path& path : manifests) {
    const auto text = os::read_file(path, max_json_bytes);
    if (!text) return std::unexpected(text.error());
    const auto added =
        read_json_text(*text, [&](const Field& f) { return add_manifest(f, found); });
    if (!added) return refuse(added.error().code, path.native() + ": " + added.error().message);
  }
  auto requirements = read_requirements(found.share() / "spec");
  if (!requirements) return std::unexpected(requirements.error());
  found.requirements = std::move(*requirements);
  return found;
}

const Program* Installation::program(const std::string& check) const {
  const auto found = std::ranges::find_if(programs, [&](const Program& one) {
    return check.starts_with(one.name) && (check == one.name || check[one.name.size()] == '/');
  });
  return found == programs.end() ? nullptr : &*found;
}

Component Installation::component(const std::string& name) const {
  const auto found = described.find(name);
  return found == described.end() ? Component{name} : found->second;
}

std::vector<std::string> Installation::command_of(const Program& program) const {
  std::vector<std::string> command = program.command;
  command[0] = (root / command[0]).native();
  return command;
}

std::vector<std::string> Installation::reference(const std::string& component) const {
  // A build of the cores alone has only this one.
  const os::Path sanitized = root / "libexec" / "plumbline" / (component + "_adapter");
  if (fs::exists(sanitized)) return {sanitized};
  return {(root / "bin" / "plumbline").native(), "adapter", component};
}

os::Path Installation::default_ledger_folder() const {
  return source ? root / "ledger" : os::Path("plumbline-ledger");
}

std::set<std::string> Installation::components() const {
  std::set<std::string> names;
  for (const Program& program : programs) names.insert(program.component);
  return names;
}

Result<os::Path> Installation::latest_ledger(const std::string& folder) const {
  const os::Path searched = folder.empty() ? default_ledger_folder() : os::Path(folder);
  // Names start with the time, so the last is the newest.
  if (const auto runs = files_in(searched, ".jsonl"); !runs.empty()) return *runs.rbegin();
  if (folder.empty() && source && fs::exists(*source / "evidence" / "ledger.jsonl")) {
    return *source / "evidence" / "ledger.jsonl";
  }
  return refuse(Code::FileNotFound,
                "there is no run in " + searched.native() + "; make one with 'plumbcheck verify'");
}

}  // namespace plumbline::evidence
