// What can be known about a program without running it. The engine shares the first three rules.

import { LOOPS_WITH_A_SPAN, is_refused } from "./vocabulary.mjs";

/** @import { Call, Program, Vocabulary } from "./vocabulary.mjs" */
/** @typedef {{body: number, call: number}} Position */
/** @typedef {Position & {code: string, cause?: string}} Problem */

const MAX_BODIES = 256;
const MAX_CALLS = 65_535;

/**
 * FLOW-1 and FLOW-4.
 * @param {Program} program
 * @returns {Problem | undefined}
 */
export function size_problem(program) {
  if (program.length > MAX_BODIES) return { code: "Limit", body: MAX_BODIES, call: 0 };
  const too_long = program.findIndex((calls) => calls.length > MAX_CALLS);
  if (too_long >= 0) return { code: "Limit", body: too_long, call: MAX_CALLS };
  if (program.length === 0) return { code: "MissingEntryBody", body: 0, call: 0 };
  return undefined;
}

/**
 * Whether a call may enter this body (FLOW-8).
 * @param {Program} program
 * @param {number} body
 */
export function resolves(program, body) {
  return body > 0 && body < program.length;
}

/**
 * Finds where a loop's condition begins (FLOW-10), or why it has none (FLOW-11). A void call yields
 * no operand, so it lengthens the span instead of ending it.
 * @param {Call[]} calls
 * @param {number} loop The loop call's index.
 * @param {Vocabulary} vocabulary
 * @returns {{start: number} | {code: string}}
 */
export function find_span(calls, loop, vocabulary) {
  let owed = 1;
  for (let start = loop - 1; start >= 0; start--) {
    const { arity, pushes, bodies } = vocabulary[calls[start].opcode];
    if (bodies > 0) return { code: "UnhandledControlFlow" };
    if (arity === null) return { code: "UncoveredArity" };
    if (pushes) owed -= 1;
    owed += arity;
    if (owed === 0) return { start };
  }
  return { code: "StackUnderflow" };
}

/**
 * The static check (FLOW-19).
 * @param {Program} program
 * @param {Vocabulary} vocabulary
 * @returns {Problem[]}
 */
export function check(program, vocabulary) {
  const unfit = size_problem(program);
  if (unfit) return [unfit];

  const reach = reachable_bodies(program, vocabulary);
  /** @type {Problem[]} */
  const problems = [];
  for (const [body, calls] of program.entries()) {
    for (const [call, { opcode }] of calls.entries()) {
      /** @param {string} code */
      const report = (code) => problems.push({ code, body, call });
      if (is_refused(opcode, vocabulary[opcode])) report("UnhandledControlFlow");
      if (LOOPS_WITH_A_SPAN.has(vocabulary[opcode].name)) {
        const span = find_span(calls, call, vocabulary);
        if ("code" in span) report(span.code);
      }
      const named = references(calls[call], vocabulary);
      const resolved = named.filter((target) => resolves(program, target));
      if (resolved.length < named.length) report("UnresolvedBody");
      if (resolved.some((target) => reach[target].has(body))) report("RecursionDepth");
    }
  }
  return problems;
}

/**
 * The bodies that a branch or loop names. A refused call's are not followed.
 * @param {Call} call
 * @param {Vocabulary} vocabulary
 */
function references({ opcode, immediates }, vocabulary) {
  const verb = vocabulary[opcode];
  return is_refused(opcode, verb) ? [] : immediates.slice(0, verb.bodies);
}

/**
 * @param {Program} program
 * @param {Vocabulary} vocabulary
 * @returns {Set<number>[]} For each body, itself and all that it leads to.
 */
function reachable_bodies(program, vocabulary) {
  const edges = program.map((calls) => {
    const named = calls.flatMap((call) => references(call, vocabulary));
    return new Set(named.filter((target) => resolves(program, target)));
  });
  return program.map((_, from) => {
    const found = new Set([from]);
    // A loop over a Set also visits what is added on the way.
    for (const body of found) edges[body].forEach((target) => found.add(target));
    return found;
  });
}
