// The integer and mask dialects (FLOW-20 to FLOW-22). Values are BigInts, since a Number rounds
// past 53 bits.

import { Refusal } from "./refusal.mjs";
import { core_with } from "./vocabulary.mjs";

/** @import { Dialect } from "./engine.mjs" */
/** @import { Row } from "./vocabulary.mjs" */
/** @typedef {{constants: bigint[], variables: bigint[], output: bigint[]}} Memory */
/** @typedef {(values: bigint[], immediates: number[], memory: Memory) => bigint | void} Effect */

/** @type {Row} */
const CONSTANT = { opcodes: { constant: 0x90 }, arity: 0, pushes: true };

/** @type {Record<string, Effect>} */
const SHARED = {
  number: (_, immediates) => BigInt(index(immediates)),
  constant: (_, immediates, { constants }) => constants[index(immediates)] ?? fail("Unsupported"),
  var_get: (_, [slot], { variables }) => variables[slot],
  var_set: ([value], [slot], { variables }) => void (variables[slot] = value),
  print: ([value], _, { output }) => void output.push(value),
};

/** @type {Record<string, Effect>} */
const INTEGER = {
  ...SHARED,
  add: ([a, b]) => checked(a + b),
  sub: ([a, b]) => checked(a - b),
  mul: ([a, b]) => checked(a * b),
  // BigInt's `/` and `%` truncate toward zero, as the spec does. Python's, for one, do not.
  div: ([a, b]) => (b === 0n ? fail("DivideByZero") : checked(a / b)),
  mod: ([a, b]) => (b === 0n ? fail("DivideByZero") : a % b),
  abs: ([a]) => checked(a < 0n ? -a : a),
  neg: ([a]) => checked(-a),
  eq: ([a, b]) => BigInt(a === b),
  neq: ([a, b]) => BigInt(a !== b),
  lt: ([a, b]) => BigInt(a < b),
  lte: ([a, b]) => BigInt(a <= b),
  gt: ([a, b]) => BigInt(a > b),
  gte: ([a, b]) => BigInt(a >= b),
  and: ([a, b]) => BigInt(is_true(a) && is_true(b)),
  or: ([a, b]) => BigInt(is_true(a) || is_true(b)),
  not: ([a]) => BigInt(!is_true(a)),
  true: () => 1n,
  false: () => 0n,
  ternlog: (values, [table]) => ternlog(values.map(is_true).map(BigInt), table) & 1n,
  var_change: ([value], [slot], { variables }) => {
    variables[slot] = checked(variables[slot] + value);
  },
};

/** @type {Record<string, Effect>} */
const MASK = {
  ...SHARED,
  and: ([a, b]) => a & b,
  or: ([a, b]) => a | b,
  not: ([a]) => ~a,
  true: () => -1n,
  false: () => 0n,
  ternlog: (values, [table]) => ternlog(values, table),
  peel: (_, [slot], { variables }) => {
    // A BigInt has no top bit: without the wrap, peeling the set {63} would give -2^64, not 0.
    variables[slot] = BigInt.asIntN(64, variables[slot] & (variables[slot] - 1n));
  },
  clear: (stack) => void stack.splice(0),
};

export const DIALECTS = {
  integer: define([CONSTANT], INTEGER, (value) => (value < 0n ? 0n : value)),
  mask: define(
    [CONSTANT, { opcodes: { peel: 0x91 }, arity: 0 }, { opcodes: { clear: 0x92 } }],
    MASK,
    (set) => BigInt(BigInt.asUintN(64, set).toString(2).replaceAll("0", "").length),
  ),
};

/**
 * @param {Row[]} rows
 * @param {Record<string, Effect>} effects
 * @param {(value: bigint) => bigint} to_count
 */
function define(rows, effects, to_count) {
  const vocabulary = core_with(rows);
  /** @type {(memory: Memory) => Dialect<bigint>} */
  const working_on = (memory) => ({
    vocabulary,
    is_true,
    to_count,
    apply({ opcode, immediates }, values) {
      const effect = effects[vocabulary[opcode].name] ?? fail("Unsupported");
      return effect(values, immediates, memory);
    },
  });
  return { vocabulary, working_on };
}

/** @param {bigint} value */
function is_true(value) {
  return value !== 0n;
}

/** @param {number[]} immediates */
function index([low, middle, high]) {
  return low | (middle << 8) | (high << 16);
}

/** @param {bigint} value */
function checked(value) {
  return BigInt.asIntN(64, value) === value ? value : fail("Overflow");
}

/**
 * Works on all bits at once: each row that is set in the table adds the bits that match it.
 * @param {bigint[]} operands
 * @param {number} table
 */
function ternlog([a, b, c], table) {
  let result = 0n;
  for (let row = 0; row < 8; row++) {
    if (table & (1 << row)) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

/**
 * @param {string} cause
 * @returns {never}
 */
function fail(cause) {
  throw new Refusal(cause);
}
