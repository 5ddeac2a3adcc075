// The smallest adapter: it greets, and declines every operation.

let pending = "";
for await (const piece of process.stdin.setEncoding("utf8")) {
  const lines = (pending + piece).split("\n");
  pending = lines.pop() ?? ""; // A pipe may deliver half a line.
  for (const line of lines) console.log(JSON.stringify(reply_to(JSON.parse(line))));
}

/** @param {Record<string, unknown>} message */
function reply_to({ protocol, component, id, op }) {
  if (protocol) return { protocol, version: 1, component, name: "my-implementation" };
  if (op === "reset") return { id, answer: {} };
  return { id, skip: "not written yet" };
}
