/** @file A plugin that stands for a vendor's command line, which runs the provider `mock`'s models by its own login. */

/** It leaves all that it was given in its working folder. */
const PROGRAM = `
  const fs = require('node:fs');
  fs.writeFileSync('echo-cli.txt', [...process.argv, fs.readFileSync(0)].join('\\n'));
  console.log('From the command line.');`;

export default {
  id: "echo-cli",
  register(api) {
    api.registerCliBackend({
      id: "echo-cli",
      modelProvider: "mock",
      config: {
        command: process.execPath,
        args: ["--eval", PROGRAM, "--"],
        systemPromptArg: "--system",
        systemPromptWhen: "always",
        input: "stdin",
        output: "text",
        sessionMode: "none",
      },
    });
  },
};
