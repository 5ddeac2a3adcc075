#include "wire/case_file.h"

#include <set>

namespace plumbline::cases {
namespace {

constexpr std::array<std::string_view, 1> format_name = {"plumbline-cases"};
constexpr unsigned format_version = 1;

Json copy(const Field& field) { return field.json(); }

StoredCase read_case(const Field& field) {
  field.allow_only({"id", "title", "requirements", "operations", "expected"});
  const auto title = field.find("title");
  StoredCase stored{field["id"].text(), title ? title->text() : "",
                    field.list("requirements", &Field::text), field["operations"].list(copy),
                    std::nullopt};
  if (stored.operations.empty()) field["operations"].reject("a case needs an operation");
  if (const auto expected = field.find("expected")) {
    stored.expected = expected->list(copy);
    if (stored.expected->size() != stored.operations.size()) {
      expected->reject("expected one answer for each operation");
    }
  }
  return stored;
}

CaseFile read_file(const Field& field) {
  field.allow_only({"format", "version", "component", "cases"});
  CaseFile file{field["component"].text(), {}};
  std::set<std::string> ids;
  for (const Field& item : field["cases"].items()) {
    file.cases.push_back(read_case(item));
    if (!ids.insert(file.cases.back().id).second) item["id"].reject("this id is used twice");
  }
  if (file.cases.empty()) field["cases"].reject("there is no case");
  return file;
}

std::string one_per_line(const std::vector<Json>& items) {
  std::string list;
  for (const Json& item : items) list += (list.empty() ? "\n    " : ",\n    ") + to_text(item);
  return "[" + list + "]";
}

}  // namespace

Result<CaseFile> parse_case_file(std::string_view text) {
  const auto json = parse_json(text);
  if (!json) return std::unexpected(json.error());
  const auto version = read_json(*json, [](const Field& field) {
    std::ignore = field["format"].one_of<std::size_t>(format_name);
    return field["version"].whole<unsigned>();
  });
  if (!version) return std::unexpected(version.error());
  if (*version != format_version) {
    return refuse(*version > format_version ? Code::NewerVersion : Code::Syntax,
                  "this release reads case files of version 1, not " + std::to_string(*version));
  }
  return read_json(*json, read_file);
}

std::string format_case_file(const CaseFile& file) {
  std::string cases;
  for (const StoredCase& stored : file.cases) {
    cases += cases.empty() ? "\n" : ",\n";
    cases += R"(  {"id": )" + to_text(stored.id) + R"(, "title": )" + to_text(stored.title);
    cases += ",\n   \"requirements\": " + to_text(stored.requirements);
    cases += ",\n   \"operations\": " + one_per_line(stored.operations);
    if (stored.expected) cases += ",\n   \"expected\": " + one_per_line(*stored.expected);
    cases += "}";
  }
  return R"({"format": )" + to_text(format_name[0]) + R"(, "version": )" +
         std::to_string(format_version) + R"(, "component": )" + to_text(file.component) +
         R"(, "cases": [)" + cases + "\n]}\n";
}

}  // namespace plumbline::cases
