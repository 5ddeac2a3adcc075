// The peer: the full distance of each pair, with the npm package fastest-levenshtein.
// Takes that package's folder and a file of {"old", "new"}; prints the best of three times.
"use strict";

const fs = require("node:fs");

const [folder, sample] = process.argv.slice(2);
/** @type {{distance: (a: string, b: string) => number}} */
const { distance } = require(folder);
/** @type {{old: string[], new: string[]}} */
const texts = JSON.parse(fs.readFileSync(sample, "utf8"));

let seconds = Infinity;
let sum = 0;
for (let round = 0; round < 3; round++) {
  const start = performance.now();
  sum = 0;
  for (const after of texts.new) {
    for (const before of texts.old) sum += distance(before, after);
  }
  seconds = Math.min(seconds, (performance.now() - start) / 1000);
}
console.log(JSON.stringify({ seconds, sum }));
