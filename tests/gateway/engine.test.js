import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { parse } from "../../js-shim/index.js";
import { CONTEXT_OVERFLOW, call, MAIN, testGateway } from "../host/index.js";
import { PICTURE } from "../host/telegram.js";
import {
  extendsHistory,
  log,
  nextRequest,
  RULE,
  readLog,
  storedFiles,
  toolResult,
  until,
  work,
} from "./support.js";

const gateway = await testGateway();
before(async () => {
  await gateway.install();
  await gateway.start();
});

function thousands(text) {
  return Number.parseFloat(text) * (text.endsWith("k") ? 1000 : 1);
}

/** Writes a big log of each name, and returns the calls that read them. */
function readsOf(...names) {
  return names.map((name) => {
    writeFileSync(join(gateway.workspace, `${name}.log`), log(name, 4800));
    return call("read", { path: `${name}.log` });
  });
}

describe("/compact", () => {
  const key = "agent:main:compact";
  let fat;
  let reply;
  let slim;

  test("writes the index as a boundary with no model call, and keeps the recent exchange", async () => {
    await work(gateway, key);
    fat = await nextRequest(gateway, key);
    reply = await gateway.send(key, "/compact");
    assert.deepEqual(reply.requests, []);

    const again = await gateway.send(key, "/compact");
    assert.match(again.text, /skipped.*already compacted/);
    assert.deepEqual(again.requests, []);

    slim = await nextRequest(gateway, key);
    assert.deepEqual(parse(slim.index).diagnostics, []);
    assert.equal(parse(slim.index).indexes[0].rules[0].desc, RULE);
    assert.match(slim.text, /How about: Boiler in Good Health/);
    assert.match(fat.text, /gamma step 100/);
    assert.doesNotMatch(slim.text, /step 100/);
  });

  test("reports the true sizes", () => {
    const [, was, is] = reply.text.match(/Compacted \((\S+) → (\S+)\)/);
    for (const [reported, request] of [
      [was, fat],
      [is, slim],
    ]) {
      assert.ok(
        Math.abs(thousands(reported) / request.tokens.total - 1) < 0.06,
        `${reported} for ${request.tokens.total}`,
      );
    }
  });

  test("leaves the history growing only at its end, in mid-turn and over a restart", async () => {
    const { requests } = await readLog(gateway, key, "delta", 300);
    await gateway.restart();
    const all = [slim, ...requests, await nextRequest(gateway, key, "Still there?")];
    for (const [n, later] of all.slice(1).entries())
      assert.ok(extendsHistory(later, all[n]), `request ${n + 1}`);
    assert.equal(all.at(-1).index, slim.index);
  });

  test("takes a focus", async () => {
    await readLog(gateway, key, "epsilon");
    assert.match((await gateway.send(key, "/compact the flue")).text, /Compacted/);
    const { index, text } = await nextRequest(gateway, key);
    assert.equal(parse(index).indexes[0].meta.topic, "the flue");
    assert.equal(text.match(/::SESSION_INDEX\{/g).length, 1);
  });

  test("says why it leaves a tiny session alone", async () => {
    await gateway.send("agent:main:tiny", "Hello");
    assert.match((await gateway.send("agent:main:tiny", "/compact")).text, /skipped.*would not be smaller/);
  });
});

test("a heartbeat on a fat session is already small, and still runs its check", async () => {
  await work(gateway, MAIN);
  await readLog(gateway, MAIN, "omega", 3600);
  const fat = await nextRequest(gateway, MAIN);
  const check = "Is the disk full?";
  const { requests } = await gateway.heartbeat({
    check,
    replies: [call("exec", { command: "echo 41%" }), "NO_REPLY"],
  });

  assert.ok(requests[0].prompt.includes(check));
  assert.match(requests[1].text, /41%/);
  for (const request of requests) {
    assert.ok(request.index.includes(RULE));
    assert.ok(
      request.tokens.history < fat.tokens.history / 3,
      `${request.tokens.history} of ${fat.tokens.history}`,
    );
  }
  const after = await nextRequest(gateway, MAIN);
  assert.ok(after.index.includes(RULE));
  assert.ok(after.tokens.history < fat.tokens.history / 3);
});

describe("/new", () => {
  function assertRestored(request) {
    assert.match(request.history[0].text, /It is a record, not a request/);
    assert.equal(request.history[0].text.split(RULE).length, 2);
    assert.equal(request.text.match(/::SESSION_INDEX\{/g).length, 1);
    assert.doesNotMatch(request.text, /step 100/);
  }

  test("gives the first request the index of the conversation that ended", async () => {
    const key = "agent:main:fresh";
    await work(gateway, key);
    assert.deepEqual((await gateway.send(key, "/new")).requests, []);
    const { requests } = await readLog(gateway, key, "zeta", 300);
    requests.forEach(assertRestored);
    assert.ok(extendsHistory(await nextRequest(gateway, key), requests[0]));
  });

  test("does so with text after the command, and a compaction after it does not bring the old talk back", async () => {
    const key = "agent:main:fresh-with-text";
    await work(gateway, key);
    const first = await nextRequest(gateway, key, "/new What shall we cook tonight?");
    assertRestored(first);
    assert.match(first.prompt, /What shall we cook/);

    await readLog(gateway, key, "eta");
    await gateway.send(key, "/compact");
    const { index, history } = await nextRequest(gateway, key);
    assert.ok(index.includes(RULE));
    assert.ok(!history.slice(1).some(({ text }) => text.includes("Boiler in Good Health")));
  });
});

test("the host's memory-recall prompt is still sent, beside ours", async () => {
  const { system, toolNames } = await nextRequest(gateway, "agent:main:prompt");
  assert.match(system, /## Memory Recall/);
  assert.match(system, /## Session index/);
  assert.ok(toolNames.includes("index_note") && toolNames.includes("index_recall"));
});

test("the agent's notes reach the index, and can't touch a rule", async () => {
  const key = "agent:main:notes";
  await work(gateway, key);
  const note = (args) => toolResult(gateway, key, "index_note", args);
  assert.match(
    await note({ kind: "fact", name: "flue", text: "The flue was relined in 2019" }),
    /Noted in STATE/,
  );
  assert.match(await note({ kind: "decision", replaces: "R1" }), /Only the owner/);
  await gateway.send(key, "/compact");
  const [index] = parse((await nextRequest(gateway, key)).index).indexes;
  assert.equal(index.state.find(({ key }) => key === "flue").by, "agent");
  assert.equal(index.rules[0].desc, RULE);
});

describe("a session left to itself", () => {
  const key = "agent:main:unattended";
  const requests = [];

  test("stays under the ceiling for 30 turns, and changes its history only at a cut", async () => {
    requests.push(await nextRequest(gateway, key, `Go through this month's logs. ${RULE}`));
    for (let day = 1; day < 30; day += 1) {
      requests.push((await readLog(gateway, key, `day${day}`, 2400)).requests[0]);
    }
    const cuts = gateway.log.split("\n").filter((line) => line.includes(`${key}: cut (`));
    const rewrites = requests.slice(1).filter((request, n) => !extendsHistory(request, requests[n]));
    assert.ok(cuts.length >= 3 && cuts.length <= 10, `${cuts.length} cuts`);
    assert.ok(rewrites.length <= cuts.length, `${rewrites.length} rewrites`);
    assert.ok(requests.every(({ tokens }) => tokens.history < 21_000));
    assert.ok(requests.at(-1).index.includes(RULE));
    assert.match((await gateway.send(key, "/index status")).text, new RegExp(`in ${cuts.length} cuts`));
  });

  test("recalls what left it, by a stub's reference and by a query", async () => {
    const [, ref] = requests.at(-1).text.match(/archived: index_recall ref=(\w+)/);
    assert.match(
      await toolResult(gateway, key, "index_recall", { ref }),
      /^Past material.*day\d+ step 0 finished/s,
    );
    assert.match(await toolResult(gateway, key, "index_recall", { query: "day2 step 150" }), /day2 step 150/);
    assert.match((await gateway.send(key, "/index recall month's logs")).text, /^m1 · user/m);
    assert.match(
      await gateway.cli("index", "recall", "m1", "--session", key),
      /Go through this month's logs/,
    );
  });

  test("keeps it from other chats", async () => {
    const group = "agent:main:telegram:group:-100";
    assert.match(
      await toolResult(gateway, group, "index_recall", { query: "landlord day2" }),
      /Nothing in the archive/,
    );
    assert.doesNotMatch((await nextRequest(gateway, group)).text, /PROJECT_INDEX\{/);
  });
});

test("an oversized result is shown whole in its turn and as its ends after it, and its middle can be recalled", async () => {
  const key = "agent:main:oversized";
  assert.match(await toolResult(gateway, key, "exec", { command: "seq 100000 107000" }), /\n101000\n/);
  const shown = (await nextRequest(gateway, key)).history.find(({ role }) => role === "tool").text;
  const [, ref, offset] = shown.match(/ref=(\w+) offset=(\d+)/);
  assert.match(shown, /^100000\n.*\n107000\s*$/s);
  assert.doesNotMatch(shown, /101000/);
  assert.match(await toolResult(gateway, key, "index_recall", { ref, offset: Number(offset) }), /\n101000\n/);
});

describe("a provider's overflow error", () => {
  test("is survived at a turn's start", async () => {
    const key = "agent:main:overflow";
    await work(gateway, key);
    const { text, requests } = await gateway.send(key, "Sum it up", [CONTEXT_OVERFLOW, "All clean."]);
    assert.equal(text, "All clean.");
    assert.ok(requests[1].index.includes(RULE));
    assert.match(requests[1].text, /Sum it up/);
    assert.ok(requests[1].tokens.history < requests[0].tokens.history / 3);
  });

  test("and in mid-turn, where the prompt outlasts the results", async () => {
    const key = "agent:main:overflow-in-turn";
    const reads = readsOf("one", "two", "three", "four");
    const { text, requests } = await gateway.send(key, "Compare the four logs", [
      ...reads,
      CONTEXT_OVERFLOW,
      "Alike.",
    ]);
    const [refused, retried] = requests.slice(-2);
    assert.equal(text, "Alike.");
    assert.match(retried.text, /Compare the four logs/);
    assert.ok(retried.tokens.history < refused.tokens.history / 3);
  });

  test("and the retry does not take that cut back, though the turn has passed the ceiling", async () => {
    const key = "agent:main:overflow-past-ceiling";
    await gateway.send(key, RULE);
    const reads = readsOf("one", "two", "three", "four", "five", "six");
    const { requests } = await gateway.send(key, "Compare the six logs", [
      ...reads,
      CONTEXT_OVERFLOW,
      "Alike.",
    ]);
    const [refused, retried] = requests.slice(-2);
    assert.match(retried.index, /six\.log/);
    assert.deepEqual(gateway.log.match(new RegExp(`(?<=${key}: cut )\\S+`, "g")), ["(overflow):"]);
    const next = await nextRequest(gateway, key);
    assert.ok(next.tokens.history < refused.tokens.history / 3 && extendsHistory(next, retried));
  });

  test("and when the last result is a picture bigger than the window that is read for a cut", async () => {
    const key = "agent:main:overflow-by-picture";
    await gateway.send(key, RULE);
    writeFileSync(join(gateway.workspace, "scan.png"), Buffer.concat([PICTURE], 2_000_000));
    const reads = [...readsOf("one"), call("read", { path: "scan.png" })];
    const { text, requests } = await gateway.send(key, "Check the scan", [
      ...reads,
      CONTEXT_OVERFLOW,
      "Fine.",
    ]);
    const [refused, retried] = requests.slice(-2).map(({ body }) => JSON.stringify(body).length);
    assert.equal(text, "Fine.");
    assert.ok(refused > 2_500_000 && retried < 200_000, `${refused} → ${retried}`);
    assert.match(requests.at(-1).index, /scan\.png/);
  });
});

test("the turn after one that failed is cut before its request", async () => {
  const key = "agent:main:failed";
  const reads = readsOf("one", "two", "three", "four", "one");
  await assert.rejects(gateway.send(key, RULE, [...reads, { error: { status: 400, message: "Refused" } }]));
  const first = await nextRequest(gateway, key);
  assert.ok(first.index.includes(RULE) && first.tokens.history < 3000);
  assert.ok(extendsHistory(await nextRequest(gateway, key), first));
});

test("another chat finds what was said a moment ago", async () => {
  await gateway.send("agent:main:hasty", "The spare key is with Ottoline.");
  assert.match((await gateway.send(MAIN, "/index recall Ottoline")).text, /The spare key is with Ottoline/);
});

test("what is forgotten is in no later request, and in no file of ours", async () => {
  const key = "agent:main:forgetful";
  await gateway.send(key, "The gate code is heliotrope-77. Always lock the gate.", ["Noted: heliotrope-77."]);
  assert.match((await gateway.send(key, "/index forget heliotrope")).text, /The gate code is/);
  assert.match((await gateway.send(key, "/index forget heliotrope confirm")).text, /^Forgotten/);
  for (const request of [await nextRequest(gateway, key), await nextRequest(gateway, key)]) {
    assert.match(request.text, /Always lock the gate/);
    assert.doesNotMatch(request.text, /heliotrope/);
  }
  await gateway.send(key, "/index");
  assert.deepEqual(
    storedFiles(gateway)
      .filter(({ text }) => /helio/.test(text))
      .map(({ path }) => path),
    [],
  );
});

test("a deleted session and an incognito one leave nothing on the disk", async () => {
  const holders = (word) =>
    storedFiles(gateway)
      .filter(({ text }) => text.includes(word))
      .map(({ path }) => path);
  await gateway.send("agent:main:doomed", "The shed is periwinkle.");
  await until("the turn to be read with no further event", () => holders("periwinkle").length > 0);
  await gateway.send("agent:main:doomed", "Or is it more of a periwinkle blue?");
  await gateway.rpc("sessions.delete", { key: "agent:main:doomed" });

  const { key } = await gateway.rpc("sessions.create", { incognito: true });
  await gateway.send(key, "Always paint the fence chartreuse.");
  await readLog(gateway, key, "theta");
  assert.match((await gateway.send(key, "/compact")).text, /Compacted/);
  assert.match((await nextRequest(gateway, key)).index, /chartreuse/);
  await gateway.send(key, "/index");
  assert.deepEqual([...holders("periwinkle"), ...holders("chartreuse"), ...holders("incognito")], []);
});

test("no turn was a fault, or reread its transcript", () => {
  const lines = gateway.log.split("\n").filter((line) => line.includes("session-index: "));
  assert.ok(lines.length > 0);
  assert.deepEqual(
    lines.filter((line) => !/: (cut \(|not cut \(manual|trigger: )/.test(line)),
    [],
  );
});
