// Objects, each with its own bytes, size and lifetime.
//
// A pointer is 64 bits: its object's number, over 40 bits of offset. Arithmetic moves only the
// offset, and must stay in the object. So a pointer never strays into another, and no address is
// guessed. Null is object 0, which has no bytes.
#pragma once

#include <deque>
#include <span>

#include "prover/path.h"

namespace plumbline::prover {

class Memory {
 public:
  /// One byte of a stored value, so that a value that is loaded whole is the term that was stored.
  struct Byte {
    Term of;
    unsigned index;
  };

  explicit Memory(Path& path) : path_(path) { allocate(path.number(0)); }

  /// A pointer to a new object, which holds anything.
  Term allocate(const Term& size);
  /// `offset` is signed, and has 128 bits so that working it out cannot wrap.
  Term advance(const Term& pointer, const Term& offset);

  std::vector<Byte> read(const Term& pointer, std::uint64_t count);
  void write(const Term& pointer, std::span<const Byte> bytes);
  /// Little-endian.
  Term load(const Term& pointer, std::uint64_t bytes);
  void store(const Term& pointer, const Term& value);

  /// Either way, the object then holds anything.
  void set_alive(const Term& pointer, bool is_alive);
  [[nodiscard]] bool is_alive(const Term& pointer) { return object_of(pointer).is_alive; }
  /// What the object holds is its first value, and so no change.
  void end_initialising(const Term& pointer, bool is_constant);

  /// Starts the pass of a loop that stands for them all. These objects now hold anything.
  void begin_pass(std::span<const Term> changing);
  /// Whether the pass left every other object as it found it.
  [[nodiscard]] bool has_kept_the_rest() const;

 private:
  struct Object {
    Term size;
    /// Bytes at known offsets are in `cells`, which hide those of the solver's array.
    Term array;
    std::map<std::uint64_t, Byte> cells{};
    bool is_alive = true;
    bool is_constant = false;
    // Since `begin_pass`.
    bool was_alive = false;
    bool may_change = false;
    bool has_changed = false;
  };

  Object& object_of(const Term& pointer);
  /// The object, once the bytes are shown to be in it. Unless their offset is known, its array then
  /// holds all of its cells.
  Object& reach(const Term& pointer, std::uint64_t count);
  Term any_contents();

  Path& path_;
  std::deque<Object> objects_;
};

}  // namespace plumbline::prover
