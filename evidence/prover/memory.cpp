#include "prover/memory.h"

#include <algorithm>

namespace plumbline::prover {
namespace {

constexpr unsigned offset_bits = 40;
constexpr std::uint64_t largest_offset = (std::uint64_t{1} << offset_bits) - 1;

Term offset_of(const Term& pointer) {
  if (!pointer.is_numeral()) return resize(slice(pointer, 0, offset_bits), 64).simplify();
  return pointer.ctx().bv_val(pointer.get_numeral_uint64() & largest_offset, 64);
}

Term term_of(const Memory::Byte& byte) { return slice(byte.of, 8 * byte.index, 8); }

}  // namespace

Term Memory::allocate(const Term& size) {
  if (path_.decide(z3::ugt(size, path_.number(largest_offset)))) {
    throw Undecided("an object may have 2^40 bytes or more");
  }
  objects_.push_back({size, any_contents()});
  return path_.number((objects_.size() - 1) << offset_bits);
}

Term Memory::advance(const Term& pointer, const Term& offset) {
  const Term moved = resize(offset_of(pointer), 128) + offset;
  path_.require(z3::ule(moved, resize(object_of(pointer).size, 128)),
                "a pointer leaves its object");
  return z3::concat(slice(pointer, offset_bits, 64 - offset_bits), slice(moved, 0, offset_bits))
      .simplify();
}

std::vector<Memory::Byte> Memory::read(const Term& pointer, std::uint64_t count) {
  const Object& object = reach(pointer, count);
  const Term offset = offset_of(pointer);
  std::vector<Byte> bytes;
  for (std::uint64_t i = 0; i < count; ++i) {
    if (offset.is_numeral() && object.cells.contains(offset.get_numeral_uint64() + i)) {
      bytes.push_back(object.cells.at(offset.get_numeral_uint64() + i));
    } else {
      bytes.push_back({z3::select(object.array, offset + path_.number(i)), 0});
    }
  }
  return bytes;
}

void Memory::write(const Term& pointer, std::span<const Byte> bytes) {
  Object& object = reach(pointer, bytes.size());
  if (object.is_constant) path_.refute("a constant is written to");
  object.has_changed = true;
  const Term offset = offset_of(pointer);
  for (std::uint64_t i = 0; i < bytes.size(); ++i) {
    if (offset.is_numeral()) {
      object.cells.insert_or_assign(offset.get_numeral_uint64() + i, bytes[i]);
    } else {
      object.array = z3::store(object.array, offset + path_.number(i), term_of(bytes[i]));
    }
  }
}

Term Memory::load(const Term& pointer, std::uint64_t bytes) {
  const std::vector<Byte> all = read(pointer, bytes);
  std::optional<Term> value;
  for (unsigned from = 0, count = 0; from < all.size(); from += count) {
    const auto& [of, index] = all[from];
    count = 1;
    while (from + count < all.size() && z3::eq(all[from + count].of, of) &&
           all[from + count].index == index + count) {
      ++count;
    }
    const Term part = slice(of, 8 * index, 8 * count);
    value = value ? z3::concat(part, *value) : part;
  }
  return value.value();
}

void Memory::store(const Term& pointer, const Term& value) {
  std::vector<Byte> bytes;
  for (unsigned i = 0; 8 * i < width(value); ++i) bytes.push_back({value, i});
  write(pointer, bytes);
}

void Memory::set_alive(const Term& pointer, bool is_alive) {
  Object& object = object_of(pointer);
  object.is_alive = is_alive;
  object.has_changed = true;
  object.cells.clear();
  if (is_alive) object.array = any_contents();
}

void Memory::end_initialising(const Term& pointer, bool is_constant) {
  Object& object = object_of(pointer);
  object.is_constant = is_constant;
  object.has_changed = false;
}

void Memory::begin_pass(std::span<const Term> changing) {
  for (Object& object : objects_) {
    object.was_alive = object.is_alive;
    object.may_change = object.has_changed = false;
  }
  for (const Term& pointer : changing) {
    set_alive(pointer, is_alive(pointer));
    object_of(pointer).may_change = true;
  }
}

bool Memory::has_kept_the_rest() const {
  return std::ranges::all_of(objects_, [](const Object& object) {
    if (!object.has_changed) return true;
    return object.is_alive == object.was_alive && (object.may_change || !object.is_alive);
  });
}

Memory::Object& Memory::object_of(const Term& pointer) {
  const auto number = pointer.is_numeral()
                          ? pointer.get_numeral_uint64() >> offset_bits
                          : as_number(slice(pointer, offset_bits, 64 - offset_bits));
  if (!number || *number >= objects_.size()) throw Undecided("a pointer's object is not known");
  return objects_[*number];
}

Memory::Object& Memory::reach(const Term& pointer, std::uint64_t count) {
  Object& object = object_of(pointer);
  if (!object.is_alive) path_.refute("an object is used outside its lifetime");
  const Term offset = offset_of(pointer);
  // Nearly every access is of this kind, and the solver is slow even to say yes.
  const bool is_plainly_inside = offset.is_numeral() && object.size.is_numeral() &&
                                 offset.get_numeral_uint64() + count <= *as_number(object.size);
  if (!is_plainly_inside) {
    path_.require(z3::ule(offset + path_.number(count), object.size),
                  "an access is outside its object");
  }
  if (!offset.is_numeral()) {
    for (const auto& [at, byte] : object.cells) {
      object.array = z3::store(object.array, path_.number(at), term_of(byte));
    }
    object.cells.clear();
  }
  return object;
}

Term Memory::any_contents() {
  z3::context& z3 = path_.z3();
  return path_.fresh(z3.array_sort(z3.bv_sort(64), z3.bv_sort(8)));
}

}  // namespace plumbline::prover
