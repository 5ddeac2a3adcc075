// The recipes' engines take 400 MB, which a lint does not wait for. Their exports are left untyped.
declare module "@dbos-inc/*";
declare module "@langchain/*";
declare module "@temporalio/*";
