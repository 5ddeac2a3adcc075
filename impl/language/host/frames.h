// Internal. LSP's base protocol: a header, a blank line and a body (LANGUAGE-15).
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "plumbline/error.h"

namespace plumbline::lsp {

[[nodiscard]] std::string header_for(std::string_view body);
[[nodiscard]] inline std::string frame(std::string_view body) {
  return header_for(body).append(body);
}

/// Finds the bodies in a stream that arrives in any pieces. After an error it is of no more use.
class FrameReader {
 public:
  void add(std::string_view bytes);

  /// Nothing if more bytes are needed.
  [[nodiscard]] Result<std::optional<std::string>> next();

 private:
  Result<> read_header_line(std::string_view line);

  std::string buffer_;
  std::size_t used_ = 0;
  std::size_t header_bytes_ = 0;
  bool has_fields_ = false;
  bool in_body_ = false;
  std::optional<std::size_t> length_;
};

}  // namespace plumbline::lsp
