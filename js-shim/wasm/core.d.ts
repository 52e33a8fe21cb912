/* tslint:disable */
/* eslint-disable */
/**
 * A change to a file. Missing folders on the way are made, and a crash leaves the old content or the new.
 */
export type Change = { type: "write"; path: string; text: string } | { type: "append"; path: string; text: string } | { type: "create"; path: string; text: string; modeOf: string } | { type: "removeFile"; path: string } | { type: "removeFolder"; path: string };

/**
 * A change to the world whose result the core does not wait for.
 */
export type Effect = { type: "save"; path: string; text: string; volatile: boolean; precious: boolean } | { type: "erase"; path: string } | { type: "fault"; reason: string } | { type: "log"; text: string } | { type: "progress"; text: string };

/**
 * A message as the archive returns it.
 */
export interface StoredRow {
    /**
     * Its session's key.
     */
    session: string;
    /**
     * See [`Row`].
     */
    number: number | null;
    /**
     * See [`Row`].
     */
    reference: string;
    /**
     * See [`Row`].
     */
    source: string;
    /**
     * See [`Row`].
     */
    time: number;
    /**
     * See [`Row`].
     */
    isOutput: boolean;
    /**
     * See [`Row`].
     */
    body: string;
    /**
     * The passages that a search found in it, each with its BM25 score.
     */
    hits?: [number, number][];
}

/**
 * A message, ready to store.
 */
export interface Row {
    /**
     * The 31 of `m31`. A result that was archived before the host stored it has none.
     */
    number?: number;
    /**
     * The name by which a stub refers to it.
     */
    reference: string;
    /**
     * Who or what it is from.
     */
    source: string;
    /**
     * When, in milliseconds since the epoch.
     */
    time: number;
    /**
     * Whether it is tool traffic, which expires first.
     */
    isOutput: boolean;
    /**
     * Its exact text.
     */
    body: string;
    /**
     * The search terms of each of its passages, of which there are at most 1,024.
     */
    passages: string[];
}

/**
 * A place in an index that could not be read.
 */
export interface Damage {
    /**
     * The line, from 1.
     */
    line: number;
    /**
     * The column in characters, from 1.
     */
    column: number;
    /**
     * What is wrong there.
     */
    message: string;
}

/**
 * A question for the world.
 */
export type Query = { type: "load"; path: string; volatile: boolean } | { type: "loadLastLine"; path: string; volatile: boolean } | { type: "read"; path: string; limit: number } | { type: "readPart"; path: string; offset: number; length: number } | { type: "inspect"; root: string; path: string; content: boolean; limit: number } | { type: "change"; root: string; changes: Change[] } | { type: "config" } | { type: "health" } | { type: "transcript"; cursor?: string; maxBytes: number; maxEntries: number } | { type: "window"; isProbe: boolean } | { type: "messages"; start: number; end: number } | { type: "archive"; path?: string; ask: ArchiveQuery } | { type: "appendBoundary"; summary: string; firstKeptId: string; tokensBefore: number; details: unknown };

/**
 * A request to the archive.
 */
export type ArchiveQuery = { type: "position"; session: string } | { type: "store"; session: string; replaces?: [number, number]; rows: Row[]; position?: string; maxBytes: number } | { type: "search"; reach: Reach; terms: string[]; limit: number } | { type: "fetch"; reach: Reach; reference: string; number?: number } | { type: "containing"; reach: Reach; text: string } | { type: "rewrite"; rows: [string, Row][] } | { type: "drop"; session: string } | { type: "size" };

/**
 * A stretch of a file.
 */
export interface Part {
    /**
     * Its content, which is shorter than was asked for only at the end of the file.
     */
    bytes: Uint8Array;
    /**
     * The size of the whole file.
     */
    size: number;
}

/**
 * A stretch of a session's log.
 */
export interface Page {
    /**
     * Its entries.
     */
    entries: unknown[];
    /**
     * Where it ends.
     */
    cursor: string;
    /**
     * Whether more follows.
     */
    hasMore: boolean;
    /**
     * Whether the log was replaced, so that the cursor asked for means nothing.
     */
    replaced: boolean;
}

/**
 * A stretch of the parsed text, in UTF-8 bytes. It is empty on a node that was not parsed.
 */
export interface Span {
    /**
     * The offset of the first byte.
     */
    start: number;
    /**
     * The offset just past the last byte.
     */
    end: number;
}

/**
 * A transcript's index.
 */
export interface Compacted {
    /**
     * The index as the model would read it.
     */
    text: string;
    /**
     * The same, as data.
     */
    index: SessionIndex;
    /**
     * Sizes.
     */
    figures: Figures;
    /**
     * One for each line that was skipped or read only in part. After 100, the last counts the rest.
     */
    warnings: string[];
}

/**
 * An event, with all that is known of the world so far.
 */
export interface Request {
    /**
     * What happened.
     */
    event: Event;
    /**
     * Where. Absent on the standalone command line.
     */
    host?: Host | null;
    /**
     * The answers to the questions asked so far, in order.
     */
    answers: Answer[];
}

/**
 * An index of either kind. Displays as its canonical text.
 */
export type Index = ({ kind: "session" } & SessionIndex) | ({ kind: "project" } & ProjectIndex);

/**
 * An item of `ANCHORS`: a pointer to something worth looking up.
 */
export interface Anchor {
    /**
     * Where to look: a path, a URL or a message.
     */
    ref?: string;
    /**
     * What is there.
     */
    note?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Who said it, if not the owner.
     */
    by?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * An item of `ARTIFACTS`.
 */
export interface File {
    /**
     * Where the file is.
     */
    path?: string;
    /**
     * What it is for.
     */
    role?: string;
    /**
     * Where it stands, such as `final`.
     */
    status?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * An item of `RISKS`.
 */
export interface Risk {
    /**
     * How serious it is, such as `high`.
     */
    level?: string;
    /**
     * What is wrong or may go wrong.
     */
    desc?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Who said it, if not the owner.
     */
    by?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * An item of `RULES`, `DECISIONS` or `DONE`.
 */
export interface Statement {
    /**
     * A name that stays the same from one index to the next, such as `R1` or `D2`.
     */
    id?: string;
    /**
     * What was ruled, decided or done.
     */
    desc?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Who said it, if not the owner.
     */
    by?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * An item of `STATE` or `FACTS`.
 */
export interface Fact {
    /**
     * What the fact is about.
     */
    key?: string;
    /**
     * What is true of it.
     */
    value?: string;
    /**
     * How certain it is, such as `high`.
     */
    conf?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Who said it, if not the owner.
     */
    by?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * An item of `TODO` or `NEXT`.
 */
export interface Task {
    /**
     * From `P0`, the most urgent, to `P2`.
     */
    prio?: string;
    /**
     * What is to be done.
     */
    task?: string;
    /**
     * `waiting` if it cannot go ahead yet.
     */
    status?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Who said it, if not the owner.
     */
    by?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * Facts from the host. A model's arguments never supply any of them.
 */
export interface Host {
    /**
     * The session that the event belongs to.
     */
    sessionKey: string;
    /**
     * The host's state folder.
     */
    stateDir: string;
    /**
     * The agent's workspace.
     */
    workspaceDir?: string | null;
    /**
     * Milliseconds since the epoch.
     */
    now: number;
    /**
     * How far the user's time zone is ahead of UTC.
     */
    utcOffsetMinutes?: number;
    /**
     * Who typed the command, if this is one.
     */
    sender?: Commander | null;
    /**
     * The model's context window in tokens, where the host says.
     */
    window?: number | null;
    /**
     * The plugin's settings, unchecked.
     */
    settings?: unknown;
    /**
     * Who the host's config admits: `ownerAllowFrom`, and each channel's `allowFrom`.
     */
    config?: unknown;
    /**
     * The latest thing that went wrong in this session and has not been reported to the user.
     */
    fault?: string | null;
}

/**
 * How to compact.
 */
export interface CompactOptions {
    /**
     * The most tokens that the index may take, from 150 to 20,000. By default 2,000.
     */
    budget?: number | null;
    /**
     * Words whose subject gets more of the budget.
     */
    focus?: string | null;
    /**
     * The index's `session_key`. By default, the id in the transcript's header.
     */
    sessionKey?: string | null;
}

/**
 * How to restore.
 */
export interface RestoreOptions {
    /**
     * The text of a project index, to stand before the session's.
     */
    project?: string | null;
}

/**
 * One block of a rewritten message.
 */
export type Piece = { type: "text"; text: string } | { type: "block"; index: number; arguments?: unknown };

/**
 * One message of an assembled history, or all that remain.
 */
export type Slot = { type: "summary"; text: string; time: number } | { type: "keep"; index: number } | { type: "rest"; index: number } | { type: "rewrite"; index: number; content: Piece[] };

/**
 * One piece of damage in an index. Displays as `LINE:COLUMN: message`.
 */
export interface Diagnostic {
    /**
     * The line on which the damage starts, from 1.
     */
    line: number;
    /**
     * The column at which it starts, from 1, in characters.
     */
    column: number;
    /**
     * What is wrong. It quotes nothing from the text but the name of a declaration.
     */
    message: string;
    /**
     * The damaged text.
     */
    span: Span;
}

/**
 * Something that happened in the host or on the command line.
 */
export type Event = { type: "sync" } | { type: "turnStarted" } | { type: "heartbeat" } | { type: "assemble" } | { type: "turnEnded" } | { type: "compact"; trigger?: string | null; focus?: string | null } | { type: "tool"; name: string; arguments: unknown } | { type: "freshResult"; name: string; text: string } | { type: "bootstrap"; files: { name: string; path?: string; content?: string }[] } | { type: "command"; text: string } | { type: "sessionEnded"; reason?: string | null } | { type: "commandLine"; args: string[] };

/**
 * The `GOAL` section.
 */
export interface Goal {
    /**
     * What the work is for.
     */
    primary?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Who said it, if not the owner.
     */
    by?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * The `META` section of a project index.
 */
export interface ProjectMeta {
    /**
     * The name of the project.
     */
    name?: string;
    /**
     * The date of the last change, as `YYYY-MM-DD`.
     */
    updated?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * The `META` section of a session index.
 */
export interface SessionMeta {
    /**
     * The host's key for the chat.
     */
    session_key?: string;
    /**
     * The date of the session, as `YYYY-MM-DD`.
     */
    date?: string;
    /**
     * What the session is about.
     */
    topic?: string;
    /**
     * Where the session stands, such as `active`.
     */
    status?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * The `SUMMARY` section.
 */
export interface Summary {
    /**
     * Where things stand, in one line.
     */
    one_line?: string;
    /**
     * The source, such as `m31`.
     */
    at?: string;
    /**
     * Unknown fields, and repeats of known ones. They are printed last.
     */
    extra?: Field[];
}

/**
 * The archive's answer. Each request fills the fields that it has something for.
 */
export interface ArchiveAnswer {
    /**
     * What was last stored as the session's position.
     */
    position?: string | null;
    /**
     * What was found.
     */
    rows?: StoredRow[];
    /**
     * The size on disk.
     */
    bytes?: number;
}

/**
 * The background for a new session.
 */
export interface Restored {
    /**
     * What the model is shown.
     */
    text: string;
    /**
     * Its size, estimated.
     */
    tokens: number;
    /**
     * What could not be read in the index.
     */
    diagnostics: Damage[];
    /**
     * What could not be read in the project index.
     */
    projectDiagnostics: Damage[];
}

/**
 * The indexes in a text.
 */
export interface Parsed {
    /**
     * Their canonical form.
     */
    text: string;
    /**
     * The same, as data.
     */
    indexes: Index[];
    /**
     * What could not be read. Empty unless an index is damaged.
     */
    diagnostics: Damage[];
}

/**
 * The result of [`read`].
 */
export interface Reading {
    /**
     * The indexes, in the order of the text.
     */
    indexes: Index[];
    /**
     * The damage inside them, in the order of the text.
     */
    diagnostics: Diagnostic[];
}

/**
 * The result of an event.
 */
export type Outcome = { type: "nothing" } | { type: "assembled"; slots?: Slot[]; tokens: number; prompt: string } | { type: "compacted"; tokensBefore: number; tokensAfter: number; notice?: string } | { type: "skipped"; reason: string } | { type: "delegate" } | { type: "shortened"; text: string } | { type: "injected"; replacements: [number, string][] } | { type: "reply"; text: string; isError: boolean } | { type: "exit"; stdout: string; stderr: string; code: number };

/**
 * The sessions that a chat may read.
 */
export interface Reach {
    /**
     * Their keys, the chat's own first.
     */
    sessions: string[];
    /**
     * What the keys of others start with.
     */
    prefixes: string[];
}

/**
 * The sizes of a transcript and of its index. Tokens are estimates of o200k.
 */
export interface Figures {
    /**
     * The messages on the live branch.
     */
    messages: number;
    /**
     * Their size.
     */
    tokensBefore: number;
    /**
     * The index's size.
     */
    tokensAfter: number;
    /**
     * How many items the budget left out.
     */
    omitted: number;
}

/**
 * The world's answer to a [`Query`].
 */
export type Answer = "nothing" | { error: string } | { text: string } | { bytes: Uint8Array } | "tooBig" | { part: Part } | { state: string } | { found: Found } | { json: unknown } | { page: Page } | { archive: ArchiveAnswer } | { entries: readonly unknown[] };

/**
 * What follows a step's effects.
 */
export type Next = { type: "ask"; query: Query } | { type: "again" } | { type: "resume"; state: string } | { type: "done"; outcome: Outcome } | { type: "fault"; reason: string };

/**
 * What is at a path.
 */
export interface Found {
    /**
     * A file's content, if it was asked for.
     */
    bytes?: Uint8Array;
    /**
     * The names in a folder.
     */
    names?: string[] | null;
    /**
     * Where a symbolic link leads: relative to the root if that is inside it, else absolute.
     */
    link?: string | null;
    /**
     * When it last changed, in milliseconds since the epoch.
     */
    modified?: number;
}

/**
 * What one chat has established. Displays as its canonical text, without the empty sections.
 */
export interface SessionIndex {
    /**
     * Which chat this is.
     */
    meta: SessionMeta;
    /**
     * What the work is for.
     */
    goal: Goal;
    /**
     * The owner's standing instructions.
     */
    rules: Statement[];
    /**
     * What has been settled.
     */
    decisions: Statement[];
    /**
     * What is true now.
     */
    state: Fact[];
    /**
     * What has been finished.
     */
    done: Statement[];
    /**
     * The files that matter.
     */
    artifacts: File[];
    /**
     * What remains to be done.
     */
    todo: Task[];
    /**
     * What is wrong or may go wrong.
     */
    risks: Risk[];
    /**
     * Where to look for more.
     */
    anchors: Anchor[];
    /**
     * How many items of each section the budget left out, and how to get them.
     */
    omitted: Field[];
    /**
     * Where things stand.
     */
    summary: Summary;
    /**
     * Unknown sections. Unknown content of a known section, or of the index itself, is here too,
     * in a declaration of that name, and is printed back where it was.
     */
    extra?: Declaration[];
}

/**
 * What outlasts any one chat. Displays as its canonical text, without the empty sections.
 */
export interface ProjectIndex {
    /**
     * Which project this is.
     */
    meta: ProjectMeta;
    /**
     * What the work is for.
     */
    goal: Goal;
    /**
     * The owner's standing instructions.
     */
    rules: Statement[];
    /**
     * What is true of the project.
     */
    facts: Fact[];
    /**
     * What has been settled.
     */
    decisions: Statement[];
    /**
     * The files that matter.
     */
    artifacts: File[];
    /**
     * What remains to be done.
     */
    next: Task[];
    /**
     * How many items of each section the budget left out, and how to get them.
     */
    omitted: Field[];
    /**
     * Unknown sections. Unknown content of a known section, or of the index itself, is here too,
     * in a declaration of that name, and is printed back where it was.
     */
    extra?: Declaration[];
}

/**
 * What the host knows of whoever typed a command.
 */
export interface Commander {
    /**
     * Whether the host flags them as the owner.
     */
    isOwner?: boolean | null;
    /**
     * Their id on the channel.
     */
    id?: string | null;
    /**
     * The channel.
     */
    channel?: string | null;
    /**
     * What they may do, if they are a client of the gateway.
     */
    scopes?: string[] | null;
}

/**
 * What to do now.
 */
export interface Step {
    /**
     * To carry out first, in order. One that fails is a fault, and does not stop the others.
     */
    effects: Effect[];
    /**
     * What follows them.
     */
    next: Next;
}

/**
 * `::NAME{…}`: an index, a section or an item. Equality and serialization ignore the span.
 */
export interface Declaration {
    /**
     * Capital letters, digits and `_`, starting with a letter. Any other name is coerced to that
     * shape when printed.
     */
    name: string;
    /**
     * The fields in the order written. A key may repeat.
     */
    fields: Field[];
    /**
     * The nested declarations in the order written.
     */
    children: Declaration[];
}

/**
 * `key:value`. Equality and serialization ignore the span.
 */
export interface Field {
    /**
     * The key, without quotes or escapes.
     */
    key: string;
    /**
     * The value, without quotes or escapes.
     */
    value: string;
}


export function __wbg_reset_state(): void;

/**
 * Indexes a transcript: the bytes or text of a JSONL file, or an array of entries or messages.
 */
export function compact(transcript: Uint8Array | string | readonly unknown[], options: CompactOptions): Compacted;

/**
 * Takes an event of the host or the command line one step further.
 */
export function handle(request: Request): Step;

/**
 * Reads the indexes in a text.
 */
export function parse(text: string): Parsed;

/**
 * Frames an index as the background of a new session.
 */
export function restore(index: string, options: RestoreOptions): Restored;

export function start(): void;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
  readonly memory: WebAssembly.Memory;
  readonly compact: (a: any, b: any) => [number, number, number];
  readonly handle: (a: any) => [number, number, number];
  readonly parse: (a: any) => [number, number, number];
  readonly restore: (a: any, b: any) => [number, number, number];
  readonly start: () => void;
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __wbindgen_exn_store: (a: number) => void;
  readonly __externref_table_alloc: () => number;
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_table_dealloc: (a: number) => void;
  readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
* Instantiates the given `module`, which can either be bytes or
* a precompiled `WebAssembly.Module`.
*
* @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
*
* @returns {InitOutput}
*/
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
* If `module_or_path` is {RequestInfo} or {URL}, makes a request and
* for everything else, calls `WebAssembly.instantiate` directly.
*
* @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
*
* @returns {Promise<InitOutput>}
*/
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
