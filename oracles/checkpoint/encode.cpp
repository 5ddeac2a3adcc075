#include <xxhash.h>

#include "checkpoint/archive.h"

namespace plumbline::oracles::checkpoint {

std::string little_endian(std::uint64_t value, std::size_t width) {
  std::string bytes;
  for (; bytes.size() < width; value /= 256) bytes += static_cast<char>(value % 256);
  return bytes;
}

/// CHECKPOINT-10
Payload lay_out(const Image& image) {
  Payload payload;
  std::string& bytes = payload.bytes;
  const auto number = [&](std::uint64_t value, std::size_t width) {
    bytes += little_endian(value, width);
  };
  const auto size = [&](std::size_t value, std::vector<std::size_t>& offsets) {
    offsets.push_back(bytes.size());
    number(value, 8);
  };

  number(0, 4);  // The class version of a run.
  number(0, 4);  // The class version of a checkpoint.
  number(image.factor, 1);
  for (const List list : lists) {
    size(image[list].size(), payload.counts);
    for (const Entry& entry : image[list]) {
      if (list == List::Corrections) number(entry.kind, 1);
      size(entry.text.size(), payload.lengths);
      bytes += entry.text;
      if (list == List::Effects) number(entry.kind, 1);
    }
  }
  payload.memory_flag = bytes.size();
  number(image.memory ? 1 : 0, 1);
  if (image.memory) {
    bytes += image.memory->digest;
    number(image.memory->acknowledged, 8);
    size(image.memory->answers.size(), payload.counts);
    bytes += image.memory->answers;
  }
  return payload;
}

std::string with_checksum(std::string bytes) {
  bytes += little_endian(XXH64(bytes.data(), bytes.size(), 0), checksum_size);
  return bytes;
}

/// CHECKPOINT-10
std::string seal_as(std::uint32_t version, std::string_view payload) {
  return with_checksum(std::string(magic) + little_endian(version, 4) +
                       little_endian(payload.size(), 8) + std::string(payload));
}

std::string seal(std::string_view payload) { return seal_as(1, payload); }

std::string encode(const Image& image) { return seal(lay_out(image).bytes); }

}  // namespace plumbline::oracles::checkpoint
