/** @file A plugin with a tool whose result is longer than the host shows a middleware. */

const rows = Array.from({ length: 6000 }, (_, n) => `row ${n} of the ledger holds ${n * 7} pounds`);

export default {
  id: "long-report",
  register(api) {
    api.registerTool({
      name: "long_report",
      description: "Prints the ledger",
      parameters: { type: "object", properties: {} },
      catalogMode: "direct-only",
      execute: async () => ({ content: [{ type: "text", text: `${rows.join("\n")}\nFINAL TOTAL 424242` }] }),
    });
  },
};
