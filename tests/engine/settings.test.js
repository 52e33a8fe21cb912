import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Chat, textOf } from "./chat.js";

const manifest = new URL("../../plugin-manifest/manifest.json", import.meta.url);
const { configSchema, uiHints } = JSON.parse(readFileSync(manifest, "utf8"));
const source = readFileSync(new URL("../../crates/plugin/src/host/settings.rs", import.meta.url), "utf8");

/** Each setting's path and schema. */
const SETTINGS = Object.entries(configSchema.properties).flatMap(([key, schema]) =>
  schema.properties && !schema.required
    ? Object.entries(schema.properties).map(([inner, schema]) => [[key, inner], schema])
    : [[[key], schema]],
);

async function complaint(path, value) {
  const chat = new Chat({ settings: path.reduceRight((inner, key) => ({ [key]: inner }), value) });
  await chat.send([{ type: "turnStarted" }]);
  return chat.faults[0] ?? "";
}

function samples({ type, minimum, maximum, enum: names }) {
  const cache = { read: 0.1, write: 1, minutes: 0 };
  if (type === "object")
    return { good: [cache], bad: [{ ...cache, read: 0 }, { ...cache, write: 0.05 }, { read: 0.1 }, 5] };
  if (names) return { good: names, bad: ["tiny", 3] };
  if (type === "string") return { good: ["acme/small"], bad: ["small", "acme/", 3] };
  if (type === "array") return { good: [[], ["agent:main:main"]], bad: ["agent:main:main", [1]] };
  if (type === "boolean") return { good: [true, false], bad: ["off", 0] };
  return { good: [minimum, maximum], bad: [minimum - 1, maximum + 1, minimum + 0.5, String(minimum)] };
}

for (const [path, schema] of SETTINGS) {
  test(`${path.join(".")}: the core takes what the schema allows, and names the key otherwise`, async () => {
    const { good, bad } = samples(schema);
    for (const value of good) assert.equal(await complaint(path, value), "");
    for (const value of bad)
      assert.match(await complaint(path, value), new RegExp(`${path.at(-1)}\` must (be|have)`));
    assert.ok(uiHints[path.join(".")].help);
  });
}

test("every key that the core reads is in the schema", () => {
  const keys = [...source.matchAll(/config(?:, |\[)"(\w+)"/g)].map(([, key]) => key);
  assert.deepEqual(new Set(keys), new Set(Object.keys(configSchema.properties)));
});

test("a bad setting blocks no reply, and /index says what is wrong", async () => {
  const chat = new Chat({ settings: { ceiling: "big" } });
  await chat.say("hello", { reply: "Hello there." });
  assert.equal(textOf((await chat.say("again")).history), "hello\nHello there.");
  assert.match(
    await chat.command("status"),
    /`ceiling` must be a whole number from 2000 to 1000000, not "big"/,
  );
});
