// Formats 2 and 3 have the envelope of format 1:
//
//     "PLUMBRUN" | version: 4 | payload length: 8 | payload | XXH64 of all before it: 8
//
// The payload is texts, each its length in 8 bytes and then its bytes: the run's archive in format
// 1, and then each entry of its journal. The envelope's length says where they end.
#include "durable/core/archive.h"

#include <algorithm>

#include <xxhash.h>

#include "durable/core/history.h"

namespace plumbline::durable {
namespace {

constexpr std::string_view format_2("PLUMBRUN\2\0\0\0", 12);
constexpr std::string_view format_3("PLUMBRUN\3\0\0\0", 12);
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

bool has_a_list(std::span<const std::string> entries) {
  return std::ranges::any_of(entries, [](const auto& entry) { return entry.starts_with("list"); });
}

/// CHECKPOINT-30
Result<std::string> to_archive(const WholeRun& run) {
  auto record = checkpoint::to_record(run.own);
  if (!record || run.entries.empty()) return record;
  std::size_t length = number_bytes + record->size();
  for (const std::string& entry : run.entries) length += number_bytes + entry.size();
  std::string bytes(has_a_list(run.entries) ? format_3 : format_2);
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
  // The checkpoint says this only of an envelope whose length and checksum are right.
  const bool has_a_journal = bytes.starts_with(format_2) || bytes.starts_with(format_3);
  if (own.error().code != Code::NewerVersion || !has_a_journal) {
    return std::unexpected(own.error());
  }
  bytes.remove_prefix(format_2.size());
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

}  // namespace plumbline::durable
