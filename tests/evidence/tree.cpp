#include "tree.h"

#include "tool/digest.h"

namespace plumbline::evidence {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view preamble = R"(#!/bin/sh
[ "$1" != --gtest_list_tests ] || { printf 'Suite.\n  Test\n'; exit; }
account() {
  printf '{"outcome":"%s","cases":%s,"requirements":["%s"],"measures":{},"reason":"%s"}' \
    "$1" "$2" "${3:-DEMO-1}" "${reason:-}" >"$PLUMBLINE_ACCOUNT/account.json"
}
)";

}  // namespace

Tree::Tree() {
  support::install_programs(folder);
  for (const char* page : {"share/plumbline/spec/demo.md", "source/spec/demo.md"}) {
    folder.write(page, "# demo\n\n### DEMO-1 Title\n\nIt holds.\n");
  }
  folder.write("source/code/a.cpp", "int a;");
  add("canary", "account fail 1; echo case >case.json; exit 1", "canary");
}

void Tree::add(const std::string& name, const std::string& script, const std::string& driver) {
  fs::permissions(folder.write("libexec/" + name, std::string(preamble) + script + "\n"),
                  fs::perms::owner_all);
  const std::map<std::string, std::string> methods = {
      {"gtest", "example"}, {"libfuzzer", "fuzz"}, {"canary", "fault"}};
  std::erase_if(checks_.get_ref<Json::array_t&>(),
                [&](const Json& old) { return old["name"] == name; });
  checks_.push_back({{"name", name},
                     {"component", "demo"},
                     {"driver", driver},
                     {"method", methods.at(driver)},
                     {"command", {"libexec/" + name}},
                     {"needs_source", false},
                     {"inputs", {"code"}},
                     {"digest", must(digest_of_sources(folder / "source", {"code"}))}});
  folder.write("share/plumbline/manifest/tree.json", to_text({{"commit", "abc"},
                                                              {"dirty", false},
                                                              {"compiler", "sh"},
                                                              {"source", folder / "source"},
                                                              {"checks", checks_}}));
}

support::Ran Tree::plumbcheck(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), folder / "bin/plumbcheck");
  return support::run({arguments, {}, folder.path()});
}

Json Tree::record_of(const std::string& name) const {
  const Json result = plumbcheck({"verify", "--json"}).json();
  for (const Json& record : result.at("records")) {
    if (record["check"].get<std::string>().starts_with(name)) return record;
  }
  throw std::runtime_error("there is no record of " + name);
}

}  // namespace plumbline::evidence
