// Internal. Takes a store's entries along to where their project now is (PLAYGROUND-30).
#pragma once

#include "os/file.h"
#include "playground/host/memory.h"

namespace plumbline::host {

/// `home` is the store's folder, and `given` are the files and folders that a command is about. All
/// are real paths. It returns the entries that it moved.
std::vector<playground::Slot> follow_project(Memory& memory, const os::Path& home,
                                             std::span<const os::Path> given);

}  // namespace plumbline::host
