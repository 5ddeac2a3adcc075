// Cuts a stream of text into lines.

/**
 * A pipe delivers any pieces: half a line, or several. Only LF ends a line, because JSON may carry
 * other separators, such as U+2028, unescaped inside a string.
 * @param {AsyncIterable<string>} pieces
 * @returns {AsyncGenerator<string>}
 */
export async function* read_lines(pieces) {
  let pending = "";
  for await (const piece of pieces) {
    // Only the new piece is searched, so a line of many megabytes takes linear time.
    const lines = piece.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield* lines;
  }
  if (pending !== "") yield pending;
}
