#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "prover/machine.h"

namespace plumbline::prover {
namespace {

struct Part {
  std::uint64_t offset;
  llvm::Type* type;
};

/// Of a structure or an array. What lies between them is padding, which nothing sets.
std::vector<Part> parts_of(llvm::Type* type, const llvm::DataLayout& layout) {
  std::vector<Part> parts;
  if (auto* structure = llvm::dyn_cast<llvm::StructType>(type)) {
    for (unsigned i = 0; i < structure->getNumElements(); ++i) {
      parts.push_back(
          {layout.getStructLayout(structure)->getElementOffset(i), structure->getElementType(i)});
    }
  } else {
    llvm::Type* element = type->getArrayElementType();
    for (std::uint64_t i = 0; i < type->getArrayNumElements(); ++i) {
      parts.push_back({layout.getTypeAllocSize(element) * i, element});
    }
  }
  return parts;
}

/// One bit is how clang keeps a flag of its own. The bits beside any other such value are
/// undefined.
void refuse_part_of_a_byte(unsigned bits) {
  if (bits != 1 && bits % 8 != 0) throw Undecided("an integer's width is not known");
}

}  // namespace

Term Machine::allocate(llvm::Type* type, llvm::Align alignment) {
  return frames_.back().objects.emplace_back(memory_.allocate(
      path_.number(layout_.getTypeAllocSize(type)), alignment.value(), Memory::Contents::Unset));
}

/// An object is made when it is first named.
Term Machine::address_of(const llvm::GlobalObject& global) {
  if (globals_.contains(&global)) return globals_.at(&global);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global);
  if (global.hasExternalWeakLinkage() || llvm::isa<llvm::GlobalIFunc>(global) ||
      (variable && (!variable->hasDefinitiveInitializer() || variable->isThreadLocal()))) {
    throw Undecided("the value is not in the harness: " + global.getName().str());
  }
  // Earlier calls may have left anything in one that can change.
  const bool is_constant = variable != nullptr && variable->isConstant();
  const std::uint64_t size =
      variable ? layout_.getTypeAllocSize(variable->getValueType()).getFixedValue() : 0;
  Term pointer =
      memory_.allocate(path_.number(size), global.getAlign().valueOrOne().value(),
                       is_constant ? Memory::Contents::Unset : Memory::Contents::AnyValues);
  globals_.emplace(&global, pointer);
  if (is_constant) {
    initialise(pointer, *variable->getInitializer());
    memory_.make_constant(pointer);
  }
  return pointer;
}

void Machine::initialise(const Term& pointer, const llvm::Constant& constant) {
  llvm::Type* type = constant.getType();
  if (!type->isAggregateType()) return store(pointer, value_of(&constant), type, nullptr);
  for (unsigned i = 0; const Part& part : parts_of(type, layout_)) {
    initialise(path_.number(pointer.get_numeral_uint64() + part.offset),
               *constant.getAggregateElement(i++));
  }
}

/// It must stay in its object at each step, and not only at the last.
Term Machine::element(const llvm::GEPOperator& indexing) {
  if (indexing.hasNoUnsignedWrap() || indexing.getInRange()) {
    throw Undecided("an instruction's flag is not known");
  }
  Term pointer = use(indexing.getPointerOperand());
  for (auto at = llvm::gep_type_begin(indexing); at != llvm::gep_type_end(indexing); ++at) {
    if (bits_of(at.getOperand()->getType()) > 64) throw Undecided("an index is too wide");
    const Term index = resize(use(at.getOperand()), 128, true);
    llvm::StructType* type = at.getStructTypeOrNull();
    const auto field = static_cast<unsigned>(type ? as_number(index).value() : 0);
    const Term offset =
        type ? path_.number(layout_.getStructLayout(type)->getElementOffset(field), 128)
             : index * path_.number(at.getSequentialElementStride(layout_), 128);
    if (as_number(offset) != 0) pointer = memory_.advance(pointer, offset);
  }
  return pointer;
}

Term Machine::load(const Term& pointer, llvm::Type* type, AccessType access) {
  const unsigned bits = bits_of(type);
  if (type->isPointerTy()) return memory_.load_pointer(pointer, access);
  if (!type->isAggregateType()) {
    refuse_part_of_a_byte(bits);
    return resize(memory_.load(pointer, (bits + 7) / 8, access), bits);
  }
  Term whole = path_.unset(bits);
  for (const auto& [offset, part] : parts_of(type, layout_)) {
    const auto first = static_cast<unsigned>(8 * offset);
    const unsigned end = first + bits_of(part);
    Term joined = load(memory_.advance(pointer, path_.number(offset, 128)), part, access);
    if (first > 0) joined = z3::concat(joined, slice(whole, 0, first));
    whole = end < bits ? z3::concat(slice(whole, end, bits - end), joined) : joined;
  }
  return whole;
}

void Machine::store(const Term& pointer, const Term& value, llvm::Type* type, AccessType access) {
  const unsigned bits = bits_of(type);
  if (!type->isAggregateType()) {
    refuse_part_of_a_byte(bits);
    return memory_.store(pointer, resize(value, (bits + 7) / 8 * 8), type->isPointerTy(), access);
  }
  memory_.store(pointer, path_.unset(bits), false);
  for (const auto& [offset, part] : parts_of(type, layout_)) {
    store(memory_.advance(pointer, path_.number(offset, 128)),
          slice(value, static_cast<unsigned>(8 * offset), bits_of(part)), part, access);
  }
}

/// The copy of a structure lists an offset, a size and a type for each member.
void Machine::copy(const llvm::CallBase& site, const Term& to, const Term& from,
                   std::uint64_t count) {
  std::vector<Memory::Byte> bytes =
      memory_.read(from, count, site.getMetadata(llvm::LLVMContext::MD_tbaa));
  const llvm::MDNode* members = site.getMetadata(llvm::LLVMContext::MD_tbaa_struct);
  for (unsigned i = 0; members && i < members->getNumOperands(); i += 3) {
    const auto number = [&](unsigned at) {
      return llvm::mdconst::extract<llvm::ConstantInt>(members->getOperand(at))->getZExtValue();
    };
    const auto* type = llvm::cast<llvm::MDNode>(members->getOperand(i + 2));
    for (std::uint64_t at = number(i); at < std::min(number(i) + number(i + 1), count); ++at) {
      if (!may_alias(bytes[at].type, type)) {
        throw Undecided("memory is read as another type than was written");
      }
      bytes[at].type = type;
    }
  }
  // A plain copy of bytes may be read as any type.
  if (!members) {
    for (Memory::Byte& byte : bytes) byte.type = nullptr;
  }
  memory_.write(to, bytes);
}

}  // namespace plumbline::prover
