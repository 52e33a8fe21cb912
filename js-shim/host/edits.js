/** @file Has the host's own `edit` tool change the memory files that it would distrust after a write of ours. */

import { resolve } from "node:path";
import { files } from "../files.js";
import { reasonOf, withModule } from "../module.js";
import { processWide } from "./shared.js";

/** @import { HostEdit } from "../wasm/core.js" */

const FILE_TOOLS_ALONE = {
  includeBaseCodingTools: true,
  includeShellTools: false,
  includeChannelTools: false,
  includeOpenClawTools: false,
  includePluginTools: false,
};

/** @type {{ end: Promise<unknown> }} */
const line = processWide("edits.v1", () => ({ end: Promise.resolve() }));

/**
 * Calls the core, and makes the edits that its result waits for. No other such call comes between, since it would take
 * the slim in progress for one that was interrupted.
 *
 * @template {{ edit?: HostEdit } | undefined} T
 * @param {() => T} call
 * @returns {Promise<T>}
 */
export function withHostEdits(call) {
  const done = line.end.then(async () => {
    const result = call();
    let next = result?.edit;
    while (next) {
      const edit = next;
      const failure = await make(edit).then(() => undefined, reasonOf);
      next = withModule((core) => core.hostEdited(files, edit, failure));
    }
    return result;
  });
  line.end = done.catch(() => {});
  return done;
}

/** @param {HostEdit} edit The owner has asked for it. */
async function make({ folder, path, oldText, newText }) {
  const { createOpenClawCodingTools } = await import("openclaw/plugin-sdk/agent-harness");
  const options = {
    workspaceDir: resolve(folder),
    senderIsOwner: true,
    toolConstructionPlan: FILE_TOOLS_ALONE,
  };
  const tool = createOpenClawCodingTools(options).find(({ name }) => name === "edit");
  if (!tool) throw new Error("it has no edit tool");
  await tool.execute(crypto.randomUUID(), { path, edits: [{ oldText, newText }] });
}
