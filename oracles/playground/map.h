// The resolver's memory: PLAYGROUND-5 to 9.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/oracle.h"
#include "playground/wire/cases.h"

namespace plumbline::oracles::playground {

using namespace cases::playground;

/// The `find` functions give null if there is no such thing. `resolve` ends their results' lives.
class Map {
 public:
  [[nodiscard]] std::uint32_t updated_at() const { return updated_at_; }
  [[nodiscard]] const std::vector<ShownFile>& entries() const { return entries_; }

  [[nodiscard]] const ShownFile* find_path(const std::string& path) const;
  [[nodiscard]] const ShownFile* find_id(const std::string& id) const;
  [[nodiscard]] const ShownPrompt* find_prompt(const Reference& reference) const;

  /// PLAYGROUND-6, for a source that parses.
  [[nodiscard]] const ShownFile* find_file(const Source& source,
                                           const std::vector<std::string>& gone,
                                           Notes& notes) const;

  /// PLAYGROUND-7, for a source that parses. Afterwards its entry is the one at its path.
  void resolve(const Source& source, const std::vector<std::string>& gone, std::uint32_t now,
               Notes& notes);

  /// The same, with the entry and the matches chosen by the caller. A null entry makes a new file.
  void resolve_as(const Source& source, const ShownFile* found, const Matched& matched,
                  std::uint32_t now, Notes& notes);

  /// A case has one series of ids, which `project` draws on too.
  std::string fresh_id() { return "id" + std::to_string(++ids_used_); }

  bool operator==(const Map&) const = default;

 private:
  std::vector<ShownPrompt> resolve_prompts(const ShownFile& entry, const Source& source,
                                           const Matched& result, std::uint32_t now, Notes& notes);

  std::uint32_t updated_at_ = 0;
  std::vector<ShownFile> entries_;
  std::uint32_t ids_used_ = 0;
};

}  // namespace plumbline::oracles::playground
