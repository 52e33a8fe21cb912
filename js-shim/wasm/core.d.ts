/* tslint:disable */
/* eslint-disable */
/**
 * The host's word for why it asks for a compaction.
 */

export type CompactTrigger = "manual" | "budget" | "overflow";

/** A stretch of a session's log. */
export interface Page {
  entries: unknown[];
  cursor: string;
  hasMore: boolean;
  replaced: boolean;
}



export interface Files {
    inspect(root: string, path: string): Metadata | undefined;
    size(root: string, path: string): number | undefined;
    read(root: string, path: string, offset: number, length: number): Uint8Array | undefined;
    write(root: string, path: string, text: string): void;
    append(root: string, path: string, text: string): void;
    create(root: string, path: string, text: string, modeOf: string): void;
    replace(root: string, path: string, old: string, text: string): Uint8Array | undefined;
    discard(root: string, path: string, old: string): boolean;
    makeFolder(root: string, path: string, ownerOf: string): void;
    seenByGit(root: string, paths: string[]): string[];
    origins(root: string, stateDir: string | undefined): [string, string, boolean][];
    removeFile(root: string, path: string): void;
    removeFolder(root: string, path: string): void;
}



export interface Host {
    facts: Facts;
    /** Milliseconds since the epoch. */
    now: number;
    config(): unknown;
    files: Files;
    records: Records;
    sqlite: Sqlite;
    log: Log;
}



export interface Log {
    notice(line: string): void;
    fault(reason: string): void;
    clearFault(): void;
}



export interface Records {
    load(path: string, durability: Durability): string | undefined;
    loadLastLine(path: string, durability: Durability): string | undefined;
    save(path: string, text: string, durability: Durability): void;
    erase(folder: string): void;
}



export interface Sqlite {
    /** @throws An error whose `errcode` is SQLite's, if the failure is its own. */
    query(path: string, sql: string, parameters: (string | number | null)[]): unknown[];
    setAside(path: string, to: string): void;
}



export interface Terminal {
    stdin(): Uint8Array;
    sessionLog(): Uint8Array | undefined;
  document(viewJson: string): string;
  run(command: string, input: string): string;
    progress(line: string): void;
}



export interface Window {
    entries(): readonly unknown[];
    appendBoundary(boundary: NewBoundary): void;
}


/**
 * A call to the host's model.
 */
export interface EditorCall {
    /**
     * The system prompt.
     */
    instructions: string;
    /**
     * The one message.
     */
    prompt: string;
    /**
     * The model, if the owner has named one.
     */
    model?: string;
    /**
     * The longest answer.
     */
    maxTokens: number;
    /**
     * When to give up.
     */
    timeoutMs: number;
    /**
     * Whether a turn that starts in any chat must abort it.
     */
    yieldsToTurns: boolean;
    /**
     * What to have the agent tell the owner in this chat's next turn.
     */
    announcement?: string;
    /**
     * To be handed back with the outcome.
     */
    pending: PendingCall;
}

/**
 * A change to a file that the host trusts for as long as only its own tools write it. The host's `edit` tool is to
 * make it, and [`host_edited`] goes on from there. Until then, the command's result is not to be shown.
 */
export interface HostEdit {
    folder: string;
    path: string;
    oldText: string;
    newText: string;
    work: string;
}

/**
 * A compaction boundary, in the host's own terms.
 */
export interface NewBoundary {
    /**
     * The text that stands for the history.
     */
    summary: string;
    /**
     * The oldest entry that stays.
     */
    firstKeptEntryId: string;
    /**
     * The size of a request before.
     */
    tokensBefore: number;
    /**
     * What we store with it.
     */
    details: unknown;
}

/**
 * A cut that is to be made. It is to be handed to [`write_cut`], with the window.
 */
export interface PlannedCut {
    plan: string;
}

/**
 * A cut that may be worth making. It is to be handed to [`cut`], with the window.
 */
export interface PendingCut {
    /**
     * None, if the chat has moved to another project.
     */
    occasion: string;
    moment: string;
}

/**
 * A line that failed the check.
 */
export interface Dropped {
    /**
     * What it said, masked.
     */
    line: string;
    /**
     * Why it was dropped.
     */
    reason: string;
}

/**
 * A page of the session's log that is wanted. It is to be handed back with the page.
 */
export interface PageRequest {
    /**
     * Where the page before it ended.
     */
    cursor?: string;
    /**
     * The id of the entry before that. If it is given, and is still in its place, a replaced log is read on from there.
     */
    lastId?: string;
    /**
     * The most bytes to read, unless the first entry alone has more.
     */
    maxBytes: number;
    /**
     * The most entries.
     */
    maxEntries: number;
    /**
     * For how many more pages a turn should wait.
     */
    patience: number;
    /**
     * How long after the first page it can still wait for further ones.
     */
    spareMs: number;
    /**
     * Whether a page with no news need not be handed back, as at the start of most turns.
     */
    endsIfEmpty: boolean;
    purpose: string;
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
 * A prompt that is worth looking up. It is to be handed to [`remind`], with the window.
 */
export interface PendingReminder {
    epoch: string;
    position: number;
}

/**
 * A stretch of a message, masked.
 */
export interface SourceView {
    chat: string;
    name: string;
    caption: string;
    text: string;
    /**
     * Where the rest starts, if there is more.
     */
    next: number | null;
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
 * A weekly slim that has changed something.
 */
export interface WeeklySlim {
    edit?: HostEdit;
    /**
     * For the chat's next turn, once it is done.
     */
    note: string;
}

/**
 * All that one address shows.
 */
export type View = { type: "home"; agents: AgentView[] } | { type: "chat"; chat: ChatView } | { type: "project"; name: string; agent: string; lines: LineView[]; warnings: string[] } | { type: "search"; query: string; hits: HitView[] } | { type: "message"; source: SourceView } | { type: "failure"; status: number; text: string };

/**
 * An answer for the agent or for a person.
 */
export interface ReplyText {
    /**
     * The words.
     */
    text: string;
    /**
     * Whether they are a refusal.
     */
    isError: boolean;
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
export interface Facts {
    /**
     * The session that the event belongs to.
     */
    sessionKey: string;
    /**
     * Its agent, where the host says.
     */
    agentId?: string | null;
    /**
     * The host's state folder.
     */
    stateDir: string;
    /**
     * The agent's workspace.
     */
    workspaceDir?: string | null;
    /**
     * How far the user's time zone is ahead of UTC.
     */
    utcOffsetMinutes?: number;
    /**
     * Who typed the command, or began the turn in which a tool is called.
     */
    sender?: CommandSender | null;
    /**
     * The model's context window in tokens, where the host says.
     */
    window?: number | null;
    /**
     * What runs the turn, where the host says.
     */
    runtime?: string | null;
    /**
     * The tools that the model is offered, where the host says.
     */
    tools?: string[] | null;
    /**
     * The plugin's settings, unchecked.
     */
    settings?: unknown;
    /**
     * Who the host's config admits: `ownerAllowFrom`, each channel's `allowFrom`, and every `groupScope`.
     */
    admitted?: unknown;
    /**
     * The latest thing that went wrong in this session and has not been reported to the user.
     */
    fault?: string | null;
}

/**
 * How a call ended.
 */
export type Completion = { type: "returned"; text: string; stopReason?: string | null; tokens?: number } | { type: "threw"; reason: string } | { type: "abandoned" };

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
    /**
     * The editor's work on this transcript, as the last [`accept`](super::accept) returned it.
     */
    edits?: string | null;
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
 * In characters, as the host counts them.
 */
export interface FileSize {
    name: string;
    size: number;
    limit: number;
    isCut: boolean;
}

/**
 * In plain tokens of input.
 */
export interface Savings {
    costs: Costs;
    editor: number;
    /**
     * Stock's cost, less ours and the editor's.
     */
    net: number;
}

/**
 * Input costs in plain tokens.
 */
export interface Costs {
    /**
     * With the plugin, its own prompt and tools included.
     */
    plugin: number;
    /**
     * Without it.
     */
    stock: number;
}

/**
 * One agent's chats, latest first, its projects and its bootstrap files.
 */
export interface AgentView {
    id: string;
    chats: ChatSummary[];
    /**
     * How many older chats are not listed.
     */
    otherChats: number;
    projects: ProjectSummary[];
    /**
     * Each file, and last all of them together.
     */
    files: FileSize[];
    warnings: string[];
}

/**
 * One block of a rewritten message.
 */
export type Piece = { type: "text"; text: string } | { type: "block"; index: number; arguments?: unknown };

/**
 * One button.
 */
export interface Button {
    /**
     * What it says.
     */
    label: string;
    /**
     * What it sends.
     */
    command: string;
}

/**
 * One message of an assembled history, or all that remain.
 */
export type Slot = { type: "summary"; text: string; time: number } | { type: "reminder"; text: string; time: number } | { type: "keep"; index: number } | { type: "rest"; index: number } | { type: "rewrite"; index: number; content: Piece[] };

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
 * One question for the editor's model.
 */
export interface Brief {
    /**
     * The system prompt, which never changes.
     */
    instructions: string;
    /**
     * The lines that stand, and the new messages.
     */
    prompt: string;
}

/**
 * One result of a search.
 */
export interface MemoryHit {
    corpus: string;
    path: string;
    title: string;
    score: number;
    snippet: string;
}

/**
 * Some lines of a message.
 */
export interface MemoryLines {
    corpus: string;
    path: string;
    content: string;
    fromLine: number;
    lineCount: number;
}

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
 * The answer to a command in a chat.
 */
export interface ChatReply {
    /**
     * What to say.
     */
    text: string;
    /**
     * The Markdown that is shown as that.
     */
    markdown: string;
    /**
     * Rows of them.
     */
    buttons: Button[][];
    /**
     * Whether [`scrub_archive`](plugin::handlers::scrub_archive) must come before it is said.
     */
    needsScrub: boolean;
    /**
     * What the host must do first.
     */
    edit?: HostEdit;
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
 * The command line's end.
 */
export interface Exit {
    /**
     * The result.
     */
    stdout: string;
    /**
     * Everything else.
     */
    stderr: string;
    /**
     * 0 for success, 1 for bad input, 2 for bad usage.
     */
    code: number;
    /**
     * What the host must do first.
     */
    edit?: HostEdit;
}

/**
 * The history to send to the model.
 */
export interface Assembled {
    /**
     * Its messages. Absent if the host's are to go as they are.
     */
    slots?: Slot[];
    /**
     * Its size.
     */
    tokens: number;
    /**
     * A constant addition to the system prompt.
     */
    prompt: string;
    /**
     * A runtime that keeps a thread of its own takes the history anew when this changes, and only then.
     */
    epoch: string;
    /**
     * Present if the prompt should be looked up before the history is sent.
     */
    reminder?: PendingReminder;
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
 * The sizes of a transcript and of its index. Tokens are estimates of o200k.
 */
export interface Figures {
    /**
     * The messages on the live branch.
     */
    messages: number;
    /**
     * Their size. Past 10,000 it is taken from a sample.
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
 * The start of a turn: its prompt's number and time, the tokens of our history and of stock's, and whether a cut has
 * come since the last.
 */
export type TurnSize = [number, number | null, number, number, boolean];

/**
 * What a command line needs.
 */
export interface Needs {
    /**
     * How many bytes of standard input to read at most, or 0.
     */
    stdinBytes: number;
    /**
     * Whether to find out if the host takes boundaries.
     */
    takesBoundaries: boolean;
    /**
     * Whether to ask the gateway for its health.
     */
    health: boolean;
    /**
     * The key of the session whose log is to be read.
     */
    session: string | null;
}

/**
 * What a record must outlast.
 */
export type Durability = "volatile" | "resident" | "rebuildable" | "precious";

/**
 * What came of a request for a compaction.
 */
export type Verdict = { type: "compacted"; cut: PlannedCut; tokensBefore: number; tokensAfter: number; notice?: string } | { type: "skipped"; reason: string } | { type: "delegate" };

/**
 * What came of an answer.
 */
export interface Accepted {
    /**
     * All of the editor's work so far, for the option `edits` of the next step.
     */
    edits: string;
    /**
     * How many lines were added, rewritten or ended.
     */
    accepted: number;
    /**
     * The lines that failed the check.
     */
    dropped: Dropped[];
}

/**
 * What came of an answer.
 */
export interface Receipt {
    /**
     * How many lines were added, rewritten or ended.
     */
    accepted: number;
    /**
     * Those that failed the check.
     */
    dropped: Dropped[];
}

/**
 * What is known of a file or a folder without reading it.
 */
export interface Metadata {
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
    /**
     * The id of the user who owns it. Root's is 0.
     */
    owner?: number;
    /**
     * How many hard links it has.
     */
    links?: number;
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
     * Work that is finished.
     */
    done?: Statement[];
    /**
     * The files that matter.
     */
    artifacts: File[];
    /**
     * What remains to be done.
     */
    next: Task[];
    /**
     * Failures and hazards that are still open.
     */
    risks?: Risk[];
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
 * What the core needs to know of a call when it has ended.
 */
export interface PendingCall {
    ticket: string;
    /**
     * Our estimate of the brief.
     */
    tokens: number;
}

/**
 * What the editor does next in a session.
 */
export type EditorStep = { type: "rest" } | { type: "wait"; ms: number } | { type: "call"; call: EditorCall };

/**
 * What the host has on record about a run, as it has it.
 */
export interface RunOrigin {
    /**
     * The session that spawned a subagent.
     */
    spawnedBy?: string | null;
    /**
     * A subagent's label.
     */
    label?: string | null;
    /**
     * The `channel` and `to` that a subagent reports to, or that a job's session last wrote to.
     */
    route?: unknown;
    /**
     * The job that a cron run is of.
     */
    job?: unknown;
}

/**
 * What the host knows of whoever typed a command.
 */
export interface CommandSender {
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
 * What the host says of a chat's model, just before a call. Models are named as `provider/model`.
 */
export interface Route {
    /**
     * The model that answered the chat's last turn, a fallback included.
     */
    answered?: string | null;
    /**
     * The model that the chat has been switched to, if it has.
     */
    chosen?: string | null;
    /**
     * The primary of the chat's agent.
     */
    primary?: string | null;
    /**
     * The runtime of the last turn.
     */
    runtime?: string | null;
    /**
     * Whether the host's config and the chat's account are still those of the last turn.
     */
    isCurrent?: boolean;
    /**
     * How long no chat has had a turn.
     */
    idleMs?: number;
}

/**
 * What was fetched for a command.
 */
export interface Awaited {
    /**
     * Whether the host takes a compaction boundary from a plugin.
     */
    takesBoundaries?: boolean;
    /**
     * The running gateway's report, if it answered.
     */
    health?: unknown;
}

/**
 * Whose words a line's are.
 */
export type LineKind = "quotation" | "tool" | "editor" | "pin";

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

export interface ChatSummary {
    key: string;
    project: string | null;
    lastUsed: number | null;
    history: number;
    cuts: number;
    /**
     * There are none where a vendor's command line keeps the history.
     */
    savings: Savings | null;
}

export interface ChatView {
    summary: ChatSummary;
    /**
     * Whether there is no gateway behind the page.
     */
    isReplay: boolean;
    turns: TurnSize[];
    lines: LineView[];
    /**
     * The index to the byte, as the next cut would give it.
     */
    text: string;
    lastCut: CutView | null;
    /**
     * The lines that the editor has closed.
     */
    closed: LineView[];
    warnings: string[];
}

export interface CutView {
    time: number | null;
    before: number;
    after: number;
    /**
     * How many exchanges went, and the prompts of the last of them.
     */
    exchanges: number;
    prompts: SourceView[];
}

export interface HitView {
    chat: string;
    name: string;
    caption: string;
    snippet: string;
}

export interface LineView {
    section: string;
    /**
     * What `/index unpin` takes.
     */
    handle: string | null;
    words: string;
    kind: LineKind;
    /**
     * A pin has none, and a message may have expired.
     */
    source: SourceView | null;
}

export interface ProjectSummary {
    name: string;
    isArchived: boolean;
}


export function __wbg_reset_state(): void;

/**
 * Checks the answer to that question.
 */
export function accept(transcript: Uint8Array | string | readonly unknown[], answer: string, options: CompactOptions): Accepted;

export function afterCut(host: Host): void;

export function assemble(host: Host, messages: readonly unknown[], prompt: string): Assembled;

/**
 * The editor's next question about a transcript.
 */
export function brief(transcript: Uint8Array | string | readonly unknown[], options: CompactOptions): Brief | undefined;

export function canEndLater(host: Host, messages: readonly unknown[]): boolean;

export function chatIdled(host: Host): PendingCut | undefined;

export function chatsToSlim(host: Host): string[];

export function commandLineBackground(host: Host): string | undefined;

/**
 * Indexes a transcript: the bytes or text of a JSONL file, or an array of entries or messages.
 */
export function compact(transcript: Uint8Array | string | readonly unknown[], options: CompactOptions): Compacted;

export function compactSession(host: Host, trigger: CompactTrigger, focus: string | null | undefined, tombstones: number, window?: Window | null): Verdict | undefined;

export function cut(host: Host, pending: PendingCut, window: Window): PlannedCut | undefined;

export function dropSession(host: Host, key: string): void;

export function editorAnswered(host: Host, pending: PendingCall, completion: Completion): void;

export function editorNext(host: Host, route: Route): EditorStep;

/**
 * Whether the host should compact after we have failed to. It allocates nothing, so it answers even while the
 * module is out of memory.
 */
export function fallsBackToHost(trigger: CompactTrigger): boolean;

export function firstPage(host: Host): PageRequest | undefined;

/**
 * Converts the first slice of a window. Returns whether there are more.
 */
export function firstSlice(window: Window): boolean;

export function firstTurnStarted(host: Host): void;

export function forwardArrived(host: Host, id: string, time: number, text: string): void;

export function freshResult(host: Host, tool: string, text: string): string | undefined;

export function heartbeat(host: Host): string | undefined;

export function hostEdited(files: Files, edit: HostEdit, failure?: string | null): HostEdit | undefined;

export function inChat(host: Host, typed: string, awaited: Awaited): ChatReply;

export function inTerminal(args: string[], terminal: Terminal, files: Files, awaited: Awaited, host?: Host | null): Exit;

export function inject(host: Host, files: { name: string; path?: string; content?: string }[]): [number, string][];

export function isForward(envelope: string): boolean;

export function isRun(key: string): boolean;

export function isSweepDue(host: Host): boolean;

export function jobChanged(host: Host, news: unknown): void;

export function limitWarning(host: Host): string | undefined;

export function memoryGet(host: Host, window: Window, path: string, from_line?: number | null, lines?: number | null): MemoryLines | null;

export function memorySearch(host: Host, window: Window, query: string, limit?: number | null): MemoryHit[];

/**
 * The same for the next.
 */
export function nextSlice(window: Window): boolean;

export function overtake(host: Host, window: Window): boolean;

export function page(host: Host, parameters: Record<string, string>, awaited: Awaited): View;

/**
 * Reads the indexes in a text.
 */
export function parse(text: string): Parsed;

export function prunedSessions(host: Host, listed: Record<string, string[]>): string[];

export function remind(host: Host, pending: PendingReminder, window: Window): boolean;

/**
 * Frames an index as the background of a new session.
 */
export function restore(index: string, options: RestoreOptions): Restored;

export function runStarted(host: Host, origin: RunOrigin): void;

export function scrubArchive(host: Host): boolean;

export function sessionEnded(host: Host, reason?: string | null): boolean;

export function start(): void;

export function subagentEnded(host: Host, parent: string, outcome: string, error: string): void;

export function takePage(host: Host, request: PageRequest, page?: Page | null): PageRequest | undefined;

export function terminalNeeds(args: string[]): Needs;

export function tombstones(host: Host): number;

export function tool(host: Host, name: string, args: unknown): ReplyText;

export function turnEnded(host: Host): PendingCut | undefined;

export function turnPlanned(host: Host, chosen: string[]): boolean;

export function turnStarted(host: Host): PendingCut | undefined;

export function weeklySlim(host: Host): WeeklySlim | undefined;

export function writeCut(host: Host, cut: PlannedCut, window: Window): boolean;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
  readonly memory: WebAssembly.Memory;
  readonly accept: (a: any, b: any, c: any) => [number, number, number];
  readonly afterCut: (a: any) => [number, number];
  readonly assemble: (a: any, b: any, c: number, d: number) => [number, number, number];
  readonly brief: (a: any, b: any) => [number, number, number];
  readonly canEndLater: (a: any, b: any) => [number, number, number];
  readonly chatIdled: (a: any) => [number, number, number];
  readonly chatsToSlim: (a: any) => [number, number, number, number];
  readonly commandLineBackground: (a: any) => [number, number, number, number];
  readonly compact: (a: any, b: any) => [number, number, number];
  readonly compactSession: (a: any, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
  readonly cut: (a: any, b: any, c: any) => [number, number, number];
  readonly dropSession: (a: any, b: number, c: number) => [number, number];
  readonly editorAnswered: (a: any, b: any, c: any) => [number, number];
  readonly editorNext: (a: any, b: any) => [number, number, number];
  readonly fallsBackToHost: (a: number) => number;
  readonly firstPage: (a: any) => [number, number, number];
  readonly firstSlice: (a: any) => [number, number, number];
  readonly firstTurnStarted: (a: any) => [number, number];
  readonly forwardArrived: (a: any, b: number, c: number, d: number, e: number, f: number) => [number, number];
  readonly freshResult: (a: any, b: number, c: number, d: number, e: number) => [number, number, number, number];
  readonly heartbeat: (a: any) => [number, number, number, number];
  readonly hostEdited: (a: any, b: any, c: number, d: number) => [number, number, number];
  readonly inChat: (a: any, b: number, c: number, d: any) => [number, number, number];
  readonly inTerminal: (a: number, b: number, c: any, d: any, e: any, f: number) => [number, number, number];
  readonly inject: (a: any, b: any) => [number, number, number];
  readonly isForward: (a: number, b: number) => number;
  readonly isRun: (a: number, b: number) => number;
  readonly isSweepDue: (a: any) => [number, number, number];
  readonly jobChanged: (a: any, b: any) => [number, number];
  readonly limitWarning: (a: any) => [number, number, number, number];
  readonly memoryGet: (a: any, b: any, c: number, d: number, e: number, f: number) => [number, number, number];
  readonly memorySearch: (a: any, b: any, c: number, d: number, e: number) => [number, number, number];
  readonly nextSlice: (a: any) => number;
  readonly overtake: (a: any, b: any) => [number, number, number];
  readonly page: (a: any, b: any, c: any) => [number, number, number];
  readonly parse: (a: any) => [number, number, number];
  readonly prunedSessions: (a: any, b: any) => [number, number, number, number];
  readonly remind: (a: any, b: any, c: any) => [number, number, number];
  readonly restore: (a: any, b: any) => [number, number, number];
  readonly runStarted: (a: any, b: any) => [number, number];
  readonly scrubArchive: (a: any) => [number, number, number];
  readonly sessionEnded: (a: any, b: number, c: number) => [number, number, number];
  readonly start: () => void;
  readonly subagentEnded: (a: any, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
  readonly takePage: (a: any, b: any, c: number) => [number, number, number];
  readonly terminalNeeds: (a: number, b: number) => [number, number, number];
  readonly tombstones: (a: any) => [number, number, number];
  readonly tool: (a: any, b: number, c: number, d: any) => [number, number, number];
  readonly turnEnded: (a: any) => [number, number, number];
  readonly turnPlanned: (a: any, b: number, c: number) => [number, number, number];
  readonly turnStarted: (a: any) => [number, number, number];
  readonly weeklySlim: (a: any) => [number, number, number];
  readonly writeCut: (a: any, b: any, c: any) => [number, number, number];
  readonly __wbindgen_malloc: (a: number, b: number) => number;
  readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
  readonly __wbindgen_free: (a: number, b: number, c: number) => void;
  readonly __wbindgen_exn_store: (a: number) => void;
  readonly __externref_table_alloc: () => number;
  readonly __wbindgen_externrefs: WebAssembly.Table;
  readonly __externref_drop_slice: (a: number, b: number) => void;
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
