#include "plumbcheck/conform/contract.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "plumbcheck/conform/numbers.h"
#include "plumbcheck/ledger/project.h"
#include "plumbline/internal/text.h"

namespace plumbline::evidence {
namespace {

constexpr std::string_view traits_file = "contract.json";

Result<> read_traits(const os::Path& path, Contract& contract) {
  const auto text = os::read_text(path, max_json_bytes);
  if (!text) return std::unexpected(text.error());
  const auto read = read_json_text(*text, [&](const Field& field) {
    field.allow_only({"show", "queries", "features"});
    if (const auto show = field.find("show")) contract.show = show->text();
    contract.queries = field.list("queries", &Field::text);
    if (const auto features = field.find("features")) {
      for (const auto& [name, feature] : features->members()) {
        contract.features.push_back(Feature::read(name, feature));
      }
    }
    if (contract.survives_kills() && contract.show.empty()) field.reject("kills need a \"show\"");
    return true;
  });
  return read ? Result<>() : refuse(read.error().code, path.native() + ": " + read.error().message);
}

}  // namespace

Result<Contract> Contract::ours(const Installation& installation, const std::string& name) {
  const auto oracle = oracles::find_oracle(name);
  if (!oracle) return std::unexpected(oracle.error());
  const os::Path spec = installation.share() / "spec";
  Contract contract{name, built_in_model(*oracle), true, installation.requirements,
                    spec / "vectors" / name};
  if (auto read = read_traits(spec / "contracts" / (name + ".json"), contract); !read) {
    return std::unexpected(read.error());
  }
  return contract;
}

/// PROTOCOL-14
Result<Contract> Contract::theirs(const std::string& name, const std::string& model,
                                  const os::Path& folder, os::Clock::duration timeout) {
  Contract contract{name, nullptr, false};
  if (!folder.empty()) {
    auto requirements = read_requirements(folder, name);
    if (!requirements) return std::unexpected(requirements.error());
    contract.requirements = std::move(*requirements);
    contract.vector_folder =
        std::filesystem::is_directory(folder / "vectors") ? folder / "vectors" : folder;
    const Result<> read = std::filesystem::exists(folder / traits_file)
                              ? read_traits(folder / traits_file, contract)
                              : Result<>();
    if (!read) return std::unexpected(read.error());
  }
  auto started = outside_model(name, model, timeout);
  if (!started) return std::unexpected(started.error());
  contract.model = std::move(*started);
  return contract;
}

Result<std::vector<cases::StoredCase>> Contract::read_vectors() const {
  std::vector<cases::StoredCase> vectors;
  for (const os::Path& path :
       vector_folder.empty() ? std::set<os::Path>() : files_under(vector_folder, ".json")) {
    const auto text = os::read_text(path, max_json_bytes);
    // A user's folder may have other JSON, such as package.json.
    if (text && vector_folder.filename() != "vectors" && !is_ours &&
        !text->contains("plumbline-cases")) {
      continue;
    }
    auto file = text ? cases::parse_case_file(with_large_numbers_boxed(*text))
                     : std::unexpected(text.error());
    if (!file) return refuse(file.error().code, path.native() + ": " + file.error().message);
    if (file->component != name) {
      return refuse(Code::Syntax, fmt::format("{} has vectors of {}, not of {}", path.native(),
                                              text::quote(file->component), text::quote(name)));
    }
    std::ranges::move(file->cases, std::back_inserter(vectors));
  }
  if (vectors.empty() && is_ours) {
    return refuse(Code::FileNotFound, "there are no vectors in " + vector_folder.native());
  }
  return vectors;
}

bool Contract::survives_kills() const { return std::ranges::any_of(features, &Feature::is_kills); }

bool Contract::is_query(const Json& operation) const {
  return std::ranges::count(queries, operation.value("op", "")) > 0;
}

Result<> Contract::leave_out(std::span<const std::string> names, Without& without) const {
  for (const std::string& wanted : names) {
    const auto found = std::ranges::find(features, wanted, &Feature::name);
    if (found != features.end()) {
      without.add(*found);
      continue;
    }
    std::string known;
    for (const Feature& feature : features) {
      known += (known.empty() ? "; it has " : ", ") + feature.name;
    }
    return refuse(Code::Usage,
                  fmt::format("{} has no feature {}{}", name, text::quote(wanted), known));
  }
  return {};
}

}  // namespace plumbline::evidence
