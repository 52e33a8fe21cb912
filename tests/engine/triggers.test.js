import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Chat, MINUTE } from "./chat.js";
import { edit, exec, filler, read, triggers, work } from "./samples.js";

const EXPLANATION =
  "The staging server sits behind the bastion, so deploys need the tunnel on port 2222 first";

async function chatter(chat, turns) {
  for (let turn = 0; turn < turns; turn++) {
    await chat.say(`what about parcel p${turn}?`, { reply: `Parcel p${turn} left the depot.` });
  }
}

async function repeat(times, play) {
  for (let time = 0; time < times; time++) await play(time);
}

async function fatten(chat) {
  chat.fixedTokens = 50_000;
  await work(chat, 3, 3000);
}

async function afterBaseline(chat, tokens, takes) {
  await chatter(chat, 3);
  chat.fixedTokens = tokens;
  await chat.say("and the next parcel?", { takes });
}

const calling =
  (...calls) =>
  (chat) =>
    chat.say("go on with the report", { calls });

const edits = (count) => Array.from({ length: count }, (_, file) => edit(`part${file}.md`));

async function afterWork(chat, text) {
  await calling(edit("report.md"))(chat);
  await chat.say(text);
}

const CASES = {
  messages: {
    fires: { "more than 30 effective messages": (chat) => chatter(chat, 16) },
    quiet: {
      "exactly 30": (chat) => chatter(chat, 15),
      "quiet heartbeats, commands and acknowledgements": async (chat) => {
        await chatter(chat, 15);
        await chat.heartbeat();
        await chat.command("status");
        await repeat(4, (time) => chat.say(["ok", "thanks!", "👍", "好的"][time]));
      },
    },
  },
  largeFile: {
    fires: {
      "a PDF": calling(read("contract.PDF")),
      "a long document": calling(read("book.md", filler("book", 5000))),
      "a long write": calling({ name: "write", args: { path: "book.md", content: filler("book", 5000) } }),
      "a batch of edits": calling(...edits(6)),
    },
    quiet: {
      "an ordinary read": calling(read("notes.md", filler("notes", 2000))),
      "five edits in each of two turns": (chat) => repeat(2, () => calling(...edits(5))(chat)),
    },
  },
  conclusion: {
    fires: {
      "thanks after work": (chat) => afterWork(chat, "thanks, that works"),
      "a goal marked complete": calling({ name: "update_goal", args: { status: "complete" } }),
    },
    quiet: {
      "thanks after mere talk": (chat) => repeat(2, (time) => chat.say(["what is a quine?", "thanks"][time])),
      "a follow-up to work": (chat) => afterWork(chat, "the title is still wrong"),
      "a goal marked blocked": calling({ name: "update_goal", args: { status: "blocked" } }),
    },
  },
  heartbeat: {
    fires: { "a heartbeat in a fat session": (chat) => fatten(chat).then(() => chat.heartbeat()) },
    quiet: {
      "a heartbeat in a slim session": (chat) => work(chat, 2, 1000).then(() => chat.heartbeat()),
      "a prompt in a fat session": (chat) => fatten(chat).then(() => chat.say("ok")),
    },
  },
  reset: {
    fires: {
      "/new": async (chat) => {
        await chatter(chat, 1);
        await chat.reset();
        await chat.say("hello again");
      },
    },
    quiet: {
      "a restart": async (chat) => {
        await chatter(chat, 1);
        await chat.send([{ type: "sessionEnded", reason: "shutdown" }]);
        chat.restart();
        await chat.say("hello again");
      },
    },
  },
  risingCost: {
    fires: {
      "a request far over the baseline": (chat) => afterBaseline(chat, 20_000),
      "a bigger request that is also slower": (chat) => afterBaseline(chat, 16_000, 9000),
    },
    quiet: {
      "a bigger request that is as fast": (chat) => afterBaseline(chat, 16_000),
      "a slow reply to a request of the usual size": (chat) => afterBaseline(chat, 12_000, MINUTE),
    },
  },
  milestone: {
    fires: {
      "a commit": calling(exec("git add -A && git commit -m 'Add the report'")),
      "a pull request": calling(exec("gh pr create --fill")),
      "a file sent": calling({ name: "message", args: { action: "send", media: "report.pdf" } }),
    },
    quiet: {
      "a push that fails": calling(exec("git push", "rejected\n\n(Command exited with code 1)")),
      "a look at the commits": calling(exec("git log --grep commit"), exec("grep deploy notes.md")),
    },
  },
  repeat: {
    fires: {
      "the same file read again": calling(read("notes.md"), read("notes.md")),
      "the same thing explained again": (chat) =>
        repeat(2, (time) => chat.say(`${["", "Again: "][time]}${EXPLANATION}`)),
    },
    quiet: {
      "a read after an edit": calling(read("notes.md"), edit("notes.md"), read("notes.md")),
      "another part of the file": calling(read("a.md"), {
        name: "read",
        args: { path: "a.md", offset: 200 },
      }),
      "a short phrase said twice": (chat) => repeat(2, () => chat.say("run the tests")),
      "a file that every heartbeat reads": (chat) =>
        repeat(3, () => chat.heartbeat({ calls: [read("HEARTBEAT.md")] })),
    },
  },
};

for (const [name, { fires, quiet }] of Object.entries(CASES)) {
  describe(name, () => {
    for (const [title, play] of Object.entries(fires)) {
      test(`fires on ${title}, and is named in the log and the status`, async () => {
        const chat = new Chat();
        await play(chat);
        assert.deepEqual(triggers(chat), [name]);
        assert.match(await chat.command("status"), new RegExp(`Last trigger: ${name}`));
      });
    }
    test("its setting switches it off", async () => {
      const chat = new Chat({ settings: { triggers: { [name]: false } } });
      await Object.values(fires)[0](chat);
      assert.deepEqual([triggers(chat), chat.cuts, chat.faults], [[], [], []]);
    });
    for (const [title, play] of Object.entries(quiet)) {
      test(`does not fire on ${title}`, async () => {
        const chat = new Chat();
        await play(chat);
        assert.deepEqual([triggers(chat), chat.faults], [[], []]);
      });
    }
  });
}

test("maxMessages sets the count", async () => {
  const chat = new Chat({ settings: { maxMessages: 4 } });
  await chatter(chat, 3);
  assert.deepEqual(triggers(chat), ["messages"]);
});
