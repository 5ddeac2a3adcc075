#include "os/lines.h"

#include <istream>

namespace plumbline::os {

Result<std::optional<std::string>> read_line(std::istream& input, std::size_t most_bytes) {
  std::string line;
  while (true) {
    const int next = input.rdbuf()->sbumpc();
    const bool ended = next == std::istream::traits_type::eof();
    if (ended || next == '\n') {
      if (line.find_first_not_of(" \t\r") != std::string::npos) return line;
      if (ended) return std::nullopt;
      line.clear();
    } else if (line.size() == most_bytes) {
      return refuse(Code::Limit,
                    "a line is longer than the limit of " + std::to_string(most_bytes) + " bytes");
    } else {
      line += static_cast<char>(next);
    }
  }
}

}  // namespace plumbline::os
