// A run's four lists (CHECKPOINT-1 to CHECKPOINT-8).
//
// Each operation checks everything before it changes anything, so a refusal has nothing to undo.
// A Set or Map keeps the order of first addition, even when a value is replaced, as the spec asks.

import { Refusal } from "./refusal.mjs";

const CEILINGS = { steps: 256, corrections: 64, effects: 64, evidence: 64 };
const MAX_FACTOR = 16;
const MAX_TEXT_BYTES = 4096;
const MAX_CORRECTION_BYTES = 65_536;

export class Checkpoint {
  /** @type {Set<string>} */
  steps = new Set();
  /** @type {{kind: string, text: string}[]} */
  corrections = [];
  /** @type {Map<string, string>} Each reference's kind. */
  effects = new Map();
  /** @type {Set<string>} */
  evidence = new Set();

  constructor(ceiling_factor = 1) {
    if (ceiling_factor < 1 || ceiling_factor > MAX_FACTOR) throw new Refusal("Limit");
    this.ceiling_factor = ceiling_factor;
  }

  /** @param {string} step */
  complete(step) {
    check_text(step, MAX_TEXT_BYTES);
    if (!this.steps.has(step)) this.#check_ceiling("steps", this.steps.size + 1);
    this.steps.add(step);
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  correct(kind, text) {
    check_text(text, MAX_CORRECTION_BYTES);
    this.#check_ceiling("corrections", this.corrections.length + 1);
    this.corrections.push({ kind, text });
  }

  /**
   * @param {string} reference
   * @param {string} kind
   */
  observe_effect(reference, kind) {
    check_text(reference, MAX_TEXT_BYTES);
    if (!this.effects.has(reference)) this.#check_ceiling("effects", this.effects.size + 1);
    this.effects.set(reference, kind);
  }

  /** @param {string} reference */
  record_evidence(reference) {
    check_text(reference, MAX_TEXT_BYTES);
    if (!this.evidence.has(reference)) this.#check_ceiling("evidence", this.evidence.size + 1);
    this.evidence.add(reference);
  }

  get unknowns() {
    return [...this.effects.values()].filter((kind) => kind === "Unknown").length;
  }

  /** @param {string[]} references */
  claim(references) {
    if (references.length === 0) throw new Refusal("EmptyClaim");
    if (!references.every((cited) => this.evidence.has(cited))) {
      throw new Refusal("EvidenceMissing");
    }
    if (this.unknowns > 0) throw new Refusal("EffectUnknown");
  }

  /**
   * @param {keyof CEILINGS} list
   * @param {number} size The size that the list would reach.
   */
  #check_ceiling(list, size) {
    if (size > CEILINGS[list] * this.ceiling_factor) throw new Refusal("Limit");
  }
}

/**
 * @param {string} text
 * @param {number} max_bytes In UTF-8. A string's `length` counts UTF-16 units instead.
 */
function check_text(text, max_bytes) {
  if (text === "") throw new Refusal("EmptyText");
  if (Buffer.byteLength(text) > max_bytes) throw new Refusal("Limit");
  // Half a surrogate pair is the only thing that a string can hold and UTF-8 cannot.
  if (/\p{Surrogate}/u.test(text)) throw new Refusal("Encoding");
}
