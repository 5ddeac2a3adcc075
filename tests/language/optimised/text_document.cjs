// Says what vscode-languageserver-textdocument makes of texts and changes, for
// text_document_test.cpp. It reads a JSON list of cases, and writes a list of steps for each.
"use strict";

const { readFileSync } = require("node:fs");
const { TextDocument } = require("./textdocument");

// A longer text has only this many of its last offsets and lines described.
const described = 64;

const create = (text) => TextDocument.create("a", "plaintext", 1, text);
const pair = ({ line, character }) => [line, character];

function lastBelow(count) {
  const first = Math.max(0, count - described);
  return Array.from({ length: count - first }, (_, i) => first + i);
}

// The package would stand inside a surrogate pair, which the session refuses. So step back.
function positionAt(document, offset) {
  const isInside = /[\uDC00-\uDFFF]/.test(document.getText().charAt(offset));
  return document.positionAt(isInside ? offset - 1 : offset);
}

// `places` are [line, column, UTF-8 offset], and `ends` are the lines' last positions.
function describe(document) {
  const text = document.getText();
  const places = lastBelow(text.length + 1).map((offset) => {
    const position = positionAt(document, offset);
    return [...pair(position), Buffer.byteLength(text.slice(0, document.offsetAt(position)))];
  });
  const ends = lastBelow(document.lineCount).map((line) =>
    pair(document.positionAt(document.offsetAt({ line, character: text.length }))),
  );
  return { text, places: places.flat(), ends: ends.flat() };
}

// A change is [back, length, text]: it ends `back` UTF-16 units before the document does.
function follow({ text, changes }) {
  let document = create(text);
  const steps = [describe(document)];
  for (const [back, length, inserted] of changes) {
    const size = document.getText().length;
    const last = size - (back % (size + 1));
    const start = positionAt(document, Math.max(0, last - length));
    const end = positionAt(document, last);
    TextDocument.update(document, [{ range: { start, end }, text: inserted }], 1);
    // `update` patches its table of lines, and still counts two ends when a change brings a CR
    // and an LF together. A new document finds the lines from the text.
    document = create(document.getText());
    steps.push({ range: [...pair(start), ...pair(end)], ...describe(document) });
  }
  return steps;
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(follow)));
