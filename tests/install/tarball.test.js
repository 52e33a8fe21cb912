import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { packTarball, run, scratchFolder } from "../host/index.js";
import { ROOT } from "../host/paths.js";

const project = scratchFolder();
const installed = join(project, "node_modules/openclaw-session-index");
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
await run(["npm", "install", "--offline", "--cache", scratchFolder(), await packTarball()], { cwd: project });

/** The files that some modules import or read by a relative path, however indirectly, and the modules themselves. */
function reachedFrom(entries) {
  const reached = new Set(entries.map((entry) => join(entry)));
  for (const file of reached) {
    if (!/\.[jt]s$/.test(file)) continue;
    const code = readFileSync(join(installed, file), "utf8").replaceAll(/\/\*.*?\*\//gs, "");
    for (const [, path] of code.matchAll(/(?:from |import |new URL\()"(\.[^"]+)"/g)) {
      reached.add(join(dirname(file), file.endsWith(".d.ts") ? path.replace(/\.js$/, ".d.ts") : path));
    }
  }
  return reached;
}

test("the tarball holds what the entry points reach, the manifests and the two documents, and no more", () => {
  const { exports, bin, openclaw } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const needed = reachedFrom([...Object.values(exports["."]), ...Object.values(bin), ...openclaw.extensions]);
  const held = readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(installed, join(entry.parentPath, entry.name)));
  assert.deepEqual(
    held.sort(),
    [...needed, "package.json", "openclaw.plugin.json", "README.md", "LICENSE"].sort(),
  );
});

test("its types compile in a strict project, and catch a mistake", async () => {
  writeFileSync(
    join(project, "use.ts"),
    `import { compact, parse, restore } from "openclaw-session-index";
    const index: string = compact([], { budget: 500 }).text;
    export const line: number | undefined = parse(index).diagnostics[0]?.line;
    export const prompt: string = restore(index).text;
    // @ts-expect-error A budget is a number.
    compact([], { budget: "small" });`,
  );
  const tsc = [join(ROOT, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts"];
  assert.equal(await run(tsc, { cwd: project }), "");
});
