// Three invoices as Temporal activities, side by side. The kills hit the worker, not the server.
//
//     plumbcheck effects --allow-in-flight --setup 'sh temporal.sh' -- node temporal.mjs
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Client, Connection, WorkflowExecutionAlreadyStartedError } from "@temporalio/client";
import { NativeConnection, Worker } from "@temporalio/worker";
import { send } from "./send.mjs";

const address = `127.0.0.1:${readFileSync(`${process.env.PLUMBCHECK_SCRATCH}/port`, "utf8").trim()}`;
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  taskQueue: "invoices",
  workflowsPath: fileURLToPath(new URL("temporal-workflow.mjs", import.meta.url)),
  activities: { send },
});
const { workflow } = new Client({ connection: await Connection.connect({ address }) });
try {
  await workflow.start("invoices", {
    taskQueue: "invoices",
    workflowId: "invoices",
    workflowIdReusePolicy: "REJECT_DUPLICATE",
  });
} catch (error) {
  if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
}
await worker.runUntil(workflow.getHandle("invoices").result());
process.exit(0);
