// The peer of levenshtein_test.cpp: distances by the npm package fastest-levenshtein.
// Takes that package's folder and a file with a list of pairs of texts. Prints, for each pair, the
// distance of the normal forms and the longer one's length, both in code points.
"use strict";

const fs = require("node:fs");

const [folder, sample] = process.argv.slice(2);
/** @type {{distance: (a: string, b: string) => number}} */
const { distance } = require(folder);
/** @type {string[][]} */
const pairs = JSON.parse(fs.readFileSync(sample, "utf8"));

const answers = pairs.map((pair) => {
  // The package counts UTF-16 units, so each code point of a pair gets a unit of its own.
  /** @type {Map<string, string>} */
  const units = new Map();
  const [before, after] = pair.map((text) =>
    Array.from(text.trim().replace(/\s+/g, " "), (point) => {
      if (!units.has(point)) units.set(point, String.fromCharCode(units.size));
      return units.get(point);
    }).join(""),
  );
  return [distance(before, after), Math.max(before.length, after.length)];
});
console.log(JSON.stringify(answers));
