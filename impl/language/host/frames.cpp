#include "language/host/frames.h"

#include <algorithm>

#include "plumbline/internal/text.h"

namespace plumbline::lsp {
namespace {

constexpr std::size_t max_header_bytes = 8192;
constexpr std::size_t max_body_bytes = std::size_t{64} << 20U;

std::string_view trim(std::string_view text) {
  return text::trim(text, [](char32_t c) { return c == ' ' || c == '\t' || c == '\r'; });
}

bool is_field_name(std::string_view lower) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  return !lower.empty() && lower.find_first_not_of(allowed) == std::string_view::npos;
}

}  // namespace

std::string header_for(std::string_view body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n";
}

void FrameReader::add(std::string_view bytes) {
  buffer_.erase(0, used_).append(bytes);
  used_ = 0;
}

/// LANGUAGE-15
Result<> FrameReader::read_header_line(std::string_view line) {
  if (line.empty()) {
    // Some servers end a body with a line break that its length leaves out.
    in_body_ = has_fields_;
    if (!in_body_ || length_) return {};
    return refuse(Code::Protocol, "the server sent a header with no Content-Length");
  }
  const std::size_t colon = line.find(':');
  const std::string name = text::ascii_lower(trim(line.substr(0, colon)));
  if (colon == std::string_view::npos || !is_field_name(name)) {
    return refuse(Code::Protocol,
                  "the server sent " + text::quote(line) + ", which is no LSP header");
  }
  has_fields_ = true;
  if (name != "content-length") return {};
  const auto length = text::to_count(trim(line.substr(colon + 1)));
  if (!length || length_.value_or(*length) != length) {
    return refuse(Code::Protocol, "the server sent a bad length: " + text::quote(line));
  }
  if (length > max_body_bytes) return refuse(Code::Limit, "the server's message is over 64 MiB");
  length_ = length;
  return {};
}

/// LANGUAGE-15
Result<std::optional<std::string>> FrameReader::next() {
  while (!in_body_) {
    const std::string_view rest = std::string_view(buffer_).substr(used_);
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    if (header_bytes_ + end >= max_header_bytes) {
      return refuse(Code::Limit, "the server's header is over 8 KiB");
    }
    if (end == rest.size()) return std::nullopt;
    used_ += end + 1;
    header_bytes_ += end + 1;
    if (auto read = read_header_line(trim(rest.substr(0, end))); !read) {
      return std::unexpected(read.error());
    }
  }
  if (buffer_.size() - used_ < *length_) return std::nullopt;
  std::string body = buffer_.substr(used_, *length_);
  used_ += body.size();
  header_bytes_ = 0;
  has_fields_ = in_body_ = false;
  length_.reset();
  return body;
}

}  // namespace plumbline::lsp
