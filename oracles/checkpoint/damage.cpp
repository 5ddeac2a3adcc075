// Each way to make an archive wrong, by the layer that it is done to.
#include <array>

#include "checkpoint/records.h"
#include "checkpoint/texts.h"

namespace plumbline::oracles::checkpoint {
namespace {

using Damage = std::string (*)(Choices&, Image&);

void flip_bit(Choices& choices, std::string& bytes, std::size_t first, std::size_t size) {
  char& byte = bytes.at(first + choices.up_to(size - 1));
  byte = static_cast<char>(static_cast<std::uint8_t>(byte) ^ (1U << choices.up_to(7)));
}

/// The first value that a byte may not have, or any above it.
std::uint8_t draw_from(Choices& choices, std::uint8_t first) {
  return choices.one_in(2) ? static_cast<std::uint8_t>(first + choices.up_to(255U - first)) : first;
}

std::uint32_t draw_newer_version(Choices& choices) {
  // 257 and 65,537 read as 1 in a narrower field, and the last two are negative in a signed one.
  return choices.pick(std::array<std::uint32_t, 6>{2, 3, 257, 65'537, 0x8000'0000, 0xFFFF'FFFF});
}

/// The format version, for damage that must be `Archive` whatever the version says.
std::uint32_t draw_version(Choices& choices) {
  return choices.one_in(3) ? draw_newer_version(choices) : 1;
}

Entry& any_entry(Choices& choices, Image& image, List list) {
  pad(image, list, 1);
  return image[list].at(choices.up_to(image[list].size() - 1));
}

FlowMemory& memory_of(Image& image) {
  return image.memory ? *image.memory : image.memory.emplace();
}

// Accidents, which leave the checksum wrong.

std::string cut_to_a_stub(Choices& choices, Image& image) {
  return encode(image).substr(0, choices.up_to(payload_offset + checksum_size - 1));
}

std::string cut(Choices& choices, Image& image) {
  const std::string bytes = encode(image);
  return bytes.substr(0, bytes.size() - 1 - (choices.one_in(2) ? choices.up_to(40) : 0));
}

std::string extended(Choices& choices, Image& image) {
  const std::string bytes = encode(image);
  return bytes + (choices.one_in(3) ? bytes : little_endian(choices.byte(), 1));
}

std::string flipped(Choices& choices, Image& image) {
  std::string bytes = encode(image);
  flip_bit(choices, bytes, 0, bytes.size());
  return bytes;
}

std::string version_overwritten(Choices& choices, Image& image) {
  return encode(image).replace(version_offset, 4, little_endian(draw_newer_version(choices), 4));
}

// Envelopes with a right checksum.

std::string flipped_in_envelope(Choices& choices, const Image& image, std::size_t offset) {
  std::string bytes = seal_as(draw_version(choices), lay_out(image).bytes);
  bytes.resize(bytes.size() - checksum_size);
  flip_bit(choices, bytes, offset, 8);
  return with_checksum(bytes);
}

std::string wrong_magic(Choices& choices, Image& image) {
  return flipped_in_envelope(choices, image, 0);
}

std::string wrong_length(Choices& choices, Image& image) {
  return flipped_in_envelope(choices, image, length_offset);
}

std::string version_zero(Choices&, Image& image) { return seal_as(0, lay_out(image).bytes); }

std::string newer(Choices& choices, Image& image) {
  // A later format may have any payload.
  const std::string payload = choices.one_in(2) ? draw_word(choices) : lay_out(image).bytes;
  const std::uint32_t version = draw_newer_version(choices);
  return seal_as(version, choices.one_in(4) ? "" : payload);
}

// Payloads that do not follow the layout.

std::string payload_cut(Choices& choices, Image& image) {
  const std::string payload = lay_out(image).bytes;
  return seal(payload.substr(0, payload.size() - 1 - choices.up_to(payload.size() - 1)));
}

std::string payload_extended(Choices& choices, Image& image) {
  return seal(lay_out(image).bytes + little_endian(choices.up_to(2), 1));
}

/// The one damage that may leave a good archive, of another run.
std::string payload_flipped(Choices& choices, Image& image) {
  std::string payload = lay_out(image).bytes;
  flip_bit(choices, payload, 0, payload.size());
  return seal(payload);
}

std::string bad_class_version(Choices& choices, Image& image) {
  std::string payload = lay_out(image).bytes;
  flip_bit(choices, payload, 0, 8);
  return seal(payload);
}

std::string bad_memory_flag(Choices& choices, Image& image) {
  Payload payload = lay_out(image);
  payload.bytes.at(payload.memory_flag) = static_cast<char>(draw_from(choices, 2));
  return seal(payload.bytes);
}

std::string with_huge_size(Choices& choices, std::string payload, std::size_t offset) {
  if (choices.one_in(2)) {
    // The low half stays right, which is all that a reader with 32-bit sizes would see.
    flip_bit(choices, payload, offset + 4, 4);
    return seal(payload);
  }
  const std::uint64_t size = choices.one_in(3) ? UINT64_MAX : std::uint64_t{1} << 40U;
  return seal(payload.replace(offset, 8, little_endian(size, 8)));
}

std::string huge_count(Choices& choices, Image& image) {
  const Payload payload = lay_out(image);
  return with_huge_size(choices, payload.bytes, choices.pick(payload.counts));
}

std::string huge_length(Choices& choices, Image& image) {
  pad(image, choices.pick(lists), 1);
  const Payload payload = lay_out(image);
  return with_huge_size(choices, payload.bytes, choices.pick(payload.lengths));
}

// Runs that no operations could have made.

std::string bad_factor(Choices& choices, Image& image) {
  image.factor = choices.one_in(2) ? draw_from(choices, max_factor + 1) : 0;
  // Empty lists fit under any ceiling, so only the check of the factor can refuse these.
  return encode(choices.one_in(2) ? Image{.factor = image.factor} : image);
}

std::string bad_kind(Choices& choices, Image& image) {
  const List list = choices.one_in(2) ? List::Effects : List::Corrections;
  const std::uint8_t kind = draw_from(choices, kinds(list));
  any_entry(choices, image, list).kind = kind;
  return encode(image);
}

std::string past_ceiling(Choices& choices, Image& image) {
  const List list = choices.pick(lists);
  pad(image, list, ceiling(list, image.factor) + 1);
  return encode(image);
}

std::string repeated(Choices& choices, Image& image) {
  const List list = choices.pick(std::array{List::Steps, List::Effects, List::Evidence});
  const Entry again{any_entry(choices, image, list).text, draw_kind(choices, list)};
  pad(image, list, choices.up_to(40));
  image[list].push_back(again);
  return encode(image);
}

std::string with_text(Choices& choices, Image& image, List list, const std::string& text) {
  any_entry(choices, image, list).text = text;
  return encode(image);
}

std::string empty_text(Choices& choices, Image& image) {
  return with_text(choices, image, choices.pick(lists), "");
}

std::string long_text(Choices& choices, Image& image) {
  const List list = choices.pick(lists);
  return with_text(choices, image, list, draw_long_text(choices, text_limit(list) + 1));
}

std::string malformed_text(Choices& choices, Image& image) {
  const List list = choices.pick(lists);
  return with_text(choices, image, list, draw_malformed_text(choices));
}

/// Together the two texts are UTF-8.
std::string split_character(Choices& choices, Image& image) {
  const List list = choices.pick(lists);
  const std::string character = choices.pick(std::array{"\u00E9", "\u20AC", "\U0001F600"});
  pad(image, list, 2);
  image[list][0].text += character.front();
  image[list][1].text.insert(0, character.substr(1));
  return encode(image);
}

std::string too_many_acknowledged(Choices& choices, Image& image) {
  const std::uint64_t excess = choices.one_in(3) ? std::uint64_t{1} << 32U : 1;
  memory_of(image).acknowledged = image[List::Corrections].size() + excess;
  return encode(image);
}

std::string bad_answer(Choices& choices, Image& image) {
  std::string& answers = memory_of(image).answers;
  if (answers.empty()) answers.resize(1);
  const std::uint8_t answer = draw_from(choices, 2);
  answers.at(choices.up_to(answers.size() - 1)) = static_cast<char>(answer);
  return encode(image);
}

std::string too_many_answers(Choices&, Image& image) {
  // A large factor would make a record of megabytes.
  if (image.factor > 2) image.factor = 1;
  memory_of(image).answers.resize(answer_ceiling(image.factor) + 1);
  return encode(image);
}

}  // namespace

std::string draw_bad_record(Choices& choices) {
  // Malformed texts are listed twice, since they have the most forms.
  static constexpr auto damages = std::to_array<Damage>({
      cut_to_a_stub,
      cut,
      extended,
      flipped,
      version_overwritten,
      wrong_magic,
      wrong_length,
      version_zero,
      newer,
      payload_cut,
      payload_extended,
      payload_flipped,
      bad_class_version,
      bad_memory_flag,
      huge_count,
      huge_length,
      bad_factor,
      bad_kind,
      past_ceiling,
      repeated,
      empty_text,
      long_text,
      malformed_text,
      malformed_text,
      split_character,
      too_many_acknowledged,
      bad_answer,
      too_many_answers,
  });
  const Damage damage = choices.pick(damages);
  Image image = draw_image(choices);
  return damage(choices, image);
}

}  // namespace plumbline::oracles::checkpoint
