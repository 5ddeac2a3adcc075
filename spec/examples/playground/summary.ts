export const summaryPrompt = "Summarise this thread for a colleague who has two minutes.";

export const settings = {
  model: "small",
  systemPrompt: `Réponds en français, sans jargon.`,
};
