// Objects, each with its own bytes, size, alignment and lifetime.
//
// A pointer is 64 bits: its object's number, over 40 bits of offset. Arithmetic moves only the
// offset, and must stay in the object, so a pointer never strays into another. Null is object 0,
// which has no bytes. A program never sees those bits: as an integer a pointer is an address, of
// which almost nothing is known. A pointer that is read from any other bytes is just that integer.
// It can be compared, and not followed.
#pragma once

#include <deque>
#include <span>

#include "prover/path.h"

namespace llvm {
class MDNode;
}

namespace plumbline::prover {

/// The type by which memory is accessed, as the IR names it for the rules of aliasing. Null for
/// any.
using AccessType = const llvm::MDNode*;
[[nodiscard]] bool may_alias(AccessType one, AccessType other);

class Memory {
 public:
  /// One byte of a stored value, so that a value that is loaded whole is the term that was stored.
  struct Byte {
    Term of;
    unsigned index;
    bool is_of_a_pointer = false;
    AccessType type = nullptr;
  };

  enum class Contents : std::uint8_t {
    Unset,
    AnyBytes,
    /// Also any bytes, but what was there from the start is taken to be valid for its type.
    AnyValues,
  };

  explicit Memory(Path& path) : path_(path) { allocate(path.number(0), 1, Contents::AnyBytes); }

  Term allocate(const Term& size, std::uint64_t alignment, Contents contents);
  /// `offset` is signed, and has 128 bits so that working it out cannot wrap.
  Term advance(const Term& pointer, const Term& offset);
  Term address_of(const Term& pointer);
  /// Two integers that compare as the pointers do.
  std::pair<Term, Term> comparable(const Term& one, const Term& other, bool is_for_equality);

  void require_aligned(const Term& pointer, std::uint64_t alignment);
  void require_inside(const Term& pointer, std::uint64_t count);
  void require_equal_or_apart(const Term& one, const Term& other, std::uint64_t count);

  std::vector<Byte> read(const Term& pointer, std::uint64_t count, AccessType type = nullptr);
  void write(const Term& pointer, std::span<const Byte> bytes);
  /// Little-endian. Some of the result may be unset.
  Term load(const Term& pointer, std::uint64_t bytes, AccessType type = nullptr);
  Term load_pointer(const Term& pointer, AccessType type);
  void store(const Term& pointer, const Term& value, bool is_a_pointer, AccessType type = nullptr);
  /// Whether it is a byte of `AnyValues`, as it was from the start.
  [[nodiscard]] bool is_given(const Term& value) const;

  /// Either way, the object is then unset.
  void set_alive(const Term& pointer, bool is_alive);
  [[nodiscard]] bool is_alive(const Term& pointer) { return object_of(pointer).is_alive; }
  /// What the object holds is its first value, and so no change.
  void make_constant(const Term& pointer);

  /// While a function that is said to be const or pure runs. It may write only its own variables,
  /// and unless it `may_read`, it reads only those and constants.
  void enter_pure(bool may_read) { pure_calls_.emplace_back(objects_.size(), may_read); }
  void leave_pure() { pure_calls_.pop_back(); }

  /// Starts the pass of a loop that stands for them all. What is set of these objects is now
  /// anything.
  void begin_pass(std::span<const Term> changing);
  /// Whether the pass left every other object as it found it, and unset no more of those.
  [[nodiscard]] bool has_kept_the_rest() const;

 private:
  struct Object {
    Term size;
    std::uint64_t alignment;
    /// Where it really is.
    Term address;
    /// Bytes at known offsets are in `cells` or are `unset`, which hide those of the solver's
    /// array.
    Term array;
    std::map<std::uint64_t, Byte> cells{};
    std::set<std::uint64_t> unset{};
    /// Those that the array's bytes were written by.
    std::set<AccessType> types{};
    bool is_alive = true;
    bool is_constant = false;
    bool is_a_variable = false;
    // Since `begin_pass`.
    std::set<std::uint64_t> was_unset{};
    bool was_alive = false;
    bool may_change = false;
    bool has_changed = false;
  };

  Object& object_of(const Term& pointer);
  /// The object, once the bytes are shown to be in it. Unless their offset is known, its array then
  /// holds all of its cells.
  Object& reach(const Term& pointer, std::uint64_t count, bool writes);
  void put_in_array(Object& object, const Term& offset, const Byte& byte);
  Term integer_of(std::span<const Byte> bytes);
  Term any_contents();

  Path& path_;
  std::deque<Object> objects_;
  std::vector<Term> given_arrays_;
  /// For each, the number of its first variable, and whether it may read.
  std::vector<std::pair<std::size_t, bool>> pure_calls_;
};

}  // namespace plumbline::prover
