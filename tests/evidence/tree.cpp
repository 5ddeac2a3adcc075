#include "tree.h"

#include "plumbcheck/ledger/digest.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view preamble =
    R"([ "$1" != --gtest_list_tests ] || { printf 'Suite.\n  Test\n'; exit; }
account() {
  printf '{"outcome":"%s","cases":%s,"requirements":["%s"],"measures":{},"reason":"%s"}' \
    "$1" "$2" "${3:-DEMO-1}" "${reason:-}" >"$PLUMBLINE_ACCOUNT/account.json"
}
)";

}  // namespace

Tree::Tree()
    : manifest_{{"commit", "abc"},
                {"dirty", false},
                {"compiler", "sh"},
                {"source", folder / "source"},
                {"components", {{"demo", {{"core", {"impl/demo"}}, {"oracle", "oracles/demo"}}}}},
                {"checks", Json::array()}} {
  support::install_programs(folder);
  for (const std::string spec : {"share/plumbline/spec/", "source/spec/"}) {
    folder.write(spec + "demo.md", "# demo\n\n### DEMO-1 Title\n\nIt holds.\n");
    folder.write(spec + "evidence.md", "### EVIDENCE-10 Coverage\n### EVIDENCE-12 Mutants\n");
  }
  fs::create_directory_symlink(support::spec_path("contracts"),
                               folder / "share/plumbline/spec/contracts");
  folder.write("source/code/a.cpp", "int a;");
  add("canary", "account fail 1; echo case >case.json; exit 1", "canary");
}

std::string Tree::write_script(const std::string& path, const std::string& script) {
  std::string written = folder.write(path, "#!/bin/sh\n" + script + "\n");
  fs::permissions(written, fs::perms::owner_all);
  return written;
}

void Tree::add(const std::string& name, const std::string& script, const std::string& driver) {
  write_script("libexec/" + name, std::string(preamble) + script);
  list({{"name", name},
        {"driver", driver},
        {"command", {"libexec/" + name}},
        {"needs_source", false}});
}

void Tree::add_benchmark(const std::string& name, const std::string& script,
                         const std::vector<std::string>& untimed) {
  add(name, script);
  amend({{"method", "bench"}, {"untimed", untimed}});
}

void Tree::amend(const Json& fields) {
  Json checks = manifest_["checks"];
  checks.back().update(fields);
  for (const Json& input : checks.back()["inputs"]) {
    manifest_["digests"][input.get<std::string>()] =
        must(digest_of_input(folder / "source", input));
  }
  stamp("checks", checks);
}

void Tree::add_strength_check(const std::string& name, const std::string& driver,
                              const std::vector<std::string>& command,
                              const std::vector<std::string>& subject) {
  list({{"name", name},
        {"driver", driver},
        {"command", command},
        {"subject", subject},
        {"depth", "full"},
        {"checked_by", {"demo"}},
        {"reasons", "reasons.json"},
        {"needs_source", true}});
}

void Tree::list(Json check) {
  const Json methods = {{"gtest", "example"},
                        {"libfuzzer", "fuzz"},
                        {"coverage", "coverage"},
                        {"hosts", "coverage"},
                        {"lines", "coverage"}};
  check.emplace("depth", check["driver"] == "canary" ? "core" : "standard");
  check.update({{"component", "demo"},
                {"method", methods.value(check["driver"].get<std::string>(), "fault")},
                {"inputs", {"code"}}});
  Json::array_t checks = manifest_["checks"];
  std::erase_if(checks, [&](const Json& old) { return old["name"] == check["name"]; });
  checks.push_back(std::move(check));
  manifest_["checks"] = checks;
  amend(Json::object());
}

void Tree::build_with(const std::string& script) {
  write_script("source/rebuild",
               script + "\nmkdir -p build/libexec; cp " + folder / "libexec/$1 build/libexec");
}

void Tree::stamp(const std::string& key, const Json& value) {
  manifest_[key] = value;
  folder.write("share/plumbline/manifest/tree.json", to_text(manifest_));
}

support::Ran Tree::plumbcheck(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), folder / "bin/plumbcheck");
  return support::run({arguments, {}, folder.path()});
}

Json Tree::record_of(const std::string& name, std::vector<std::string> options) const {
  options.insert(options.begin(), {"verify", "--json"});
  const Json result = plumbcheck(options).json();
  const Json& records = result.at("records");
  for (const Json& record : records) {
    if (record["check"] == name) return record;
  }
  for (const Json& record : records) {
    if (record["check"].get<std::string>().starts_with(name)) return record;
  }
  throw std::runtime_error("there is no record of " + name);
}

std::string Tree::ledger_of(std::vector<std::string> options) const {
  options.insert(options.begin(), {"verify", "--json"});
  return plumbcheck(options).json().at("ledger");
}

std::string fuzzer_log(int edges, int inputs) {
  return "account pass 1; echo '#2 INITED cov: " + std::to_string(edges) +
         "\nstat::number_of_executed_units: " + std::to_string(inputs) + "' >&2";
}

}  // namespace plumbline::evidence
