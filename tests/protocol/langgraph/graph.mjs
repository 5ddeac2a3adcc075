// Three invoices as a LangGraph of three steps, used as its manual advises for durable execution.
import { execFileSync } from "node:child_process";
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

const send = (number) => () => {
  execFileSync(process.env.PLUMBCHECK_EFFECT, [`invoice-${number}`]);
  return { sent: number };
};

const graph = new StateGraph(Annotation.Root({ sent: Annotation() }))
  .addSequence({ first: send(1), second: send(2), third: send(3) })
  .addEdge(START, "first")
  .addEdge("third", END)
  .compile({ checkpointer: SqliteSaver.fromConnString(`${process.env.PLUMBCHECK_STATE}/graph.db`) });

const thread = { configurable: { thread_id: "invoices" }, durability: "sync" };
const has_started = (await graph.getState(thread)).createdAt !== undefined;
// With no input, it carries on from its last checkpoint.
await graph.invoke(has_started ? null : { sent: 0 }, thread);
