// The protocol's loop, for both the model and the implementation.

/** @typedef {{op: string, who: string, count: number, seed: number}} Request */

/**
 * @param {string} name
 * @param {(request: Request) => object} reply_to Gives the reply, but for its `id`.
 */
export async function serve(name, reply_to) {
  let pending = "";
  for await (const piece of process.stdin.setEncoding("utf8")) {
    const lines = (pending + piece).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) {
      const { protocol, component, id, ...request } = JSON.parse(line);
      const reply = protocol ? { protocol, version: 1, component, name } : { id, ...reply_to(request) };
      console.log(JSON.stringify(reply));
    }
  }
}
