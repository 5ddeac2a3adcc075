// Turns checkpoint's operations into calls on one run, and stores that run if the greeting asks.

import { from_record, to_record } from "./archive.mjs";
import { Checkpoint } from "./checkpoint.mjs";
import { Refusal } from "./refusal.mjs";
import { load, store } from "./storage.mjs";

/** @import { Component, Greeting } from "./adapter.mjs" */
/** @import { Run } from "./archive.mjs" */

/**
 * Each operation has only the fields that it uses.
 * @typedef {Record<"step" | "kind" | "text" | "reference" | "record", string> &
 *   {ceiling_factor: number, references: string[]}} Operation
 */

/**
 * @param {Greeting} greeting
 * @returns {Component}
 */
export function open_checkpoint({ state_dir, durable }) {
  // After a kill there is no `reset`: the stored run carries on.
  const stored = durable ? load(state_dir) : undefined;
  /** @type {Run} */
  let run = stored ? from_record(stored) : { checkpoint: new Checkpoint() };

  /** @param {(operation: Operation) => unknown} apply */
  const change = (apply) =>
    answer((operation) => {
      apply(operation);
      // The reply is a promise that the change will survive, so storing comes first.
      if (durable) store(state_dir, to_record(run));
    });

  const operations = {
    reset: change(() => (run = { checkpoint: new Checkpoint() })),
    create: change(({ ceiling_factor }) => (run = { checkpoint: new Checkpoint(ceiling_factor) })),
    complete: change(({ step }) => run.checkpoint.complete(step)),
    correct: change(({ kind, text }) => run.checkpoint.correct(kind, text)),
    observe_effect: change(({ reference, kind }) => run.checkpoint.observe_effect(reference, kind)),
    record_evidence: change(({ reference }) => run.checkpoint.record_evidence(reference)),
    reload: change(() => (run = from_record(to_record(run)))),
    from_record: change(({ record }) => (run = from_record(Buffer.from(record, "hex")))),
    completed: answer(({ step }) => ({ completed: run.checkpoint.steps.has(step) })),
    claim: answer(({ references }) => run.checkpoint.claim(references)),
    show: answer(() => show(run.checkpoint)),
    to_record: answer(() => ({ record: to_record(run).toString("hex") })),
  };
  return { capabilities: ["archive"], operations };
}

/**
 * Makes an answer of whatever the function gives: its result, nothing, or a refusal.
 * @param {(operation: Operation) => object | void} apply
 * @returns {(operation: Operation) => object}
 */
function answer(apply) {
  return (operation) => {
    try {
      return apply(operation) ?? {};
    } catch (error) {
      if (error instanceof Refusal) return { error: { code: error.code } };
      throw error;
    }
  };
}

/** @param {Checkpoint} checkpoint */
function show({ steps, corrections, effects, evidence, unknowns }) {
  return {
    steps: [...steps],
    corrections,
    effects: [...effects].map(([reference, kind]) => ({ reference, kind })),
    evidence: [...evidence],
    unknowns,
  };
}
