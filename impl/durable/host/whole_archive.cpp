// Format 2 has the envelope of format 1:
//
//     "PLUMBRUN" | 2: 4 | payload length: 8 | payload | XXH64 of all before it: 8
//
// The payload is texts, each its length in 8 bytes and then its bytes: the run's archive in format
// 1, and then each entry of its journal. The envelope's length says where they end.
#include "durable/host/whole_archive.h"

#include <xxhash.h>

#include "durable/host/history.h"

namespace plumbline::host {
namespace {

constexpr std::string_view magic_and_version("PLUMBRUN\2\0\0\0", 12);
constexpr std::size_t number_bytes = 8;

void append_number(std::string& bytes, std::uint64_t number) {
  for (std::size_t i = 0; i < number_bytes; ++i) bytes += static_cast<char>(number >> (8 * i));
}

void append_text(std::string& bytes, std::string_view text) {
  append_number(bytes, text.size());
  bytes += text;
}

std::optional<std::string_view> take_text(std::string_view& bytes) {
  if (bytes.size() < number_bytes) return std::nullopt;
  std::uint64_t length = 0;
  for (std::size_t i = 0; i < number_bytes; ++i) {
    length |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  bytes.remove_prefix(number_bytes);
  if (length > bytes.size()) return std::nullopt;
  const std::string_view text = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return text;
}

std::unexpected<Error> malformed(const std::string& why) {
  return refuse(Code::Archive, "the archive cannot be read: " + why);
}

}  // namespace

/// CHECKPOINT-30
Result<std::string> to_archive(const WholeRun& run) {
  auto record = checkpoint::to_record(run.own);
  if (!record || run.entries.empty()) return record;
  std::size_t length = number_bytes + record->size();
  for (const std::string& entry : run.entries) length += number_bytes + entry.size();
  std::string bytes(magic_and_version);
  append_number(bytes, length);
  append_text(bytes, *record);
  for (const std::string& entry : run.entries) append_text(bytes, entry);
  append_number(bytes, XXH64(bytes.data(), bytes.size(), 0));
  return bytes;
}

/// CHECKPOINT-30
Result<WholeRun> from_archive(std::string_view bytes) {
  auto own = checkpoint::from_record(bytes);
  if (own) return WholeRun{std::move(*own)};
  // The core says this only of an envelope whose length and checksum are right.
  if (own.error().code != Code::NewerVersion || !bytes.starts_with(magic_and_version)) {
    return std::unexpected(own.error());
  }
  bytes.remove_prefix(magic_and_version.size());
  std::string_view payload = take_text(bytes).value();
  own = checkpoint::from_record(take_text(payload).value_or(""));
  if (!own) return malformed("it holds no checkpoint in format 1");
  WholeRun run{std::move(*own)};
  History history;
  while (!payload.empty() || run.entries.empty()) {
    const auto entry = take_text(payload);
    if (!entry || !history.read(*entry)) {
      return malformed("entry " + std::to_string(run.entries.size() + 1) +
                       " of its journal is missing or malformed");
    }
    run.entries.emplace_back(*entry);
  }
  return run;
}

}  // namespace plumbline::host
