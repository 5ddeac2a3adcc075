// Runs a program's control flow (FLOW-4 to FLOW-18). It never looks inside a value.
//
// Recursion would overflow the native stack under a large `max_depth`. So each body is a generator,
// which yields the body that it wants to enter, and `run` keeps the open ones in a list.

import { find_span, resolves, size_problem } from "./check.mjs";
import { Refusal } from "./refusal.mjs";
import { LOOPS_WITH_A_SPAN, is_refused } from "./vocabulary.mjs";

/** @import { Position, Problem } from "./check.mjs" */
/** @import { Call, Program, Vocabulary } from "./vocabulary.mjs" */

/**
 * All that the engine leaves to others. A dialect fails by throwing a Refusal with its cause.
 * @template Value
 * @typedef {object} Dialect
 * @property {Vocabulary} vocabulary
 * @property {(value: Value) => boolean} is_true
 * @property {(value: Value) => bigint} to_count
 * @property {(call: Call, values: Value[]) => Value | void} apply A covered call gets a copy of its
 *   operands. An uncovered call gets the stack itself.
 */

/**
 * The cap is compared with a count that may need all 64 bits. No run gets near enough to 2^53 for
 * the rounding of the other limits to show.
 * @typedef {object} Limits
 * @property {bigint} iteration_cap
 * @property {number} max_depth
 * @property {number} max_steps
 * @property {number} max_stack
 */

/** @typedef {Position & {event: string, passes?: bigint, decision?: boolean}} Event */
/** @typedef {Generator<Frame, void, void>} Frame A body that is under way. */

/** Unwinds a run at its first error. */
class Halt extends Error {
  /**
   * @param {string} code
   * @param {Position} at
   * @param {string} [cause]
   */
  constructor(code, at, cause) {
    super(code);
    this.problem = { code, ...at, cause };
  }
}

/**
 * One run. Each method makes its checks in the order of FLOW-17.
 * @template Value
 */
export class Engine {
  /** @type {Value[]} */
  stack = [];
  steps = 0;
  /** @type {Frame[]} */
  #frames = [];

  /**
   * @param {Program} program
   * @param {Dialect<Value>} dialect
   * @param {Limits} limits
   * @param {(event: Event) => void} [observe]
   */
  constructor(program, dialect, limits, observe) {
    this.program = program;
    this.dialect = dialect;
    this.limits = limits;
    this.observe = observe;
  }

  /** @returns {Problem | undefined} The error, if any. `stack` and `steps` show how far it got. */
  run() {
    const unfit = size_problem(this.program);
    if (unfit) return unfit;
    try {
      this.#charge({ body: 0, call: 0 });
      this.#frames.push(this.#run_body(0));
      while (this.#frames.length > 0) {
        const next = this.#frames[this.#frames.length - 1].next();
        if (next.done) this.#frames.pop();
        else this.#frames.push(next.value);
      }
      return undefined;
    } catch (error) {
      if (error instanceof Halt) return error.problem;
      throw error;
    }
  }

  /**
   * @param {number} body
   * @param {Position} [caller] The entry has none.
   * @returns {Frame}
   */
  *#run_body(body, caller) {
    const calls = this.program[body];
    for (let index = 0; index < calls.length; index++) {
      const call = calls[index];
      const at = { body, call: index };
      const verb = this.dialect.vocabulary[call.opcode];
      this.#begin_call(at);
      if (is_refused(call.opcode, verb)) throw new Halt("UnhandledControlFlow", at);

      if (verb.name === "if" || verb.name === "if_else") {
        const decision = this.dialect.is_true(this.#pop(at));
        this.observe?.({ event: "branch", ...at, decision });
        if (decision) yield this.#enter(call.immediates[0], at);
        else if (verb.name === "if_else") yield this.#enter(call.immediates[1], at);
      } else if (verb.name === "repeat") {
        yield* this.#repeat(call.immediates[0], at);
      } else if (LOOPS_WITH_A_SPAN.has(verb.name)) {
        yield* this.#conditional_loop(call.immediates[0], verb.name === "while", at);
      } else {
        this.#hand_to_dialect(call, at);
      }
    }
    if (caller) this.observe?.({ event: "leave", ...caller });
  }

  /**
   * @param {number} body
   * @param {Position} at
   * @returns {Frame}
   */
  *#repeat(body, at) {
    const value = this.#pop(at);
    const count = ask_dialect(() => this.dialect.to_count(value), at);
    if (count > this.limits.iteration_cap) throw new Halt("IterationCap", at);
    for (let passes = 0n; ; passes++) {
      const decision = passes < count;
      this.observe?.({ event: "test", ...at, passes, decision });
      if (!decision) return;
      yield this.#enter(body, at);
    }
  }

  /**
   * @param {number} body
   * @param {boolean} wanted The truth that asks for another pass.
   * @param {Position} at
   * @returns {Frame}
   */
  *#conditional_loop(body, wanted, at) {
    const span = find_span(this.program[at.body], at.call, this.dialect.vocabulary);
    if ("code" in span) throw new Halt(span.code, at);
    for (let passes = 0n; ; passes++) {
      const decision = this.dialect.is_true(this.#pop(at)) === wanted;
      this.observe?.({ event: "test", ...at, passes, decision });
      if (!decision) return;
      if (passes >= this.limits.iteration_cap) throw new Halt("IterationCap", at);
      yield this.#enter(body, at);
      this.#rerun_span(span.start, at);
    }
  }

  /**
   * The span has run once and holds no branch or loop, so all its calls are the dialect's.
   * @param {number} start
   * @param {Position} loop
   */
  #rerun_span(start, loop) {
    for (let call = start; call < loop.call; call++) {
      const at = { body: loop.body, call };
      this.#begin_call(at);
      this.#hand_to_dialect(this.program[loop.body][call], at);
    }
  }

  /**
   * @param {Call} call
   * @param {Position} at
   */
  #hand_to_dialect(call, at) {
    const { stack, dialect, limits } = this;
    const { arity, pushes } = dialect.vocabulary[call.opcode];
    if (arity === null) {
      ask_dialect(() => dialect.apply(call, stack), at);
      if (stack.length > limits.max_stack) throw new Halt("StackLimit", at);
      return;
    }
    const kept = stack.length - arity;
    if (kept < 0) throw new Halt("StackUnderflow", at);
    if (pushes && kept >= limits.max_stack) throw new Halt("StackLimit", at);
    // The operands are popped only afterwards, because a failure leaves them on the stack.
    const result = ask_dialect(() => dialect.apply(call, stack.slice(kept)), at);
    stack.length = kept;
    if (pushes) stack.push(/** @type {Value} */ (result));
  }

  /**
   * @param {number} body
   * @param {Position} at
   */
  #enter(body, at) {
    if (!resolves(this.program, body)) throw new Halt("UnresolvedBody", at);
    // The entry's frame is in the list, so its length is the depth that the new body would have.
    if (this.#frames.length > this.limits.max_depth) throw new Halt("RecursionDepth", at);
    this.#charge(at);
    return this.#run_body(body, at);
  }

  /** @param {Position} at */
  #begin_call(at) {
    this.#charge(at);
    this.observe?.({ event: "call", ...at });
  }

  /** @param {Position} at */
  #charge(at) {
    if (this.steps >= this.limits.max_steps) throw new Halt("StepBudget", at);
    this.steps += 1;
  }

  /** @param {Position} at */
  #pop(at) {
    if (this.stack.length === 0) throw new Halt("StackUnderflow", at);
    return /** @type {Value} */ (this.stack.pop());
  }
}

/**
 * @template Result
 * @param {() => Result} question
 * @param {Position} at
 */
function ask_dialect(question, at) {
  try {
    return question();
  } catch (error) {
    throw error instanceof Refusal ? new Halt("Dialect", at, error.code) : error;
  }
}
