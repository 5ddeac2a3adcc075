// Prints a port of the loopback that is free, so that each trial can have a server of its own.
import { createServer } from "node:net";

const server = createServer().listen(0, "127.0.0.1", () => {
  console.log(String(/** @type {import("node:net").AddressInfo} */ (server.address()).port));
  server.close();
});
