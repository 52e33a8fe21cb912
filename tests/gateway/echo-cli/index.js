/** @file A plugin that stands for a vendor's command line, which runs the provider `mock`'s models by its own login. */

export default {
  id: "echo-cli",
  register(api) {
    api.registerCliBackend({
      id: "echo-cli",
      modelProvider: "mock",
      config: {
        command: process.execPath,
        args: [
          "--eval",
          "process.stdin.resume().on('end', () => console.log('From the command line.'))",
          "--",
        ],
        input: "stdin",
        output: "text",
        sessionMode: "none",
      },
    });
  },
};
