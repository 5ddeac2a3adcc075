// Identity in a project: PLAYGROUND-26, 27 and 29. It keeps whole texts and ranks every pair.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "common/oracle.h"
#include "playground/matching.h"

namespace plumbline::oracles::playground {

/// An id with a text, which an entry has or remembers.
struct NotedPrompt {
  std::string id;
  NamedText text;
  std::u32string form;
  bool typed = false;  ///< Its entry has had this text only while it was typed.
};

/// An entry of the map, with its note.
struct NotedEntry {
  std::string id;
  std::string path;
  std::vector<std::string> lines;
  std::vector<NotedPrompt> prompts;
  std::vector<NotedPrompt> remembered;  ///< The latest to leave first.
  bool deleted = false;
  bool displaced = false;  ///< It has lost its path, and leaves the map when the operation ends.
};

class ProjectMap {
 public:
  Identified resolve(const Project& project, const std::function<std::string()>& fresh_id,
                     Notes& notes);

 private:
  std::vector<NotedEntry> entries_;
};

}  // namespace plumbline::oracles::playground
