/**
 * @file Seeded random lives of two chats and their project. Every rule that the owner has not ended is there at the
 * end, none that they have, and nothing forgotten or secret.
 */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { files } from "../../js-shim/files.js";
import { records } from "../../js-shim/host/records.js";
import { Chat, MINUTE } from "./chat.js";
import {
  beside,
  coined,
  coinedRule,
  holders,
  picker,
  projectPath,
  projectText,
  shown,
  tell,
} from "./owner.js";

const LIVES = 24;
const STEPS = 40;

class Life {
  /** The numbers of the rules in each state. Those written by hand are among the standing too. */
  standing = new Set();
  byHand = new Set();
  ended = new Set();
  forgotten = new Set();
  secrets = [];
  /** Earlier texts of the project's file. */
  copies = [];
  issued = 0;

  constructor(seed) {
    this.pick = picker(seed);
    const main = new Chat();
    this.chats = [main, beside(main, "agent:main:dashboard:2")];
  }

  newRule() {
    this.standing.add(++this.issued);
    return coinedRule(this.issued);
  }

  end(number, how = this.ended) {
    this.standing.delete(number);
    how.add(number);
  }

  /** The standing rules that the project's file has now. */
  inFile() {
    return [...this.standing].filter((number) => projectText(this.chats[0]).includes(coinedRule(number)));
  }

  /** Lets each chat bring the project up to date. */
  async settle() {
    for (const chat of this.chats) {
      await tell(chat, "Hello");
      await chat.reset();
    }
  }
}

const lineOf = (number) => new RegExp(`.*${coinedRule(number)}.*\n`);

const ACTIONS = {
  say: (life, chat) => tell(chat, life.newRule()),
  pin: (life, chat) => chat.command(`pin ${life.newRule()}`),
  cut: (_, chat) => chat.compact(),
  reset: (_, chat) => chat.reset(),
  restart: (_, chat) => chat.restart(),
  commit: (life, chat) => life.copies.push(projectText(chat)),

  async secret(life, chat) {
    life.secrets.push(`${coined(9000 + life.secrets.length)}47X`);
    await tell(chat, `Always remember that the password is “${life.secrets.at(-1)}”.`);
  },

  async strike(life, chat) {
    const number = life.pick(life.inFile());
    const id = projectText(chat)
      .match(lineOf(number ?? -1))?.[0]
      .match(/id:(\w+)/)?.[1];
    if (!id) return;
    assert.match(await chat.command(`unpin ${id}`), /^Struck/);
    life.end(number);
  },

  async sayAgain(life, chat) {
    const number = life.pick(life.ended);
    if (!number) return;
    await tell(chat, coinedRule(number));
    life.ended.delete(number);
    life.standing.add(number);
  },

  async forget(life, chat) {
    const number = life.pick(life.standing);
    if (!number) return;
    assert.match(await chat.command(`forget ${coined(3 * number)} confirm`), /^Forgotten/);
    life.end(number, life.forgotten);
  },

  async rewind(life, chat) {
    await tell(chat, life.newRule());
    await tell(chat, "Thanks");
    await chat.send([{ type: "compact" }]);
    chat.rewind(2);
    life.end(life.issued);
    await tell(chat, "Where were we?");
  },

  deleteByHand(life, chat) {
    const number = life.pick(life.inFile().filter((number) => !life.byHand.has(number)));
    if (!number) return;
    writeFileSync(projectPath(chat), projectText(chat).replace(lineOf(number), ""));
    life.end(number);
    return life.settle();
  },

  writeByHand(life, chat) {
    if (!projectText(chat).includes("::RULES{\n")) return;
    writeFileSync(
      projectPath(chat),
      projectText(chat).replace("::RULES{\n", `$&::ITEM{desc:${life.newRule()}}\n`),
    );
    life.byHand.add(life.issued);
  },

  checkOut(life, chat) {
    const copy = life.pick(life.copies);
    if (!copy) return;
    writeFileSync(projectPath(chat), copy);
    // What was only ever in the file is git's to keep.
    for (const number of life.byHand) if (!copy.includes(coinedRule(number))) life.standing.delete(number);
    return life.settle();
  },

  /** From some write on, nothing reaches the disk. */
  async crash(life, chat) {
    const [{ save }, { write }] = [records, files];
    let left = life.pick([0, 1, 2, 3, 4, 5, 6]);
    records.save = (...args) => left-- > 0 && save(...args);
    files.write = (...args) => left-- > 0 && write(...args);
    await chat.reset();
    [records.save, files.write] = [save, write];
    chat.restart();
    await life.settle();
  },
};

for (let seed = 1; seed <= LIVES; seed++) {
  test(`life ${seed}`, async () => {
    const life = new Life(seed);
    const story = [];
    await life.settle();
    for (let step = 0; step < STEPS; step++) {
      const now = Math.max(...life.chats.map((chat) => chat.now)) + MINUTE;
      for (const chat of life.chats) chat.now = now;
      const [action, place] = [life.pick(["say", "say", ...Object.keys(ACTIONS)]), life.pick([0, 1])];
      await ACTIONS[action](life, life.chats[place]);
      story.push(`${action} in ${place} (${life.issued})`);
    }
    await life.settle();

    const [main] = life.chats;
    const told = await shown(beside(main, "agent:main:dashboard:3"));
    const isInFile = (number) => projectText(main).includes(coinedRule(number));
    const faults = {
      lost: [...life.standing].filter((number) => !isInFile(number)),
      undead: [...life.ended].filter(isInFile),
      remembered: [...life.forgotten].flatMap((n) =>
        holders(coined(3 * n), main.stateDir, main.workspaceDir),
      ),
      leaked: life.secrets.filter((secret) => (told + projectText(main)).includes(secret)),
    };
    const none = { lost: [], undead: [], remembered: [], leaked: [] };
    assert.deepEqual(faults, none, `${JSON.stringify(faults)} after: ${story.join(", ")}`);
  });
}
