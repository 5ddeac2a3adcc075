// Internal. Reads source files for the core (PLAYGROUND-19).
#pragma once

#include "playground/core/project.h"
#include "playground/host/memory.h"
#include "plumbline/error.h"

namespace plumbline::host {

/// Parses it, with the prompts of the entry at its path in mind.
[[nodiscard]] Result<playground::Scanned> scan_text(const std::string& path, std::string_view text,
                                                    const playground::Map& map,
                                                    std::span<const std::string> own_words);

/// If the file is as it was, its prompts come from the memory, and have no spans.
[[nodiscard]] Result<playground::Scanned> scan_file(const std::string& path, const Memory& memory);

/// One that merely cannot be seen, as in a folder that may not be read, is not gone.
[[nodiscard]] bool is_gone(const std::string& path);

/// For one resolve. The words must outlive it.
[[nodiscard]] playground::Disk real_disk(std::span<const std::string> own_words);

}  // namespace plumbline::host
