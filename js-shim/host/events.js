/**
 * @file A session's events, each as the calls to the core that make it up.
 *
 * The core never waits. Whatever must be awaited from the host is awaited here, between two of its calls.
 */

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { reasonOf, withModule } from "../module.js";
import { withHostEdits } from "./edits.js";
import { Reader } from "./reading.js";
import { messagesFor } from "./slots.js";
import { rollBackAbandoned } from "./sqlite.js";

/** @import * as Core from "../wasm/core.js" */
/** @import { Arrival, BootstrapFile, Message } from "./openclaw.d.ts" */

/**
 * One session of the host's.
 *
 * @typedef {object} Session
 * @property {Core.Log} log
 * @property {() => Core.Host} host The facts as they are now, and the ports.
 * @property {(request: Core.PageRequest) => Promise<Core.Page | undefined>} readPage
 * @property {() => Promise<Core.Window | undefined>} openWindow
 * @property {() => Promise<boolean>} takesBoundaries
 * @property {() => Promise<Core.RunOrigin>} [origin] Who started it, if it is a run.
 */

export class Events {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {Arrival} message */
  isForward({ body = "" }) {
    return withModule((core) => core.isForward(body));
  }

  /** @param {Arrival} message */
  forwardArrived({ messageId = "", timestamp = 0, bodyForAgent = "" }) {
    this.call((core, host) => core.forwardArrived(host, messageId, timestamp, bodyForAgent));
  }

  /** Reads what is new in the transcript. */
  sync() {
    return this.#reader().read();
  }

  /** Returns whether that is done. If there is much, it goes on behind the session's other events. */
  syncBriefly() {
    return this.#reader().readBriefly((error) => this.failed(error));
  }

  /** A turn begins. Returns whether it has gone ahead of the reading, and so is not to be ended. */
  async turnOpened() {
    if (!(await this.syncBriefly())) {
      const window = await this.#openWindow();
      if (window && this.call((core, host) => core.overtake(host, window))) return true;
      await this.sync();
    }
    await this.turnStarted();
    return false;
  }

  async turnStarted() {
    await this.#introduceRun();
    await this.#cut(this.call((core, host) => core.turnStarted(host)));
  }

  /** The host has begun a turn with no word, as it does in a session that has no message yet. */
  async firstTurnStarted() {
    await this.#introduceRun();
    this.call((core, host) => core.firstTurnStarted(host));
  }

  /** @param {readonly Message[]} messages Those of the turn. */
  canEndLater(messages) {
    return this.call((core, host) => core.canEndLater(host, messages));
  }

  /** The reply has gone out, so the host takes no boundary of this turn's any more. */
  async turnEndedEarlier() {
    if (await this.syncBriefly()) this.call((core, host) => core.turnEnded(host));
  }

  turnEnded() {
    return this.#cut(this.call((core, host) => core.turnEnded(host)));
  }

  /**
   * @param {string} trigger The host's word for why.
   * @param {string} [focus]
   * @returns {Promise<Core.Verdict | { type: "fault", text: string }>}
   */
  async compact(trigger, focus) {
    const why = /** @type {Parameters<typeof Core.fallsBackToHost>[0]} */ (trigger);
    try {
      let verdict;
      while (!verdict) verdict = await this.#tryCompact(why, focus);
      return verdict;
    } catch (error) {
      const text = this.failed(error);
      if (withModule((core) => core.fallsBackToHost(why))) return { type: "delegate" };
      this.#session.log.clearFault();
      return { type: "fault", text };
    }
  }

  /** Slims the bootstrap files if that is due. Returns what the next turn should tell the owner of them. */
  async tendWorkspace() {
    const slim = await withHostEdits(() => this.call((core, host) => core.weeklySlim(host)));
    return slim?.note ?? this.call((core, host) => core.limitWarning(host));
  }

  heartbeat() {
    return this.call((core, host) => core.heartbeat(host));
  }

  chatsToSlim() {
    return this.call((core, host) => core.chatsToSlim(host));
  }

  /** @param {() => boolean} isStillIdle */
  async idled(isStillIdle) {
    if (!(await this.syncBriefly())) return;
    await this.#cut(
      this.call((core, host) => core.chatIdled(host)),
      isStillIdle,
    );
  }

  /**
   * The restore, if the coming turn is a vendor's command line's.
   *
   * @param {string[]} route Its provider and its runtime.
   */
  async commandLineBackground(route) {
    if (!this.call((core, host) => core.turnPlanned(host, route))) return undefined;
    await this.sync();
    await this.#introduceRun();
    return this.call((core, host) => core.commandLineBackground(host));
  }

  /**
   * @param {readonly Message[]} given
   * @param {string} [prompt]
   */
  async assemble(given, prompt = "") {
    const own = given.filter((message) => !message.reminder);
    const assemble = () => this.call((core, host) => core.assemble(host, own, prompt));
    let assembled = assemble();
    if (assembled.reminder && (await this.#remind(assembled.reminder))) assembled = assemble();
    return { ...assembled, messages: assembled.slots?.flatMap((slot) => messagesFor(slot, own)) ?? own };
  }

  /**
   * @param {string} query
   * @param {number} [limit]
   */
  async memorySearch(query, limit) {
    await this.#reader().settle();
    const window = await this.#openWindow();
    return window && this.call((core, host) => core.memorySearch(host, window, query, limit));
  }

  /** @param {{ lookup: string, fromLine?: number, lineCount?: number }} request */
  async memoryGet({ lookup, fromLine, lineCount }) {
    await this.#reader().settle();
    const window = await this.#openWindow();
    return window && this.call((core, host) => core.memoryGet(host, window, lookup, fromLine, lineCount));
  }

  /** @param {BootstrapFile[]} files */
  inject(files) {
    return this.call((core, host) => core.inject(host, files));
  }

  /**
   * @param {string} name
   * @param {unknown} args
   */
  async tool(name, args) {
    await this.#reader().settle();
    return this.call((core, host) => core.tool(host, name, args));
  }

  /**
   * @param {string} tool
   * @param {string} text
   */
  freshResult(tool, text) {
    return this.call((core, host) => core.freshResult(host, tool, text));
  }

  /** @param {Core.Route} route */
  editorNext(route) {
    return this.call((core, host) => core.editorNext(host, route));
  }

  /**
   * @param {Core.PendingCall} pending
   * @param {Core.Completion} completion
   */
  editorAnswered(pending, completion) {
    this.call((core, host) => core.editorAnswered(host, pending, completion));
  }

  /** @param {string} typed What follows `/index`. */
  async command(typed) {
    // A command still works when the transcript can't be read: `status` is how one finds out why.
    await this.sync().catch((error) => this.failed(error));
    const awaited = { takesBoundaries: await this.#session.takesBoundaries() };
    const reply = await withHostEdits(() => this.call((core, host) => core.inChat(host, typed, awaited)));
    if (reply.needsScrub) await this.#scrub();
    return reply;
  }

  /** @param {Record<string, string>} parameters Those of the page's address. */
  async page(parameters) {
    const awaited = { takesBoundaries: await this.#session.takesBoundaries() };
    return this.call((core, host) => core.page(host, parameters, awaited));
  }

  /** @param {string} [reason] The host's word for why. */
  async sessionEnded(reason) {
    await this.#reader().settle();
    if (this.call((core, host) => core.sessionEnded(host, reason))) await this.#scrub();
  }

  /**
   * @param {string} parent
   * @param {{ outcome?: string, error?: string }} ending
   */
  subagentEnded(parent, { outcome = "", error = "" }) {
    this.call((core, host) => core.subagentEnded(host, parent, outcome, error));
  }

  /** @param {unknown} news */
  jobChanged(news) {
    this.call((core, host) => core.jobChanged(host, news));
  }

  /** @param {() => Record<string, string[]>} list The keys of each agent's sessions. */
  async sweep(list) {
    if (!this.call((core, host) => core.isSweepDue(host))) return;
    const listed = list();
    const pruned = this.call((core, host) => core.prunedSessions(host, listed));
    for (const key of pruned) {
      this.call((core, host) => core.dropSession(host, key));
      await yieldToEventLoop();
    }
    if (pruned.length === 0) return;
    await this.#scrub();
    this.#session.log.notice(`dropped ${pruned.length} session(s) that the host no longer has`);
  }

  /**
   * Logs what an event threw, and words it for the user.
   *
   * @param {unknown} error
   */
  failed(error) {
    this.#session.log.fault(reasonOf(error));
    return `session-index failed: ${reasonOf(error)}`;
  }

  #reader() {
    const { stateDir, sessionKey } = this.#session.host().facts;
    return new Reader(
      `${stateDir}/${sessionKey}`,
      () => this.call((core, host) => core.firstPage(host)),
      async (request) => {
        const page = await this.#session.readPage(request);
        if (request.endsIfEmpty && !page?.replaced && !page?.entries.length) return undefined;
        if (request.patience === 0) await yieldToEventLoop();
        return this.call((core, host) => core.takePage(host, request, page));
      },
    );
  }

  /** A run of which nothing can be learned is given nothing of the owner's. */
  async #introduceRun() {
    if (!this.call((core, { facts }) => core.isRun(facts.sessionKey))) return;
    try {
      const origin = (await this.#session.origin?.()) ?? {};
      this.call((core, host) => core.runStarted(host, origin));
    } catch (error) {
      this.failed(error);
    }
  }

  /**
   * It comes to nothing if another chat has a text forgotten meanwhile.
   *
   * @param {Parameters<typeof Core.fallsBackToHost>[0]} why
   * @param {string} [focus]
   */
  async #tryCompact(why, focus) {
    const tombstones = this.call((core, host) => core.tombstones(host));
    await this.sync();
    const window = await this.#openWindow();
    const verdict = this.call((core, host) => core.compactSession(host, why, focus, tombstones, window));
    if (!window || verdict?.type !== "compacted") return verdict;
    return (await this.#write(verdict.cut, window)) ? verdict : undefined;
  }

  /**
   * @param {Core.PendingCut} [pending]
   * @param {() => boolean} [isWanted]
   */
  async #cut(pending, isWanted) {
    const window = pending && (await this.#openWindow());
    const cut = window && this.call((core, host) => core.cut(host, pending, window));
    if (cut) await this.#write(cut, window, isWanted);
  }

  /**
   * Returns whether the boundary was written.
   *
   * @param {Core.PlannedCut} cut
   * @param {Core.Window} window
   * @param {() => boolean} [isWanted] Asked at the last moment.
   */
  async #write(cut, window, isWanted = () => true) {
    await yieldToEventLoop();
    if (!isWanted() || !this.call((core, host) => core.writeCut(host, cut, window))) return false;
    await yieldToEventLoop();
    try {
      this.call((core, host) => core.afterCut(host));
    } catch (error) {
      // The boundary stands, so the host must not compact as well.
      this.failed(error);
    }
    return true;
  }

  async #openWindow() {
    const window = await this.#session.openWindow();
    if (!window || !this.call((core) => core.firstSlice(window))) return window;
    do await yieldToEventLoop();
    while (this.call((core) => core.nextSlice(window)));
    return window;
  }

  /**
   * A fault here costs the reminder, and not the history.
   *
   * @param {Core.PendingReminder} pending
   */
  async #remind(pending) {
    try {
      const window = await this.#openWindow();
      return window && this.call((core, host) => core.remind(host, pending, window));
    } catch (error) {
      this.failed(error);
    }
  }

  async #scrub() {
    while (this.call((core, host) => core.scrubArchive(host))) await yieldToEventLoop();
  }

  /**
   * One slice of work, which nothing interrupts.
   *
   * @template T
   * @param {(core: typeof Core, host: Core.Host) => T} use
   */
  call(use) {
    const host = this.#session.host();
    try {
      return withModule((core) => use(core, host));
    } finally {
      rollBackAbandoned();
    }
  }
}
