// What the engine knows about each opcode (FLOW-2, FLOW-3 and FLOW-5).

/** @typedef {{opcode: number, immediates: number[]}} Call There are always three immediates. */
/** @typedef {Call[][]} Program */

/**
 * @typedef {object} Verb
 * @property {string} name
 * @property {number | null} arity How many operands it pops, or null if it is uncovered.
 * @property {boolean} pushes
 * @property {number} bodies How many of its leading immediates name bodies.
 */

/** @typedef {Verb[]} Vocabulary It has a verb for each of the 256 opcodes. */

/** @typedef {Partial<Verb> & {opcodes: Record<string, number>}} Row Verbs of the same shape. */

/** @type {Row[]} */
const CORE = [
  {
    opcodes: { if: 0x01, repeat: 0x03, repeat_until: 0x04, while: 0x05, for_each: 0x07 },
    arity: 1,
    bodies: 1,
  },
  { opcodes: { if_else: 0x02 }, arity: 1, bodies: 2 },
  { opcodes: { forever: 0x06, proc_def: 0x83 }, arity: 0, bodies: 1 },
  { opcodes: { for_range: 0x08 }, arity: 3, bodies: 1 },
  { opcodes: { wait: 0x09, wait_until: 0x0a }, arity: 1 },
  { opcodes: { stop: 0x0b, break: 0x0c, continue: 0x0d }, arity: 0 },
  { opcodes: { return: 0x0e } },
  { opcodes: { true: 0x23, false: 0x24, number: 0x46, var_get: 0x80 }, arity: 0, pushes: true },
  { opcodes: { not: 0x22, abs: 0x47, neg: 0x48 }, arity: 1, pushes: true },
  { opcodes: { and: 0x20, or: 0x21, eq: 0x30, neq: 0x31 }, arity: 2, pushes: true },
  { opcodes: { lt: 0x32, lte: 0x33, gt: 0x34, gte: 0x35 }, arity: 2, pushes: true },
  { opcodes: { add: 0x40, sub: 0x41, mul: 0x42, div: 0x43, mod: 0x45 }, arity: 2, pushes: true },
  { opcodes: { ternlog: 0x86 }, arity: 3, pushes: true },
  { opcodes: { print: 0x6b, var_set: 0x81, var_change: 0x82 }, arity: 1 },
];

/** @type {Verb} */
const UNCOVERED = { name: "", arity: null, pushes: false, bodies: 0 };

export const LOOPS_WITH_A_SPAN = new Set(["while", "repeat_until"]);
const RUN_BY_THE_ENGINE = new Set(["if", "if_else", "repeat", ...LOOPS_WITH_A_SPAN]);

/**
 * @param {Row[]} rows The dialect's own verbs, from 0x90 up.
 * @returns {Vocabulary}
 */
export function core_with(rows) {
  const vocabulary = Array.from({ length: 256 }, () => UNCOVERED);
  for (const { opcodes, ...shape } of [...CORE, ...rows]) {
    for (const [name, opcode] of Object.entries(opcodes)) {
      vocabulary[opcode] = { ...UNCOVERED, ...shape, name };
    }
  }
  return vocabulary;
}

/**
 * Whether an opcode is control flow that the engine does not run.
 * @param {number} opcode
 * @param {Verb} verb
 */
export function is_refused(opcode, verb) {
  const is_control_flow = (opcode >= 0x01 && opcode <= 0x1f) || verb.bodies > 0;
  return is_control_flow && !RUN_BY_THE_ENGINE.has(verb.name);
}
