#include <algorithm>
#include <set>

#include "checkpoint/archive.h"

namespace plumbline::oracles::checkpoint {
namespace {

/// No payload is this long, so a size beyond it is a class of its own: trusting it exhausts memory.
constexpr std::uint64_t huge = std::uint64_t{1} << 32U;

std::unexpected<Rejection> bad(std::string_view reason) {
  return std::unexpected(Rejection{"Archive", reason});
}

std::uint64_t value_of(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
  }
  return value;
}

/// Keeps the first fault and reads nothing after it, so that callers follow the layout in a line.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : left_(bytes) {}

  [[nodiscard]] bool good() const { return fault_.empty(); }
  [[nodiscard]] bool at_end() const { return left_.empty(); }
  [[nodiscard]] std::string_view fault() const { return fault_; }

  void require(bool holds, std::string_view fault) {
    if (good() && !holds) fault_ = fault;
  }

  std::string_view take(std::uint64_t size) {
    require(size <= left_.size(), "payload ends early");
    if (!good()) return {};
    const std::string_view taken = left_.substr(0, size);
    left_.remove_prefix(size);
    return taken;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(value_of(take(1))); }
  std::uint64_t number(std::size_t width) { return value_of(take(width)); }

 private:
  std::string_view left_;
  std::string_view fault_;
};

std::string_view read_text(Reader& reader, List list) {
  const std::uint64_t length = reader.number(8);
  reader.require(length < huge, "payload with a huge length");
  reader.require(length > 0, "payload with an empty text");
  reader.require(length <= text_limit(list), "payload with a text past its limit");
  const std::string_view text = reader.take(length);
  reader.require(is_utf8(text), "payload with a text that is not UTF-8");
  return text;
}

std::vector<Entry> read_list(Reader& reader, List list, std::uint8_t factor) {
  const std::uint64_t count = reader.number(8);
  reader.require(count < huge, "payload with a huge count");
  reader.require(count <= ceiling(list, factor), "payload with a list past its ceiling");
  std::vector<Entry> entries;
  std::set<std::string_view> seen;
  while (reader.good() && entries.size() < count) {
    std::uint8_t kind = 0;
    if (list == List::Corrections) kind = reader.byte();
    const std::string_view text = read_text(reader, list);
    if (list == List::Effects) kind = reader.byte();
    reader.require(kind < kinds(list), "payload with a bad kind");
    reader.require(may_repeat(list) || seen.insert(text).second, "payload with a repeat");
    entries.push_back({std::string(text), kind});
  }
  return entries;
}

FlowMemory read_memory(Reader& reader, const Image& image) {
  FlowMemory memory;
  memory.digest = reader.take(digest_size);
  memory.acknowledged = reader.number(8);
  reader.require(memory.acknowledged <= image[List::Corrections].size(),
                 "payload with too many acknowledged");
  const std::uint64_t count = reader.number(8);
  reader.require(count < huge, "payload with a huge count");
  reader.require(count <= answer_ceiling(image.factor), "payload with answers past their ceiling");
  memory.answers = reader.take(count);
  reader.require(
      std::ranges::all_of(memory.answers, [](char answer) { return answer == 0 || answer == 1; }),
      "payload with a bad answer");
  return memory;
}

}  // namespace

/// CHECKPOINT-12
std::expected<std::string_view, Rejection> unseal(std::string_view bytes) {
  if (bytes.size() < payload_offset + checksum_size) return bad("archive shorter than an envelope");
  const std::string_view summed = bytes.substr(0, bytes.size() - checksum_size);
  const std::string_view payload = summed.substr(payload_offset);
  const std::uint64_t version = value_of(bytes.substr(version_offset, 4));
  const std::uint64_t length = value_of(bytes.substr(length_offset, 8));

  // The checksum comes first, so that each later reason means that nothing else gave it away.
  if (with_checksum(std::string(summed)) != bytes) {
    if (length > payload.size()) return bad("archive cut short");
    if (length < payload.size()) return bad("archive extended");
    return bad(version > 1 ? "archive altered, of a newer version" : "archive altered");
  }
  if (!bytes.starts_with(magic)) return bad("envelope with a wrong magic");
  if (length != payload.size()) return bad("envelope with a wrong length");
  if (version == 0) return bad("envelope of version 0");
  if (version > 1) return std::unexpected(Rejection{"NewerVersion", "NewerVersion"});
  return payload;
}

/// CHECKPOINT-11 and CHECKPOINT-12
std::expected<Image, Rejection> decode(std::string_view bytes) {
  const auto payload = unseal(bytes);
  if (!payload) return std::unexpected(payload.error());

  Reader reader(*payload);
  Image image;
  reader.require(reader.number(4) == 0, "payload with a bad class version");
  reader.require(reader.number(4) == 0, "payload with a bad class version");
  image.factor = reader.byte();
  reader.require(valid_factor(image.factor), "payload with a bad factor");
  for (const List list : lists) image[list] = read_list(reader, list, image.factor);
  const std::uint8_t flag = reader.byte();
  reader.require(flag <= 1, "payload with a bad memory flag");
  if (flag == 1) image.memory = read_memory(reader, image);
  reader.require(reader.at_end(), "payload with bytes left over");
  if (!reader.good()) return bad(reader.fault());
  return image;
}

}  // namespace plumbline::oracles::checkpoint
