// Turns flow's operations into calls on the engine, and its results into answers.

import { check } from "./check.mjs";
import { DIALECTS } from "./dialects.mjs";
import { Engine } from "./engine.mjs";

/** @import { Component } from "./adapter.mjs" */
/** @import { Event, Limits } from "./engine.mjs" */
/** @import { Program, Vocabulary } from "./vocabulary.mjs" */

/**
 * @typedef {object} Operation
 * @property {keyof DIALECTS} [dialect]
 * @property {[string | number, ...number[]][][]} bodies
 * @property {string[]} [constants]
 * @property {Record<string, string>} [variables]
 * @property {Partial<Record<keyof Limits, string>>} [limits]
 * @property {boolean} [trace]
 */

/** @returns {Component} */
export function open_flow() {
  // Each operation stands alone, so `reset` has nothing to forget.
  const operations = { reset: () => ({}), run: answer_run, check: answer_check };
  return { capabilities: [], operations };
}

/** @param {Operation} operation */
function answer_check({ dialect = "integer", bodies }) {
  const { vocabulary } = DIALECTS[dialect];
  return { problems: check(read_program(bodies, vocabulary), vocabulary) };
}

/** @param {Operation} operation */
function answer_run({ dialect = "integer", bodies, constants = [], variables, limits, trace }) {
  const { vocabulary, working_on } = DIALECTS[dialect];
  const memory = {
    constants: constants.map(BigInt),
    variables: read_variables(variables),
    output: [],
  };
  /** @type {object[]} */
  const events = [];
  /** @param {Event} event */
  const record = (event) => events.push({ ...event, passes: event.passes?.toString() });
  const observe = trace ? record : undefined;

  const program = read_program(bodies, vocabulary);
  const engine = new Engine(program, working_on(memory), read_limits(limits), observe);
  const error = engine.run();

  // JSON.stringify leaves out the fields that are undefined.
  return {
    variables: write_variables(memory.variables),
    stack: engine.stack.map(String),
    output: memory.output.map(String),
    steps: String(engine.steps),
    error,
    events: trace ? events : undefined,
  };
}

/**
 * @param {Operation["bodies"]} bodies
 * @param {Vocabulary} vocabulary
 * @returns {Program}
 */
function read_program(bodies, vocabulary) {
  return bodies.map((calls) =>
    calls.map(([verb, first = 0, second = 0, third = 0]) => ({
      opcode: typeof verb === "number" ? verb : vocabulary.findIndex(({ name }) => name === verb),
      immediates: [first, second, third],
    })),
  );
}

/**
 * @param {Record<string, string>} given
 * @returns {bigint[]}
 */
function read_variables(given = {}) {
  const variables = new Array(256).fill(0n);
  for (const [slot, value] of Object.entries(given)) variables[Number(slot)] = BigInt(value);
  return variables;
}

/** @param {bigint[]} variables */
function write_variables(variables) {
  /** @type {Record<string, string>} */
  const written = {};
  variables.forEach((value, slot) => {
    if (value !== 0n) written[slot] = String(value);
  });
  return written;
}

/**
 * @param {Operation["limits"]} given
 * @returns {Limits}
 */
function read_limits(given = {}) {
  return {
    iteration_cap: BigInt(given.iteration_cap ?? 100_000),
    max_depth: Number(given.max_depth ?? 64),
    max_steps: Number(given.max_steps ?? 100_000_000),
    max_stack: Number(given.max_stack ?? 65_536),
  };
}
