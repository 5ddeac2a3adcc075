// The plainest reading of quota.md: a list with the holder of each token that is taken.
import { serve } from "./serve.mjs";

/** @type {string[]} */
let holders = [];

/** @param {number} seed */
function generate(seed) {
  /** @param {number} n */
  const below = (n) => (seed = (seed * 48271 + 1) % 2147483647) % n;
  return Array.from({ length: 1 + below(20) }, () => {
    const who = ["ann", "bo", "cy"][below(3)];
    return below(3) === 0 ? { op: "release", who } : { op: "take", who, count: 1 + below(4) };
  });
}

await serve("quota-model", ({ op, who, count, seed }) => {
  if (op === "generate") return { answer: { operations: generate(seed) } };
  if (op === "reset") {
    holders = [];
    return { answer: {} };
  }
  if (typeof who !== "string") return { skip: "there is no holder" };
  if (op === "release") {
    holders = holders.filter((holder) => holder !== who);
    return { answer: { free: 3 - holders.length }, requirements: ["QUOTA-2"] };
  }
  if (!(count >= 1)) return { skip: "the count is under 1" };
  if (holders.length + count > 3) return { answer: { error: { code: "Exhausted" } }, requirements: ["QUOTA-1"] };
  holders.push(...Array(count).fill(who));
  return { answer: { free: 3 - holders.length }, requirements: ["QUOTA-1"] };
});
