// The effect of the JavaScript recipes. Run one with the argument `key` to give each invoice a key.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** @param {number} number */
export async function send(number) {
  const name = `invoice-${number}`;
  const key = process.argv[2] === "key" ? ["--key", name] : [];
  await promisify(execFile)(String(process.env.PLUMBCHECK_EFFECT), [name, ...key]);
}
