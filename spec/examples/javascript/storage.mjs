// Keeps one record in a directory, so that it survives a kill (PROTOCOL-5).

import fs from "node:fs";
import path from "node:path";

/**
 * Writes beside the old record, then renames over it. A rename is atomic, so a kill at any moment
 * leaves the old record or the new one. Surviving a power cut would also take an `fsync` of the
 * file before the rename, and of the directory after it.
 * @param {string} directory
 * @param {Buffer} record
 */
export function store(directory, record) {
  const draft = path.join(directory, "run.draft");
  fs.writeFileSync(draft, record);
  fs.renameSync(draft, path.join(directory, "run"));
}

/**
 * @param {string} directory
 * @returns {Buffer | undefined} Nothing, if no record was ever stored.
 */
export function load(directory) {
  const file = path.join(directory, "run");
  return fs.statSync(file, { throwIfNoEntry: false }) ? fs.readFileSync(file) : undefined;
}
