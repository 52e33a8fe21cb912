import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statfsSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../host/cleanup.js";
import { Chat } from "./chat.js";
import { afternoon, FLUSHING, legacy, morning } from "./morning.js";
import { exec, filler, recall, shown } from "./samples.js";

const { SMALL_DISK } = process.env;

/** Runs a command in a mount namespace of its own, where `SMALL_DISK` is a folder that holds 4 MB. */
function withSmallDisk(...command) {
  const script = 'mount -t tmpfs -o size=4m tmpfs "$SMALL_DISK" && exec "$@"';
  return spawnSync("unshare", ["--map-root-user", "--mount", "sh", "-c", script, "sh", ...command], {
    env: { PATH: process.env.PATH, SMALL_DISK: scratchFolder() },
    encoding: "utf8",
  });
}

function chatOnSmallDisk(t) {
  const [stateDir, workspaceDir] = ["state", "workspace"].map((name) => mkdtempSync(join(SMALL_DISK, name)));
  const chat = new Chat({ stateDir, workspaceDir, settings: FLUSHING });
  t.after(() => {
    chat.restart();
    for (const folder of [stateDir, workspaceDir]) rmSync(folder, { recursive: true });
  });
  return chat;
}

/** Leaves only so many blocks free, and returns a function that frees the rest again. */
function fillDisk(blocks = 0) {
  const ballast = join(SMALL_DISK, "ballast");
  assert.throws(() => appendFileSync(ballast, Buffer.alloc(5e6)), { code: "ENOSPC" });
  truncateSync(ballast, statSync(ballast).size - blocks * statfsSync(SMALL_DISK).bsize);
  return () => rmSync(ballast);
}

if (SMALL_DISK) {
  test("a full disk blocks no reply or cut, and what waited is written once there is room", async (t) => {
    const chat = chatOnSmallDisk(t);
    await morning(chat);
    const makeRoom = fillDisk();

    const whole = `${filler("out", 10_000)} the kumquat valve leaks`;
    assert.ok((await chat.say("run it", { calls: [exec("make", whole)] })).results[0] === whole);
    await chat.command("pin The stopcock is under the sink");
    assert.match(await chat.command("status"), /Last fault: .*(no space left|disk is full)/);
    assert.equal((await chat.compact()).type, "compacted");
    assert.match(await shown(chat), /::RULES\{.*stopcock.*pressures in bar/s);

    makeRoom();
    await chat.say("ok");
    chat.restart();
    assert.match(await chat.command("show"), /stopcock is under the sink/);
    assert.match(await recall(chat, { query: "kumquat" }), /valve leaks/);
  });

  test("a disk that fills in a compaction, and a restart, change nothing that comes after", async (t) => {
    const play = async (blocks) => {
      const chat = chatOnSmallDisk(t);
      await morning(chat);
      await chat.send([{ type: "sync" }]);
      const makeRoom = fillDisk(blocks);
      assert.equal((await chat.compact()).type, "compacted");
      chat.restart();
      makeRoom();
      const wasFull = chat.faults.length > 0;
      await afternoon(chat);
      const outcome = { wasFull, ...(await legacy(chat)) };
      chat.restart();
      return outcome;
    };
    const roomy = await play(50);
    assert.equal(roomy.wasFull, false);
    assert.deepEqual(await play(0), { ...roomy, wasFull: true });
  });
} else {
  const skip =
    withSmallDisk("true").status !== 0 && "it needs Linux, with user namespaces that may mount a tmpfs";
  test("on a disk that is truly full", { skip }, () => {
    const { status, stdout, stderr } = withSmallDisk(
      process.execPath,
      "--test-reporter=tap",
      import.meta.filename,
    );
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /^# pass 2$/m);
  });
}
