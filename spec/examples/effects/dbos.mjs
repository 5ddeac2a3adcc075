// Three invoices on a DBOS queue, side by side.
//
//     plumbcheck effects --allow-in-flight --setup 'sh postgres.sh start' \
//       --teardown 'sh postgres.sh stop' -- node dbos.mjs
import { readFileSync } from "node:fs";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { send } from "./send.mjs";

const invoice = DBOS.registerWorkflow(
  (/** @type {number} */ number) => DBOS.runStep(() => send(number), { name: "send" }),
  { name: "invoice" },
);

const port = readFileSync(`${process.env.PLUMBCHECK_SCRATCH}/port`, "utf8").trim();
DBOS.setConfig({ name: "invoices", systemDatabaseUrl: `postgresql://dbos@127.0.0.1:${port}/dbos` });
await DBOS.launch();
await DBOS.registerQueue("invoices");
// An id that is taken gives the workflow that has it.
const handles = await Promise.all(
  [1, 2, 3].map((number) =>
    DBOS.startWorkflow(invoice, { queueName: "invoices", workflowID: `invoice-${number}` })(number),
  ),
);
await Promise.all(handles.map((handle) => handle.getResult()));
await DBOS.shutdown();
