import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { answerTo, cropsIn, lineOn, longTalk } from "../engine/long-talk.js";
import { MAIN, ScriptedModel, testGateway } from "../host/index.js";
import { nextRequest, rewindTo, storedFiles, until } from "./support.js";

const PLUGIN = { pluginId: "session-index" };
const NEWS = /`\/index editor off` ends it/;

/** The provider `other`. The gateway's own model is the provider `mock`, and the primary of its main agent. */
const other = new ScriptedModel();
const gateway = await testGateway({
  models: {
    providers: {
      other: {
        baseUrl: await other.listen(),
        api: "openai-completions",
        models: [{ id: "scripted", name: "Another model", contextWindow: 200_000, maxTokens: 4096 }],
      },
    },
  },
  plugins: {
    load: { paths: [fileURLToPath(new URL("echo-cli", import.meta.url))] },
    // A chat that has just been cut is too short for a call to be due at once.
    entries: { "session-index": { config: { ceiling: 100_000, triggers: { repeat: false } } } },
  },
});
const providers = { mock: gateway.model, other };

before(async () => {
  await gateway.install();
  for (const name of ["home", "work"]) await gateway.addAccount(`other:${name}`, `key-for-${name}`);
  const entries = {
    main: { workspace: gateway.workspace },
    second: { model: "other/scripted" },
    backed: { model: { primary: "mock/plain", fallbacks: ["other/scripted"] } },
    vendor: { model: "mock/plain", models: { "mock/plain": { agentRuntime: { id: "echo-cli" } } } },
  };
  gateway.configure({
    agents: { ownership: "explicit", entries, defaults: { heartbeat: { agentId: "main" } } },
    auth: { order: { other: ["other:home", "other:work"] } },
  });
  await gateway.start();
});

/** How the next brief on a crop is answered, if not well and at once. */
const scripts = new Map();
for (const model of Object.values(providers)) {
  model.edit = (brief) => {
    const [crop] = cropsIn(messagesIn(brief));
    const script = scripts.get(crop) ?? answerTo;
    scripts.delete(crop);
    return script(brief);
  };
}

/** A test that fails must not leave the editor's one loop hanging. */
const releases = [];
afterEach(() => {
  for (const release of releases.splice(0)) release();
});

const command = async (key, text) => (await gateway.send(key, text)).text;
const keyOf = (crop, agent = "main") => `agent:${agent}:${crop}`;
const messagesIn = (brief) => brief.prompt.slice(brief.prompt.search(/^Messages m\d+ to/m));
const briefsOn = (crop, model) =>
  model.briefs.filter((brief) => messagesIn(brief).includes(`${crop} harvest`));

/** The providers that have had a brief on a crop, one for each brief. */
const readersOf = (crop) =>
  Object.entries(providers).flatMap(([name, model]) => briefsOn(crop, model).map(() => name));

function logged(key, text, times = 1) {
  return until(`${key}: ${text}`, () => gateway.log.split(`session-index: ${key}: ${text}`).length > times);
}

/** Says enough in a chat for a call to be due. */
async function talk(key, crop, model = gateway.model) {
  for (const [text, reply] of longTalk(crop)) {
    model.queue = [reply];
    await gateway.send(key, text);
  }
  model.queue = [];
}

/** A talk that the editor then reads. The loop takes chats in turn, so by then it has seen to all earlier ones. */
async function edited(crop, key = keyOf(crop), model = gateway.model) {
  await talk(key, crop, model);
  await logged(key, "editor: 1 lines accepted");
}

/** A talk whose call hangs. Returns what lets the answer go. */
async function hanging(crop, key = keyOf(crop)) {
  const { promise, resolve } = Promise.withResolvers();
  releases.push(resolve);
  scripts.set(crop, (brief) => promise.then(() => answerTo(brief)));
  await talk(key, crop);
  await until(`a brief on ${crop}`, () => readersOf(crop).length > 0);
  return resolve;
}

async function assertHeldUp(crop, key, reason) {
  await logged(key, "the editor makes no call");
  assert.match(await command(key, "/index status"), reason);
  assert.deepEqual(readersOf(crop), []);
}

async function patchConfig(patch) {
  const { hash } = await gateway.rpc("config.get");
  await gateway.rpc("config.patch", { raw: JSON.stringify(patch), baseHash: hash });
}

test("the editor's lines reach the model after /compact and /new, and the project", async () => {
  await edited("apple", MAIN);
  assert.match((await nextRequest(gateway, MAIN)).text, NEWS);
  assert.match(await command(MAIN, "/compact"), /Compacted/);
  const compacted = await nextRequest(gateway, MAIN);
  assert.ok(compacted.index.includes(lineOn("apple")));
  assert.doesNotMatch(compacted.text, NEWS);

  await command(MAIN, "/new");
  assert.ok((await nextRequest(gateway, MAIN)).text.includes(lineOn("apple")));
  const project = readFileSync(join(gateway.workspace, "index/PROJECT_INDEX.md"), "utf8");
  assert.ok(project.includes(lineOn("apple")));
  assert.match(await command(MAIN, "/index status"), /Editor: on, with mock\/scripted.* 1 lines accepted/);
});

test("quiet heartbeats make no call, even while there is enough to read", async () => {
  const briefs = gateway.model.briefs.length;
  const check = longTalk("clover").flat().join("\n").slice(0, 20_000);
  for (const _ of [1, 2, 3]) {
    const { status, requests } = await gateway.heartbeat({ check });
    assert.deepEqual([status.startsWith("ok"), requests.length], [true, 1]);
  }
  await edited("barley");
  assert.equal(gateway.model.briefs.length, briefs + 1);
});

test("after /model, the agent's primary gets no brief", async () => {
  const key = keyOf("cherry");
  await command(key, "/model other/scripted");
  await talk(key, "cherry", other);
  await assertHeldUp(
    "cherry",
    key,
    /uses other\/scripted, and the host would send the call to mock\/scripted/,
  );
});

test("nor does it when the model or the account has changed with no turn since", async () => {
  const [switched, pinned] = [keyOf("damson"), keyOf("elder", "second")];
  const release = await hanging("fig");
  await talk(switched, "damson");
  await command(switched, "/model other/scripted");
  await talk(pinned, "elder", other);
  await command(pinned, "/model other/scripted@other:work");
  release();
  await assertHeldUp("damson", switched, /uses other\/scripted/);
  await assertHeldUp("elder", pinned, /the account has changed/);

  await gateway.send(pinned, "Carry on.");
  await logged(pinned, "editor: 1 lines accepted");
  assert.deepEqual(readersOf("elder"), ["other"]);
  assert.equal(briefsOn("elder", other)[0].authorization, "Bearer key-for-work");
});

test("a second agent's brief goes to its own provider", async () => {
  await edited("grape", keyOf("grape", "second"), other);
  assert.deepEqual(readersOf("grape"), ["other"]);
  assert.equal(briefsOn("grape", other)[0].authorization, "Bearer key-for-home");
});

test("in a fallback, the primary gets no brief", async (t) => {
  const key = keyOf("hazel", "backed");
  const error = { status: 404, code: "model_not_found", message: "The model `plain` does not exist" };
  t.mock.method(gateway.model, "respond", () => ({ error }));
  await talk(key, "hazel", other);
  await assertHeldUp("hazel", key, /uses other\/scripted, and the host would send the call to mock\/plain/);
});

test("under a vendor's command line, its provider is not called directly", async () => {
  const key = keyOf("kale", "vendor");
  assert.equal(await command(key, "Hello."), "From the command line.");
  await talk(key, "kale");
  await talk(key, "kale");
  await assertHeldUp("kale", key, /runs under another runtime/);
});

test("replies, /compact and /new go on while a call hangs, and its answer still counts", async () => {
  const key = keyOf("leek");
  const release = await hanging("leek");
  assert.equal(await command(key, "Are you there?"), "Noted.");
  assert.match(await command(key, "/compact"), /Compacted/);
  assert.match((await gateway.heartbeat()).status, /^ok/);
  await command(key, "/new");
  assert.match(await command(key, "/index status"), /It has read 0 of/);
  release();
  await logged(key, "editor: 1 lines accepted");
  assert.ok((await command(key, "/index show")).includes(lineOn("leek")));
});

test("an answer that lands after a rewind, a forget or a deletion leaves nothing of what has gone", async () => {
  const undoings = {
    mango: (key) => rewindTo(gateway, key, "mango"),
    async nutmeg(key) {
      assert.match(await command(key, "/index forget nutmeg confirm"), /^Forgotten/);
    },
    olive: (key) => gateway.rpc("sessions.delete", { key }),
  };
  for (const [crop, undo] of Object.entries(undoings)) {
    const release = await hanging(crop);
    await undo(keyOf(crop));
    release();
  }
  await edited("pear");

  const holds = (crop) => storedFiles(gateway).some(({ text }) => text.includes(lineOn(crop)));
  assert.deepEqual(["mango", "nutmeg", "olive", "pear"].filter(holds), ["pear"]);
  assert.ok(!storedFiles(gateway).some(({ path }) => path.includes("olive")));
  assert.deepEqual(Object.keys(undoings).flatMap(readersOf), ["mock", "mock", "mock"]);
  // What is left of it would be read in the course of a later test.
  await gateway.rpc("sessions.delete", { key: keyOf("nutmeg") });
});

for (const [crop, status] of [
  ["quince", 500],
  ["radish", 429],
]) {
  test(`after HTTP ${status} the editor backs off, and /index editor on has it read the same messages`, async () => {
    const key = keyOf(crop);
    scripts.set(crop, () => ({ error: { status, message: "Not now" } }));
    await talk(key, crop);
    await logged(key, "the editor failed, and will try again");
    assert.equal(await command(key, "Are you there?"), "Noted.");
    assert.match(await command(key, "/index status"), /read 0 of.*held up: the provider returned an error/s);
    assert.deepEqual(readersOf(crop), ["mock"]);

    await command(key, "/index editor on");
    await logged(key, "editor: 1 lines accepted");
    assert.ok((await command(key, "/index show")).includes(lineOn(crop)));
  });
}

test("after a reload it works again, in a chat whose last turn came before it too", async () => {
  const key = keyOf("sage");
  scripts.set("sage", () => "I would rather not.");
  await talk(key, "sage");
  await logged(key, "the editor failed");
  await gateway.rpc("plugins.reload", { plugins: [PLUGIN] });
  await command(key, "/index editor on");
  await logged(key, "editor: 1 lines accepted");
  await edited("thyme");
});

test("a named model is called only with the grant, and for a chat on any model", async () => {
  const key = keyOf("walnut");
  const entry = (fields) => patchConfig({ plugins: { entries: { "session-index": fields } } });
  await entry({ config: { editorModel: "other/scripted" } });
  try {
    await talk(key, "walnut");
    await logged(key, "the editor failed");
    assert.match(await command(key, "/index status"), /cannot override the target model/);
    assert.deepEqual(readersOf("walnut"), []);

    await entry({ llm: { allowModelOverride: true, allowedModels: ["other/scripted"] } });
    await command(key, "/index editor on");
    await assertHeldUp("walnut", key, /the config or the account has changed/);
    await gateway.send(key, "Carry on.");
    await logged(key, "editor: 1 lines accepted");
    assert.deepEqual(readersOf("walnut"), ["other"]);

    await gateway.send(keyOf("kale", "vendor"), "Carry on.");
    await logged(keyOf("kale", "vendor"), "editor: 1 lines accepted");
    assert.deepEqual(new Set(readersOf("kale")), new Set(["other"]));
  } finally {
    await entry({ config: { editorModel: null } });
  }
});

test("a stop does not wait for a call, off holds across it, and nothing unread is lost", async () => {
  const key = keyOf("yam");
  await hanging("yam");
  await command(MAIN, "/index editor off");
  assert.equal(await gateway.stop(), 0);
  // As after an install, the plugin comes into a gateway that is already running.
  gateway.configure({ plugins: { entries: { "session-index": { enabled: false } } } });
  await gateway.start();
  await gateway.rpc("plugins.setEnabled", { ...PLUGIN, enabled: true });

  assert.match(await command(MAIN, "/index status"), /Editor: off/);
  await talk(keyOf("turnip"), "turnip");
  await command(MAIN, "/index editor on");
  await gateway.send(key, "Carry on.");
  await logged(key, "editor: 1 lines accepted");
  assert.deepEqual([readersOf("yam"), readersOf("turnip")], [["mock", "mock"], []]);
});

test("nor does a stop wait when the plugin came after the gateway's start", async () => {
  await hanging("zucchini");
  assert.equal(await gateway.stop(), 0);
});

test("over all those chats, no brief held the messages of two, and the owner was told once", () => {
  const briefs = Object.values(providers).flatMap((model) => model.briefs);
  assert.equal(Math.max(...briefs.map((brief) => cropsIn(messagesIn(brief)).length)), 1);
  const requests = Object.values(providers).flatMap((model) => model.requests);
  assert.equal(requests.filter(({ text }) => NEWS.test(text)).length, 1);
});
