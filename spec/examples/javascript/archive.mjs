// A run as bytes, and back (CHECKPOINT-10 to CHECKPOINT-12).

import { Reader, expect, integer_bytes, list_bytes, text_bytes } from "./bytes.mjs";
import { Checkpoint } from "./checkpoint.mjs";
import { Refusal } from "./refusal.mjs";
import { xxh64 } from "./xxh64.mjs";

/**
 * This example runs no durable flows, but an archive that has a flow's memory must keep it.
 * @typedef {{digest: Buffer, acknowledged: number, answers: number[]}} FlowMemory
 */
/** @typedef {{checkpoint: Checkpoint, flow?: FlowMemory}} Run */

const MAGIC = Buffer.from("PLUMBRUN");
const FORMAT_VERSION = 1;
const CLASS_VERSION = 0;
const ANSWERS_CEILING = 65_536;
const CORRECTION_KINDS = ["Override", "Refusal"];
const EFFECT_KINDS = ["NotApplied", "Applied", "Unknown"];

/** @param {number} value */
const byte = (value) => integer_bytes(value, 1);

/** @param {Run} run */
export function to_record({ checkpoint, flow }) {
  const { ceiling_factor, steps, corrections, effects, evidence } = checkpoint;
  const payload = Buffer.concat([
    integer_bytes(CLASS_VERSION, 4), // The run's.
    integer_bytes(CLASS_VERSION, 4), // The checkpoint's.
    byte(ceiling_factor),
    list_bytes(steps, (step) => [text_bytes(step)]),
    list_bytes(corrections, ({ kind, text }) => [
      byte(CORRECTION_KINDS.indexOf(kind)),
      text_bytes(text),
    ]),
    list_bytes(effects, ([reference, kind]) => [
      text_bytes(reference),
      byte(EFFECT_KINDS.indexOf(kind)),
    ]),
    list_bytes(evidence, (reference) => [text_bytes(reference)]),
    byte(flow ? 1 : 0),
    ...(flow ? flow_memory_fields(flow) : []),
  ]);
  const header = [MAGIC, integer_bytes(FORMAT_VERSION, 4), integer_bytes(payload.length, 8)];
  const summed = Buffer.concat([...header, payload]);
  return Buffer.concat([summed, integer_bytes(xxh64(summed), 8)]);
}

/** @param {FlowMemory} flow */
function flow_memory_fields({ digest, acknowledged, answers }) {
  return [digest, integer_bytes(acknowledged, 8), list_bytes(answers, (answer) => [byte(answer)])];
}

/**
 * @param {Buffer} record
 * @returns {Run}
 */
export function from_record(record) {
  const payload = new Reader(open_envelope(record));
  try {
    expect(payload.integer(4) === CLASS_VERSION);
    const checkpoint = read_checkpoint(payload);
    const has_flow = payload.one_of([false, true]);
    const flow = has_flow ? read_flow_memory(payload, checkpoint) : undefined;
    expect(payload.rest.length === 0);
    return { checkpoint, flow };
  } catch (error) {
    // What a live run would refuse, such as an empty text, is damage in an archive.
    throw error instanceof Refusal ? new Refusal("Archive") : error;
  }
}

/**
 * @param {Buffer} record
 * @returns {Buffer} The payload.
 */
function open_envelope(record) {
  const reader = new Reader(record);
  expect(reader.bytes(MAGIC.length).equals(MAGIC));
  const version = reader.integer(4);
  const payload = reader.bytes(reader.integer(8));
  const checksum = reader.bytes(8).readBigUInt64LE();
  expect(reader.rest.length === 0 && checksum === xxh64(record.subarray(0, -8)));
  // The version comes last, so that a damaged one is not taken for a newer one.
  if (version > FORMAT_VERSION) throw new Refusal("NewerVersion");
  expect(version === FORMAT_VERSION);
  return payload;
}

/**
 * Rebuilds the lists with the ordinary operations, which already check texts and ceilings. They
 * would pass over a repeated entry, so that is checked here.
 * @param {Reader} reader
 */
function read_checkpoint(reader) {
  /** @param {{has: (text: string) => boolean}} seen */
  function new_text(seen) {
    const text = reader.text();
    expect(!seen.has(text));
    return text;
  }
  expect(reader.integer(4) === CLASS_VERSION);
  const checkpoint = new Checkpoint(reader.integer(1));
  const { steps, effects, evidence } = checkpoint;
  reader.list(() => checkpoint.complete(new_text(steps)));
  reader.list(() => checkpoint.correct(reader.one_of(CORRECTION_KINDS), reader.text()));
  reader.list(() => checkpoint.observe_effect(new_text(effects), reader.one_of(EFFECT_KINDS)));
  reader.list(() => checkpoint.record_evidence(new_text(evidence)));
  return checkpoint;
}

/**
 * @param {Reader} reader
 * @param {Checkpoint} checkpoint
 * @returns {FlowMemory}
 */
function read_flow_memory(reader, checkpoint) {
  const digest = reader.bytes(16);
  const acknowledged = reader.integer(8);
  expect(acknowledged <= checkpoint.corrections.length);
  const count = reader.integer(8);
  expect(count <= ANSWERS_CEILING * checkpoint.ceiling_factor);
  const answers = [...reader.bytes(count)];
  expect(answers.every((answer) => answer <= 1));
  return { digest, acknowledged, answers };
}
