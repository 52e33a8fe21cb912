/**
 * @file The editor's loop: one session and one call at a time. The core decides each step.
 *
 * A call is awaited outside its session's line of events, so nothing that a person does waits for it.
 */

import * as activity from "./activity.js";
import * as agenda from "./agenda.js";
import { complete } from "./call.js";

/** @import { EditorStep, Route } from "../../wasm/core.js" */
/** @import { Events } from "../events.js" */
/** @import { Llm } from "../openclaw.d.ts" */
/** @import { LastTurn } from "./turn.js" */

/**
 * A session of the host's, between its turns.
 *
 * @typedef {object} Visit
 * @property {<T>(work: (events: Events) => Promise<T>) => Promise<T | undefined>} run After the session's earlier
 *   work. A fault is logged, and gives nothing.
 * @property {() => boolean} locate Finds the session's present transcript, and says whether it has one.
 * @property {() => Promise<Omit<Route, "idleMs">>} route
 * @property {Llm["complete"]} complete
 * @property {(text: string) => Promise<void>} announce Never throws.
 */

/** @type {EditorStep} A turn that ends well wakes its session sooner. */
const AFTER_THE_TURN = { type: "wait", ms: 60_000 };

/**
 * Works until it is stopped. After a fault, a session rests until its next turn or command.
 *
 * @param {(key: string, turn: LastTurn) => Visit} visit
 * @param {AbortSignal} stop
 */
export async function runEditor(visit, stop) {
  for (let key = await agenda.next(stop); key !== undefined; key = await agenda.next(stop)) {
    const turn = agenda.lastTurn(key);
    if (turn) await takeStep(key, turn, visit(key, turn), stop);
  }
}

/**
 * @param {string} key
 * @param {LastTurn} turn
 * @param {Visit} session
 * @param {AbortSignal} stop
 */
async function takeStep(key, turn, session, stop) {
  const turnStarts = activity.nextStart();
  const step = await session.run(async (events) => {
    // Only a turn's end says which model it used.
    if (activity.hasTurn(key)) return AFTER_THE_TURN;
    if (agenda.lastTurn(key) !== turn) return undefined;
    if (!session.locate()) return void agenda.drop(key);
    if (!(await events.syncBriefly())) return AFTER_THE_TURN;
    return events.editorNext({ ...(await session.route()), idleMs: activity.idleMs() });
  });
  if (step?.type === "wait") agenda.wake(key, step.ms);
  if (step?.type !== "call") return;

  const { call } = step;
  const [completion] = await Promise.all([
    complete(session, call, call.yieldsToTurns ? [stop, turnStarts] : [stop]),
    call.announcement && session.announce(call.announcement),
  ]);
  await session.run(async (events) => {
    // A running turn has read all that came before it, and reads its own entries when it ends.
    if (!stop.aborted && !activity.hasTurn(key) && session.locate()) await events.syncBriefly();
    events.editorAnswered(call.pending, stop.aborted ? { type: "abandoned" } : completion);
    agenda.wake(key);
  });
}
