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

/// Nothing if it is only an integer.
std::optional<std::uint64_t> object_number(const Term& pointer) {
  if (pointer.is_numeral()) return pointer.get_numeral_uint64() >> offset_bits;
  return as_number(slice(pointer, offset_bits, 64 - offset_bits));
}

bool is_set(const Memory::Byte& byte) {
  return prover::is_set(byte.of) || prover::is_set(slice(byte.of, 8 * byte.index, 8));
}

/// How many bytes at the start are of one value, in order.
unsigned run_length(std::span<const Memory::Byte> bytes) {
  unsigned count = 1;
  while (count < bytes.size() && z3::eq(bytes[count].of, bytes[0].of) &&
         bytes[count].index == bytes[0].index + count &&
         bytes[count].is_of_a_pointer == bytes[0].is_of_a_pointer) {
    ++count;
  }
  return count;
}

void refuse_another_type(AccessType written, AccessType read) {
  if (!may_alias(written, read)) throw Undecided("memory is read as another type than was written");
}

}  // namespace

Term Memory::allocate(const Term& size, std::uint64_t alignment, Contents contents) {
  if (path_.decide(z3::ugt(size, path_.number(largest_offset)))) {
    throw Undecided("an object may have 2^40 bytes or more");
  }
  // Anywhere but at null, and low enough for no offset to wrap.
  const Term address = objects_.empty() ? path_.number(0) : resize(path_.fresh(62), 64) + 1;
  objects_.push_back({size, alignment, address, any_contents()});
  Term pointer = path_.number((objects_.size() - 1) << offset_bits);
  if (contents == Contents::AnyValues) given_arrays_.push_back(objects_.back().array);
  objects_.back().is_a_variable = contents == Contents::Unset;
  if (contents == Contents::Unset) set_alive(pointer, true);
  return pointer;
}

Term Memory::advance(const Term& pointer, const Term& offset) {
  const Term moved = resize(offset_of(pointer), 128) + offset;
  path_.require(z3::ule(moved, resize(object_of(pointer).size, 128)),
                "a pointer leaves its object");
  return z3::concat(slice(pointer, offset_bits, 64 - offset_bits), slice(moved, 0, offset_bits))
      .simplify();
}

Term Memory::address_of(const Term& pointer) {
  return object_number(pointer) ? object_of(pointer).address + offset_of(pointer) : pointer;
}

/// One object may start where another ends, or where a dead one was. Constants may be merged.
std::pair<Term, Term> Memory::comparable(const Term& one, const Term& other, bool is_for_equality) {
  const auto first = object_number(one);
  const auto second = object_number(other);
  if (first && first == second) return {one, other};
  const auto is_inside = [&](const Term& pointer) {
    const Object& object = object_of(pointer);
    return object.is_alive && path_.decide(z3::ult(offset_of(pointer), object.size));
  };
  if (is_for_equality && first && second &&
      (as_number(one) == 0 || as_number(other) == 0 ||
       (!(object_of(one).is_constant && object_of(other).is_constant) && is_inside(one) &&
        is_inside(other)))) {
    return {path_.number(0), path_.number(1)};
  }
  return {address_of(one), address_of(other)};
}

void Memory::require_aligned(const Term& pointer, std::uint64_t alignment) {
  if (alignment == 1 || as_number(pointer) == 0) return;
  const bool is_plain = pointer.is_numeral() && pointer.get_numeral_uint64() % alignment == 0;
  if (object_of(pointer).alignment < alignment) path_.refute("a pointer may be misaligned");
  if (is_plain) return;
  path_.require((offset_of(pointer) & path_.number(alignment - 1)) == 0, "a pointer is misaligned");
}

void Memory::require_inside(const Term& pointer, std::uint64_t count) {
  const Object& object = object_of(pointer);
  if (!object.is_alive) path_.refute("an object is used outside its lifetime");
  const Term offset = offset_of(pointer);
  // Nearly every access is of this kind, and the solver is slow even to say yes.
  if (offset.is_numeral() && object.size.is_numeral() &&
      offset.get_numeral_uint64() + count <= *as_number(object.size)) {
    return;
  }
  path_.require(z3::ule(offset + path_.number(count), object.size),
                "an access is outside its object");
}

void Memory::require_equal_or_apart(const Term& one, const Term& other, std::uint64_t count) {
  if (&object_of(one) != &object_of(other)) return;
  const Term gap = offset_of(one) - offset_of(other);
  const Term size = path_.number(count);
  path_.require(gap == 0 || gap >= size || -gap >= size, "memcpy's two ranges overlap");
}

std::vector<Memory::Byte> Memory::read(const Term& pointer, std::uint64_t count, AccessType type) {
  const Object& object = reach(pointer, count, false);
  const Term offset = offset_of(pointer);
  for (AccessType written : object.types) refuse_another_type(written, type);
  if (!offset.is_numeral()) {
    Term meets_unset = path_.z3().bool_val(false);
    for (const std::uint64_t at : object.unset) {
      meets_unset = meets_unset || z3::ult(path_.number(at) - offset, path_.number(count));
    }
    if (path_.decide(meets_unset)) throw Undecided("a value that was never set may be used");
  }
  std::vector<Byte> bytes;
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t at = offset.is_numeral() ? offset.get_numeral_uint64() + i : UINT64_MAX;
    if (object.cells.contains(at)) {
      refuse_another_type(bytes.emplace_back(object.cells.at(at)).type, type);
    } else if (object.unset.contains(at)) {
      bytes.push_back({path_.unset(8), 0});
    } else {
      bytes.push_back({z3::select(object.array, offset + path_.number(i)), 0});
    }
  }
  return bytes;
}

void Memory::write(const Term& pointer, std::span<const Byte> bytes) {
  Object& object = reach(pointer, bytes.size(), true);
  if (object.is_constant) path_.refute("a constant is written to");
  object.has_changed = true;
  const Term offset = offset_of(pointer);
  for (std::uint64_t i = 0; i < bytes.size(); ++i) {
    if (!offset.is_numeral()) {
      if (!is_set(bytes[i])) throw Undecided("what was never set is copied to an unknown place");
      put_in_array(object, offset + path_.number(i), bytes[i]);
    } else if (const std::uint64_t at = offset.get_numeral_uint64() + i; is_set(bytes[i])) {
      object.cells.insert_or_assign(at, bytes[i]);
      object.unset.erase(at);
    } else {
      object.cells.erase(at);
      object.unset.insert(at);
    }
  }
}

void Memory::put_in_array(Object& object, const Term& offset, const Byte& byte) {
  object.array = z3::store(object.array, offset, integer_of({&byte, 1}));
  object.types.insert(byte.type);
}

Term Memory::integer_of(std::span<const Byte> bytes) {
  std::optional<Term> value;
  for (unsigned count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
    const Byte& first = bytes.front();
    count = run_length(bytes);
    const Term part =
        slice(first.is_of_a_pointer ? address_of(first.of) : first.of, 8 * first.index, 8 * count);
    value = value ? z3::concat(part, *value) : part;
  }
  return value.value();
}

Term Memory::load(const Term& pointer, std::uint64_t bytes, AccessType type) {
  return integer_of(read(pointer, bytes, type));
}

Term Memory::load_pointer(const Term& pointer, AccessType type) {
  const std::vector<Byte> bytes = read(pointer, 8, type);
  if (bytes[0].is_of_a_pointer && run_length(bytes) == 8) return bytes[0].of;
  Term integer = integer_of(bytes);
  if (!prover::is_set(integer)) return path_.unset(64);
  if (object_number(integer).value_or(0) != 0) throw Undecided("a pointer is made from a number");
  return integer;
}

void Memory::store(const Term& pointer, const Term& value, bool is_a_pointer, AccessType type) {
  std::vector<Byte> bytes;
  for (unsigned i = 0; 8 * i < width(value); ++i) bytes.push_back({value, i, is_a_pointer, type});
  write(pointer, bytes);
}

bool Memory::is_given(const Term& value) const {
  return value.is_app() && value.decl().decl_kind() == Z3_OP_SELECT &&
         std::ranges::any_of(given_arrays_, [&](auto& one) { return z3::eq(one, value.arg(0)); });
}

void Memory::set_alive(const Term& pointer, bool is_alive) {
  Object& object = object_of(pointer);
  object.is_alive = is_alive;
  object.has_changed = true;
  object.cells.clear();
  object.types.clear();
  for (std::uint64_t at = is_alive ? as_number(object.size).value() : 0; at-- > 0;) {
    object.unset.insert(object.unset.begin(), at);
  }
}

void Memory::make_constant(const Term& pointer) {
  Object& object = object_of(pointer);
  object.is_constant = true;
  object.has_changed = false;
}

void Memory::begin_pass(std::span<const Term> changing) {
  for (Object& object : objects_) {
    object.was_alive = object.is_alive;
    object.may_change = object.has_changed = false;
  }
  for (const Term& pointer : changing) {
    Object& object = object_of(pointer);
    for (const auto& [at, byte] : object.cells) object.types.insert(byte.type);
    object.cells.clear();
    object.array = any_contents();
    object.was_unset = object.unset;
    object.may_change = true;
  }
}

bool Memory::has_kept_the_rest() const {
  return std::ranges::all_of(objects_, [](const Object& object) {
    if (!object.has_changed) return true;
    if (!object.is_alive || !object.was_alive) return object.is_alive == object.was_alive;
    return object.may_change && std::ranges::includes(object.was_unset, object.unset);
  });
}

Memory::Object& Memory::object_of(const Term& pointer) {
  const auto number = object_number(pointer);
  if (!number || *number >= objects_.size()) throw Undecided("a pointer's object is not known");
  return objects_[*number];
}

Memory::Object& Memory::reach(const Term& pointer, std::uint64_t count, bool writes) {
  require_inside(pointer, count);
  Object& object = object_of(pointer);
  for (const auto& [first, may_read] : pure_calls_) {
    if (object.is_a_variable && object_number(pointer) >= first) continue;
    if (writes || !(may_read || object.is_constant)) {
      path_.refute("a function that is said to be const or pure is not");
    }
  }
  if (!offset_of(pointer).is_numeral()) {
    for (const auto& [at, byte] : object.cells) put_in_array(object, path_.number(at), byte);
    object.cells.clear();
  }
  return object;
}

Term Memory::any_contents() {
  z3::context& z3 = path_.z3();
  return path_.fresh(z3.array_sort(z3.bv_sort(64), z3.bv_sort(8)));
}

}  // namespace plumbline::prover
