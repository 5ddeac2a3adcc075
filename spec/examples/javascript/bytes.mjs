// The integers, texts and lists that an archive is made of (CHECKPOINT-10).

import { Refusal } from "./refusal.mjs";

// By default a decoder repairs bad bytes and drops a leading U+FEFF. Either would change a text.
const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * @param {number | bigint} value
 * @param {number} width In bytes, up to 8.
 */
export function integer_bytes(value, width) {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes.subarray(0, width);
}

/** @param {string} text */
export function text_bytes(text) {
  const bytes = Buffer.from(text);
  return Buffer.concat([integer_bytes(bytes.length, 8), bytes]);
}

/**
 * @template Entry
 * @param {Iterable<Entry>} entries
 * @param {(entry: Entry) => Buffer[]} fields
 */
export function list_bytes(entries, fields) {
  const all = [...entries];
  return Buffer.concat([integer_bytes(all.length, 8), ...all.flatMap(fields)]);
}

/**
 * Refuses the archive unless the condition holds.
 * @param {boolean} condition
 */
export function expect(condition) {
  if (!condition) throw new Refusal("Archive");
}

/** Takes fields from the front of some bytes. One that is cut short or invalid is `Archive`. */
export class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.rest = bytes;
  }

  /** @param {number} count */
  bytes(count) {
    expect(count <= this.rest.length);
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  /**
   * A value past 53 bits is rounded, which is harmless: it is past every limit either way.
   * @param {number} width
   */
  integer(width) {
    return this.bytes(width).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  /**
   * Reads one byte, which picks one of the choices.
   * @template Choice
   * @param {Choice[]} choices
   */
  one_of(choices) {
    const index = this.integer(1);
    expect(index < choices.length);
    return choices[index];
  }

  text() {
    const bytes = this.bytes(this.integer(8));
    try {
      return UTF8.decode(bytes);
    } catch {
      throw new Refusal("Archive");
    }
  }

  /**
   * Nothing is allocated for the count, so a false one only runs out of bytes.
   * @param {() => void} read_entry
   */
  list(read_entry) {
    for (let left = this.integer(8); left > 0; left--) read_entry();
  }
}
