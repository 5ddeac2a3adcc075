// An implementation of quota.md that keeps counts. It has one bug, for the tutorial to find.
import { serve } from "./serve.mjs";

/** @type {Map<string, number>} */
const held = new Map();
let free = 3;

await serve("my-quota", ({ op, who, count }) => {
  if (op === "reset") {
    held.clear();
    free = 3;
    return { answer: {} };
  }
  if (op === "release") {
    free += held.get(who) ?? 0;
    held.delete(who);
    return { answer: { free } };
  }
  if (count > free) return { answer: { error: { code: "Exhausted" } } };
  free -= count;
  held.set(who, count);
  return { answer: { free } };
});
