/** @file Seeing and finding what is remembered: the page in a real browser, recall unasked, and a session's export. */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../host/browser.js";
import { call, MAIN, testGateway } from "../host/index.js";
import { extendsHistory, nextRequest, RULE, toolResult, work } from "./support.js";

const MARKUP = "Always write <img src=x onerror=\"document.title='hit'\"></script><b>bold</b> as it is.";
const QUOTE = "The roofer quoted 4,200 for slate.";
const REMINDER = "Quoted from the archive";

const gateway = await testGateway({ gateway: { controlUi: { enabled: true } } });
const browser = await launchBrowser();
after(() => browser.close());
before(async () => {
  await gateway.install();
  await gateway.start();
});

/** A window in which whatever goes wrong in our page, or is fetched by it, is recorded. */
async function open(options = {}) {
  const context = await browser.newContext(options);
  await context.route(
    ({ hostname, protocol }) => protocol !== "file:" && hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  const [page, problems] = [await context.newPage(), []];
  const isOurs = (url) => /\/plugins\/session-index|^file:|^data:/.test(url);
  page.on("pageerror", (error) => isOurs(error.stack ?? "") && problems.push(error.message));
  page.on(
    "console",
    (message) =>
      message.type() === "error" && isOurs(message.location().url) && problems.push(message.text()),
  );
  page.on(
    "request",
    (request) =>
      !request.isNavigationRequest() && isOurs(request.frame().url()) && problems.push(request.url()),
  );
  page.setDefaultTimeout(60_000);
  return { page, problems };
}

async function openTab(options) {
  const { page, problems } = await open(options);
  await page.goto(gateway.tabUrl);
  const tab = page.frameLocator('iframe[title="Session Index"]');
  await tab.getByRole("heading", { name: "What your agents remember" }).waitFor();
  return { page, tab, problems };
}

test("the page is behind the gateway's authentication, and says what to do before there is a chat", async () => {
  assert.equal((await fetch(`${gateway.url}/plugins/session-index`)).status, 401);
  const { page, tab } = await openTab();
  await tab.getByText("No chat yet. Send this agent a message").waitFor();
  await page.close();
});

test("a prompt that points back gets the passage, and later requests start as that one did", async () => {
  for (const text of [QUOTE, MARKUP]) await gateway.send(MAIN, text);
  await work(gateway, MAIN);
  for (const text of ["Good.", "Shorter, perhaps."]) await gateway.send(MAIN, text);
  await gateway.send(MAIN, "/compact");
  const earlier = await nextRequest(gateway, MAIN);
  assert.ok(!earlier.text.includes(REMINDER));

  const { requests } = await gateway.send(MAIN, "What did we say the roofer quoted?", [
    call("ls", { path: "." }),
    "4,200.",
  ]);
  const later = await nextRequest(gateway, MAIN, "Thanks.");
  for (const { text } of [...requests, later]) {
    assert.equal(text.split(REMINDER).length, 2);
    assert.match(text, /m1 user: The roofer quoted 4,200 for slate\..*What did we say the roofer quoted/s);
  }
  assert.ok(extendsHistory(requests[0], earlier) && extendsHistory(later, requests[1]));
});

test("memory_search finds the archive, and memory_get reads the hit", async () => {
  const use = (id, args) => toolResult(gateway, MAIN, "tool_call", { id, args });
  assert.match(await use("memory_search", { query: "roofer slate", corpus: "all" }), /session-index\/m1/);
  assert.match(
    await use("memory_get", { path: "session-index/m1", corpus: "wiki" }),
    /quoted 4,200 for slate/,
  );
});

test("by keyboard, a chat opens, a line shows its source, and a search leads to a message", async () => {
  writeFileSync(join(gateway.workspace, "AGENTS.md"), "word ".repeat(5000));
  await gateway.send(MAIN, "/index pin The office shuts at six");
  const { page, tab, problems } = await openTab();
  await tab.getByText("24,999 of 20,000 · cut").waitFor();
  await tab.getByRole("link", { name: MAIN }).press("Enter");

  await tab
    .getByRole("img", { name: /turns, with 1 cut marked/ })
    .locator("canvas")
    .waitFor();
  const index = tab.getByRole("region", { name: "The index" });
  const line = (words) => index.locator(".line", { has: tab.locator("summary", { hasText: words }) }).first();
  await line(RULE).locator("summary").press("Enter");
  assert.match(await line(RULE).innerText(), /Quotation\s+m\d+ · user · .*boiler inspection report/s);
  assert.match(await line("shuts at six").innerText(), /Pin$/);
  assert.ok((await line("<b>bold</b>").innerText()).includes("<img src=x onerror="));
  assert.equal(await tab.locator("main img, main b").count(), 0);
  assert.match(
    await tab.getByRole("region", { name: "What the last cut removed" }).innerText(),
    /roofer quoted/,
  );

  await tab.getByRole("searchbox").fill("slate");
  await page.keyboard.press("Enter");
  await tab.getByRole("link", { name: /^m1 · user/ }).press("Enter");
  await tab.getByRole("heading", { name: "Message m1" }).waitFor();
  await tab.getByRole("searchbox").fill("zeppelin");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await tab.getByText("Nothing in the archive matches").waitFor();
  assert.deepEqual(problems, []);

  await tab.locator("body").evaluate(() => location.assign("?chat=gone"));
  await tab.getByRole("alert").getByText("may have been deleted").waitFor();
  await page.close();
});

test("on a phone in the dark it is dark, and nothing is wider than the screen", async () => {
  const { page, tab } = await openTab({ viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  await tab.getByRole("link", { name: MAIN }).click();
  await tab.locator("canvas").waitFor();
  await tab
    .locator("details")
    .evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
  const look = (root) => [getComputedStyle(root).colorScheme, root.scrollWidth - root.clientWidth];
  assert.deepEqual(await tab.locator("html").evaluate(look), ["dark", 0]);
  await page.close();
});

test("a live session replays by its key as its export does, and --html is the same view in one file", async () => {
  const file = join(gateway.home, "replay.html");
  const live = JSON.parse(await gateway.cli("index", "replay", MAIN, "--json", "--html", file));
  const args = ["--session-key", MAIN, "--workspace", gateway.home, "--output", "mine"];
  await gateway.cli("sessions", "export-trajectory", ...args);
  const exported = JSON.parse(
    await gateway.cli("index", "replay", ".openclaw/trajectory-exports/mine", "--json"),
  );
  assert.ok(live.turns.length > 10);
  assert.deepEqual([exported.messages, exported.turns.length], [live.messages, live.turns.length]);
  await assert.rejects(gateway.cli("index", "replay", "agent:main:nobody"), /no such session/);

  const { page, problems } = await open();
  await page.goto(pathToFileURL(file).href);
  await page.locator("canvas").waitFor();
  await page.locator(".line summary", { hasText: RULE }).first().click();
  await page.locator(".line[open]").getByText("boiler inspection report").waitFor();
  assert.deepEqual(problems, []);
});
