// Three invoices as a LangGraph of three steps, used as its manual advises for durable execution.
//
//     plumbcheck effects --allow-in-flight -- node langgraph.mjs
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { send } from "./send.mjs";

/** @param {number} number */
const step = (number) => async () => {
  await send(number);
  return { sent: number };
};

const graph = new StateGraph(Annotation.Root({ sent: Annotation() }))
  .addSequence({ first: step(1), second: step(2), third: step(3) })
  .addEdge(START, "first")
  .addEdge("third", END)
  .compile({ checkpointer: SqliteSaver.fromConnString(`${process.env.PLUMBCHECK_STATE}/graph.db`) });

const thread = { configurable: { thread_id: "invoices" }, durability: "sync" };
const has_started = (await graph.getState(thread)).createdAt !== undefined;
// With no input, it carries on from its last checkpoint.
await graph.invoke(has_started ? null : { sent: 0 }, thread);
