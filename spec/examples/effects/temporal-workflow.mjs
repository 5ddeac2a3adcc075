// Temporal runs a workflow in a sandbox, so it has a file of its own.
import { proxyActivities } from "@temporalio/workflow";

const { send } = proxyActivities({ startToCloseTimeout: "10 seconds" });

export async function invoices() {
  await Promise.all([send(1), send(2), send(3)]);
}
