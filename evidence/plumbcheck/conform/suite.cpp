#include "plumbcheck/conform/suite.h"

#include <algorithm>

namespace plumbline::evidence {

Result<std::vector<Vector>> read_vectors(const os::Path& folder) {
  std::vector<Vector> vectors;
  for (const os::Path& path : files_in(folder, ".json")) {
    const auto text = os::read_text(path, max_json_bytes);
    auto file = text ? cases::parse_case_file(*text) : std::unexpected(text.error());
    if (!file) return refuse(file.error().code, path.native() + ": " + file.error().message);
    for (cases::StoredCase& stored : file->cases) vectors.push_back({path, std::move(stored)});
  }
  if (vectors.empty()) {
    return refuse(Code::FileNotFound, "there are no vectors in " + folder.native());
  }
  return vectors;
}

Lacking lacking(const Component& component, std::span<const std::string> capabilities) {
  Lacking lacks = component.capability_of;
  std::erase_if(
      lacks, [&](const auto& entry) { return std::ranges::count(capabilities, entry.second) > 0; });
  return lacks;
}

std::vector<Json> CaseSource::next() {
  // As many bytes as the property tests draw, so that the same classes of case are reached.
  std::vector<std::uint8_t> bytes(random_() % 601);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random_());
  std::vector<Json> operations = oracle_.generate(bytes);
  std::erase_if(operations, [&](const Json& each) { return lacking_.contains(each["op"]); });
  return operations;
}

std::vector<Json> CaseSource::next_with_kills(std::span<const std::string> queries) {
  std::vector<Json> operations = next();
  // A kill is most telling just after a change, so the operations that only look are left out.
  std::erase_if(operations, [&](const Json& each) {
    return std::ranges::count(queries, each["op"].get<std::string>()) > 0;
  });
  operations.resize(std::min<std::size_t>(operations.size(), 1 + (random_() % 10)));
  const Json kill = {{"op", "kill"}};
  Json last = kill;
  if (!operations.empty() && random_() % 3 != 0) {
    // From before it is read to after it is synced, on a fast disk or a slow one.
    const auto longest = 64U << (random_() % 8);
    last.update({{"during", operations.back()}, {"microseconds", random_() % longest}});
    operations.pop_back();
  }
  operations.insert(
      operations.end() - static_cast<std::ptrdiff_t>(random_() % (operations.size() + 1)), kill);
  operations.push_back(last);
  return operations;
}

}  // namespace plumbline::evidence
