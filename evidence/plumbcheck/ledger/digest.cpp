#include "plumbcheck/ledger/digest.h"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

namespace plumbline::evidence {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::set<std::string> source_files(const os::Path& root, const std::vector<std::string>& inputs) {
  namespace fs = std::filesystem;
  std::set<std::string> files;
  const auto add = [&](const fs::directory_entry& entry, std::string_view end) {
    const std::string path = entry.path().lexically_relative(root).native();
    if (entry.is_regular_file() && path.ends_with(end) && !path.contains("/.") &&
        !path.ends_with('~')) {
      files.insert(path);
    }
  };
  for (const std::string& input : inputs) {
    const std::size_t star = input.find("/*");
    const os::Path path = root / input.substr(0, star);
    if (!fs::is_directory(path)) {
      add(fs::directory_entry(path), "");
    } else if (star == std::string::npos) {
      for (const auto& entry : fs::recursive_directory_iterator(path)) add(entry, "");
    } else {
      for (const auto& entry : fs::directory_iterator(path)) add(entry, input.substr(star + 2));
    }
  }
  return files;
}

Result<std::string> digest_of_input(const os::Path& root, const std::string& input) {
  std::string lines;
  for (const std::string& file : source_files(root, {input})) {
    const auto bytes = os::read_file(root / file, std::size_t{1} << 30U);
    if (!bytes) return std::unexpected(bytes.error());
    lines += fmt::format("{}  {}\n", sha256(*bytes), file);
  }
  return sha256(lines).substr(0, 16);
}

std::string digest_of(const Inputs& inputs) {
  std::string lines;
  for (const auto& [input, digest] : inputs) lines += fmt::format("{}  {}\n", digest, input);
  return sha256(lines);
}

}  // namespace plumbline::evidence
