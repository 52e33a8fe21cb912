/** The shim's files on systems other than this one, by making `node:fs` refuse what those refuse. */

import assert from "node:assert/strict";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, test } from "node:test";
import { files } from "../../js-shim/files.js";
import { closeFiles } from "../../js-shim/host/sqlite.js";
import { scratchFolder } from "../host/cleanup.js";
import { Chat } from "./chat.js";

const refusal = (code) => Object.assign(new Error(code), { code });

/** Until the test ends, `before` comes before each call of a function of `node:fs`. */
function intercept(t, name, before) {
  const real = fs[name];
  fs[name] = (...args) => before(...args) ?? real(...args);
  syncBuiltinESMExports();
  t.after(() => {
    fs[name] = real;
    syncBuiltinESMExports();
  });
}

function folderWith(text) {
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, "AGENTS.md"), text);
  return { folder, contents: (name = "AGENTS.md") => fs.readFileSync(join(folder, name), "utf8") };
}

/** The files that this process has open. */
const openFiles = () =>
  fs
    .readdirSync("/proc/self/fd")
    .flatMap((fd) => (fs.existsSync(`/proc/self/fd/${fd}`) ? fs.readlinkSync(`/proc/self/fd/${fd}`) : []));

describe("as on Windows", { skip: process.platform !== "linux" }, () => {
  /** A scanner holds every file up at first, and `meanwhile` happens. One that is open can't be replaced. */
  function asWindows(t, meanwhile = () => {}) {
    Object.defineProperty(process, "platform", { value: "win32" });
    t.after(() => Object.defineProperty(process, "platform", { value: "linux" }));
    let tries = 0;
    intercept(t, "renameSync", (_, to) => {
      if (openFiles().includes(to)) throw refusal("EPERM");
      if (tries++ % 2 > 0) return;
      meanwhile();
      throw refusal("EBUSY");
    });
  }

  test("records and indexes are written past a scanner", async (t) => {
    asWindows(t);
    const chat = new Chat();
    await chat.command("pin Keep the receipts.");
    chat.restart();
    assert.match(await chat.command("show"), /Keep the receipts/);
    assert.deepEqual(chat.faults, []);
  });

  test("a bootstrap file is replaced", (t) => {
    asWindows(t);
    const { folder, contents } = folderWith("old");
    assert.equal(`${files.replace(folder, "AGENTS.md", "old", "new")}`, "old");
    assert.equal(contents(), "new");
  });

  test("but not if whoever held it up has written to it", (t) => {
    const { folder, contents } = folderWith("old");
    asWindows(t, () => fs.appendFileSync(join(folder, "AGENTS.md"), " and more"));
    assert.equal(files.replace(folder, "AGENTS.md", "old", "new"), undefined);
    assert.equal(contents(), "old and more");
  });

  test("no file stays open once the plugin has stopped, and it can go on", async () => {
    const chat = new Chat();
    await chat.say("The boiler is a Quorvath.");
    const ours = () => openFiles().filter((path) => path.startsWith(chat.stateDir));
    assert.notDeepEqual(ours(), []);
    closeFiles();
    assert.deepEqual(ours(), []);
    assert.match(await chat.command("recall Quorvath"), /boiler/);
  });
});

test("on a disk without hard links or modes a file is created, and never over another", (t) => {
  const { folder, contents } = folderWith("old");
  for (const name of ["linkSync", "chmodSync"]) {
    intercept(t, name, () => {
      throw refusal("EPERM");
    });
  }
  files.create(folder, "notes.md", "moved", "AGENTS.md");
  assert.throws(() => files.create(folder, "AGENTS.md", "new", "AGENTS.md"), { code: "EEXIST" });
  assert.deepEqual([contents("notes.md"), contents(), fs.readdirSync(folder).length], ["moved", "old", 2]);
});
