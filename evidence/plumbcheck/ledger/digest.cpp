#include "plumbcheck/ledger/digest.h"

#include <array>

#include <fmt/format.h>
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
  for (const std::string& input : inputs) {
    if (fs::is_regular_file(root / input)) files.insert(input);
    if (!fs::is_directory(root / input)) continue;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / input)) {
      const std::string path = entry.path().lexically_relative(root).native();
      if (entry.is_regular_file() && !path.contains("/.") && !path.ends_with('~')) {
        files.insert(path);
      }
    }
  }
  return files;
}

Result<std::string> digest_of_sources(const os::Path& root,
                                      const std::vector<std::string>& inputs) {
  std::string lines;
  for (const std::string& file : source_files(root, inputs)) {
    const auto bytes = os::read_file(root / file, std::size_t{1} << 30U);
    if (!bytes) return std::unexpected(bytes.error());
    lines += fmt::format("{}  {}\n", sha256(*bytes), file);
  }
  return sha256(lines);
}

}  // namespace plumbline::evidence
