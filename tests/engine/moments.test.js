/**
 * @file Seeded random lives of two chats that are never given time to settle. At any moment a new chat is told the rules
 * that stand and no others, and a chat's restore has none that its own history has.
 */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat, MINUTE } from "./chat.js";
import { beside, coined, coinedRule, picker, shown, tell } from "./owner.js";

const LIVES = 20;
const STEPS = 25;

class Life {
  issued = 0;
  visitors = 0;
  forgotten = new Set();

  constructor(seed) {
    this.pick = picker(seed);
    const main = new Chat();
    this.chats = [main, beside(main, "agent:main:dashboard:1")];
  }

  /** The numbers of the rules that a text has. */
  rulesIn(text) {
    return Array.from({ length: this.issued }, (_, n) => n).filter((n) => text.includes(coinedRule(n)));
  }

  /** Those that are on a live branch, and not forgotten. */
  standing() {
    const said = JSON.stringify(
      this.chats.map((chat) => chat.transcript.branch.map(({ message }) => message)),
    );
    return this.rulesIn(said).filter((number) => !this.forgotten.has(number));
  }
}

const ACTIONS = {
  cut: (_, chat) => chat.compact(),
  reset: (_, chat) => chat.reset(),
  restart: (_, chat) => chat.restart(),

  async say(life, chat) {
    const [first, ...rest] = (await tell(chat, coinedRule(life.issued++))).history;
    const restore = first?.summary?.startsWith("Background") ? first.summary : "";
    const inHistory = life.rulesIn(JSON.stringify(rest));
    assert.deepEqual(
      life.rulesIn(restore).filter((number) => inHistory.includes(number)),
      [],
    );
  },

  reword(life, chat) {
    // The host goes no further back than the last reset.
    const { branch } = chat.transcript;
    const since = branch.slice(branch.findLastIndex(({ type }) => type === "reset") + 1);
    const prompts = Math.min(
      life.pick([1, 1, 2, 4]),
      since.filter(({ message }) => message?.role === "user").length,
    );
    if (prompts > 0) chat.rewind(prompts);
    return ACTIONS.say(life, chat);
  },

  async forget(life, chat) {
    const number = life.pick(life.standing());
    if (number === undefined) return;
    assert.match(await chat.command(`forget ${coined(3 * number)} confirm`), /^Forgotten/);
    life.forgotten.add(number);
  },

  async visit(life, chat) {
    const told = await shown(beside(chat, `agent:main:dashboard:v${life.visitors++}`));
    assert.deepEqual(life.rulesIn(told), life.standing());
  },
};

for (let seed = 1; seed <= LIVES; seed++) {
  test(`life ${seed}`, async (context) => {
    const life = new Life(seed);
    const story = [];
    for (let step = 0; step < STEPS; step++) {
      const now = Math.max(...life.chats.map((chat) => chat.now)) + MINUTE;
      for (const chat of life.chats) chat.now = now;
      const [action, place] = [
        life.pick(["say", "say", "visit", ...Object.keys(ACTIONS)]),
        life.pick([0, 1]),
      ];
      story.push(`${action} in ${place} (${life.issued})`);
      try {
        await ACTIONS[action](life, life.chats[place]);
      } catch (error) {
        context.diagnostic(story.join(", "));
        throw error;
      }
    }
  });
}
