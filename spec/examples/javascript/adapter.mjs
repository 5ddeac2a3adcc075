// Speaks the protocol on standard input and output, for whichever component the greeting names.
//
// The runner sends only valid operations, so their fields are taken on trust. An adapter with other
// callers would check them too (PROTOCOL-3).

import { open_checkpoint } from "./checkpoint_cases.mjs";
import { open_flow } from "./flow_cases.mjs";
import { read_lines } from "./lines.mjs";

/**
 * @typedef {object} Component
 * @property {string[]} capabilities
 * @property {Record<string, (operation: any) => object>} operations What answers each `op`.
 */

/** @typedef {{state_dir: string, durable?: boolean}} Greeting */

/** @type {Map<string, (greeting: Greeting) => Component>} */
const COMPONENTS = new Map([
  ["checkpoint", open_checkpoint],
  ["flow", open_flow],
]);

/** @param {object} message */
function send(message) {
  process.stdout.write(JSON.stringify(message) + "\n");
}

/** @param {string} message */
function protocol_error(message) {
  return { error: { code: "Protocol", message } };
}

/**
 * @param {string} line
 * @returns {Record<string, any>} No fields, if the line is not a JSON object.
 */
function parse(line) {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

/**
 * Answers the first line (PROTOCOL-1).
 * @param {string} line
 * @returns {Component | undefined} Nothing, if the greeting was refused.
 */
function greet(line) {
  const { protocol, version, component, state_dir, durable } = parse(line);
  const open = COMPONENTS.get(component);
  if (protocol !== "plumbline" || version !== 1 || !open) {
    send(protocol_error("expected a greeting of version 1, for flow or checkpoint"));
    return undefined;
  }
  const opened = open({ state_dir, durable });
  const { capabilities } = opened;
  const identity = { name: "plumbline-javascript", release: "0.1.0" };
  send({ protocol, version, component, ...identity, capabilities });
  return opened;
}

/**
 * Answers any later line (PROTOCOL-2). An exception is left to end the process: the runner then
 * reports a crash with the stack trace, where a catch-all would pass a bug off as a refusal.
 * @param {Component} component
 * @param {string} line
 */
function reply_to({ operations }, line) {
  const { id = null, ...operation } = parse(line);
  if (id === null || !Object.hasOwn(operations, operation.op)) {
    return { id, ...protocol_error("expected a JSON object with an id and a known op") };
  }
  return { id, answer: operations[operation.op](operation) };
}

/** @returns {Promise<number>} The exit status. */
async function serve() {
  /** @type {Component | undefined} */
  let component;
  for await (const line of read_lines(process.stdin.setEncoding("utf8"))) {
    if (line.trim() === "") continue;
    if (component) {
      send(reply_to(component, line));
    } else {
      component = greet(line);
      if (!component) return 1;
    }
  }
  return 0;
}

process.exitCode = await serve();
