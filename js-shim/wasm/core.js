/* @ts-self-types="./core.d.ts" */

export function __wbg_reset_state () {
__wbg_instance_id++;
cachedDataViewMemory0 = null;
cachedUint8ArrayMemory0 = null;
if (typeof numBytesDecoded !== 'undefined') numBytesDecoded = 0;
if (typeof WASM_VECTOR_LEN !== 'undefined') WASM_VECTOR_LEN = 0;
__wbg_reinit_scheduled = false;
            wasmInstance = new WebAssembly.Instance(wasmModule, __wbg_get_imports());
            wasm = wasmInstance.exports;
            wasm.__wbindgen_start();
            }

/**
 * Checks the answer to that question.
 * @param {Uint8Array | string | readonly unknown[]} transcript
 * @param {string} answer
 * @param {CompactOptions} options
 * @returns {Accepted}
 */
export function accept(transcript, answer, options) {
let ret;
__wbg_call_guard();
ret = wasm.accept(transcript, answer, options);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 */
export function afterCut(host) {
let ret;
__wbg_call_guard();
ret = wasm.afterCut(host);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @param {readonly unknown[]} messages
 * @param {string} prompt
 * @returns {Assembled}
 */
export function assemble(host, messages, prompt) {
const ptr0 = passStringToWasm0(prompt, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.assemble(host, messages, ptr0, len0);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * The editor's next question about a transcript.
 * @param {Uint8Array | string | readonly unknown[]} transcript
 * @param {CompactOptions} options
 * @returns {Brief | undefined}
 */
export function brief(transcript, options) {
let ret;
__wbg_call_guard();
ret = wasm.brief(transcript, options);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {readonly unknown[]} messages
 * @returns {boolean}
 */
export function canEndLater(host, messages) {
let ret;
__wbg_call_guard();
ret = wasm.canEndLater(host, messages);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * @param {Host} host
 * @returns {PendingCut | undefined}
 */
export function chatIdled(host) {
let ret;
__wbg_call_guard();
ret = wasm.chatIdled(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @returns {string[]}
 */
export function chatsToSlim(host) {
let ret;
__wbg_call_guard();
ret = wasm.chatsToSlim(host);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
return v1;
}

/**
 * @param {Host} host
 * @returns {string | undefined}
 */
export function commandLineBackground(host) {
let ret;
__wbg_call_guard();
ret = wasm.commandLineBackground(host);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
let v1;
if (ret[0] !== 0) {
v1 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}

/**
 * Indexes a transcript: the bytes or text of a JSONL file, or an array of entries or messages.
 * @param {Uint8Array | string | readonly unknown[]} transcript
 * @param {CompactOptions} options
 * @returns {Compacted}
 */
export function compact(transcript, options) {
let ret;
__wbg_call_guard();
ret = wasm.compact(transcript, options);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {CompactTrigger} trigger
 * @param {string | null | undefined} focus
 * @param {number} tombstones
 * @param {Window | null} [window]
 * @returns {Verdict | undefined}
 */
export function compactSession(host, trigger, focus, tombstones, window) {
const val2 = +tombstones;
var ptr0 = isLikeNone(focus) ? 0 : passStringToWasm0(focus, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.compactSession(host, (__wbindgen_enum_CompactTrigger.indexOf(trigger) + 1 || 4) - 1, ptr0, len0, val2, isLikeNone(window) ? 0 : addToExternrefTable0(window));
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {PendingCut} pending
 * @param {Window} window
 * @returns {PlannedCut | undefined}
 */
export function cut(host, pending, window) {
let ret;
__wbg_call_guard();
ret = wasm.cut(host, pending, window);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {string} key
 */
export function dropSession(host, key) {
const ptr0 = passStringToWasm0(key, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.dropSession(host, ptr0, len0);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @param {PendingCall} pending
 * @param {Completion} completion
 */
export function editorAnswered(host, pending, completion) {
let ret;
__wbg_call_guard();
ret = wasm.editorAnswered(host, pending, completion);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @param {Route} route
 * @returns {EditorStep}
 */
export function editorNext(host, route) {
let ret;
__wbg_call_guard();
ret = wasm.editorNext(host, route);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * Whether the host should compact after we have failed to. It allocates nothing, so it answers even while the
 * module is out of memory.
 * @param {CompactTrigger} trigger
 * @returns {boolean}
 */
export function fallsBackToHost(trigger) {
let ret;
__wbg_call_guard();
ret = wasm.fallsBackToHost((__wbindgen_enum_CompactTrigger.indexOf(trigger) + 1 || 4) - 1);
return ret !== 0;
}

/**
 * @param {Host} host
 * @returns {PageRequest | undefined}
 */
export function firstPage(host) {
let ret;
__wbg_call_guard();
ret = wasm.firstPage(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * Converts the first slice of a window. Returns whether there are more.
 * @param {Window} window
 * @returns {boolean}
 */
export function firstSlice(window) {
let ret;
__wbg_call_guard();
ret = wasm.firstSlice(window);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * @param {Host} host
 */
export function firstTurnStarted(host) {
let ret;
__wbg_call_guard();
ret = wasm.firstTurnStarted(host);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @param {string} id
 * @param {number} time
 * @param {string} text
 */
export function forwardArrived(host, id, time, text) {
const val3 = +time;
let ptr0, len0, ptr1, len1;
try {
ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len0 = WASM_VECTOR_LEN;
ptr1 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len1 = WASM_VECTOR_LEN;
} catch (e) {
if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
let ret;
__wbg_call_guard();
ret = wasm.forwardArrived(host, ptr0, len0, val3, ptr1, len1);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @param {string} tool
 * @param {string} text
 * @returns {string | undefined}
 */
export function freshResult(host, tool, text) {
let ptr0, len0, ptr1, len1;
try {
ptr0 = passStringToWasm0(tool, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len0 = WASM_VECTOR_LEN;
ptr1 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len1 = WASM_VECTOR_LEN;
} catch (e) {
if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
let ret;
__wbg_call_guard();
ret = wasm.freshResult(host, ptr0, len0, ptr1, len1);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
let v3;
if (ret[0] !== 0) {
v3 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v3;
}

/**
 * @param {Host} host
 * @returns {string | undefined}
 */
export function heartbeat(host) {
let ret;
__wbg_call_guard();
ret = wasm.heartbeat(host);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
let v1;
if (ret[0] !== 0) {
v1 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}

/**
 * @param {Files} files
 * @param {HostEdit} edit
 * @param {string | null} [failure]
 * @returns {HostEdit | undefined}
 */
export function hostEdited(files, edit, failure) {
var ptr0 = isLikeNone(failure) ? 0 : passStringToWasm0(failure, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.hostEdited(files, edit, ptr0, len0);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {string} typed
 * @param {Awaited} awaited
 * @returns {ChatReply}
 */
export function inChat(host, typed, awaited) {
const ptr0 = passStringToWasm0(typed, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.inChat(host, ptr0, len0, awaited);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {string[]} args
 * @param {Terminal} terminal
 * @param {Files} files
 * @param {Awaited} awaited
 * @param {Host | null} [host]
 * @returns {Exit}
 */
export function inTerminal(args, terminal, files, awaited, host) {
const ptr0 = passArrayJsValueToWasm0(args, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.inTerminal(ptr0, len0, terminal, files, awaited, isLikeNone(host) ? 0 : addToExternrefTable0(host));
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {{ name: string; path?: string; content?: string }[]} files
 * @returns {[number, string][]}
 */
export function inject(host, files) {
let ret;
__wbg_call_guard();
ret = wasm.inject(host, files);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {string} envelope
 * @returns {boolean}
 */
export function isForward(envelope) {
const ptr0 = passStringToWasm0(envelope, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.isForward(ptr0, len0);
return ret !== 0;
}

/**
 * @param {string} key
 * @returns {boolean}
 */
export function isRun(key) {
const ptr0 = passStringToWasm0(key, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.isRun(ptr0, len0);
return ret !== 0;
}

/**
 * @param {Host} host
 * @returns {boolean}
 */
export function isSweepDue(host) {
let ret;
__wbg_call_guard();
ret = wasm.isSweepDue(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * @param {Host} host
 * @param {unknown} news
 */
export function jobChanged(host, news) {
let ret;
__wbg_call_guard();
ret = wasm.jobChanged(host, news);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @returns {string | undefined}
 */
export function limitWarning(host) {
let ret;
__wbg_call_guard();
ret = wasm.limitWarning(host);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
let v1;
if (ret[0] !== 0) {
v1 = getStringFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
}
return v1;
}

/**
 * @param {Host} host
 * @param {Window} window
 * @param {string} path
 * @param {number | null} [from_line]
 * @param {number | null} [lines]
 * @returns {MemoryLines | null}
 */
export function memoryGet(host, window, path, from_line, lines) {
const val2 = +(isLikeNone(from_line) ? Number.MAX_SAFE_INTEGER : (from_line) >>> 0);
const val3 = +(isLikeNone(lines) ? Number.MAX_SAFE_INTEGER : (lines) >>> 0);
const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.memoryGet(host, window, ptr0, len0, val2, val3);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {Window} window
 * @param {string} query
 * @param {number | null} [limit]
 * @returns {MemoryHit[]}
 */
export function memorySearch(host, window, query, limit) {
const val2 = +(isLikeNone(limit) ? Number.MAX_SAFE_INTEGER : (limit) >>> 0);
const ptr0 = passStringToWasm0(query, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.memorySearch(host, window, ptr0, len0, val2);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * The same for the next.
 * @param {Window} window
 * @returns {boolean}
 */
export function nextSlice(window) {
let ret;
__wbg_call_guard();
ret = wasm.nextSlice(window);
return ret !== 0;
}

/**
 * @param {Host} host
 * @param {Window} window
 * @returns {boolean}
 */
export function overtake(host, window) {
let ret;
__wbg_call_guard();
ret = wasm.overtake(host, window);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * @param {Host} host
 * @param {Record<string, string>} parameters
 * @param {Awaited} awaited
 * @returns {View}
 */
export function page(host, parameters, awaited) {
let ret;
__wbg_call_guard();
ret = wasm.page(host, parameters, awaited);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * Reads the indexes in a text.
 * @param {string} text
 * @returns {Parsed}
 */
export function parse(text) {
let ret;
__wbg_call_guard();
ret = wasm.parse(text);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {Record<string, string[]>} listed
 * @returns {string[]}
 */
export function prunedSessions(host, listed) {
let ret;
__wbg_call_guard();
ret = wasm.prunedSessions(host, listed);
if (ret[3]) {
throw takeFromExternrefTable0(ret[2]);
}
var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
return v1;
}

/**
 * @param {Host} host
 * @param {PendingReminder} pending
 * @param {Window} window
 * @returns {boolean}
 */
export function remind(host, pending, window) {
let ret;
__wbg_call_guard();
ret = wasm.remind(host, pending, window);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * Frames an index as the background of a new session.
 * @param {string} index
 * @param {RestoreOptions} options
 * @returns {Restored}
 */
export function restore(index, options) {
let ret;
__wbg_call_guard();
ret = wasm.restore(index, options);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {RunOrigin} origin
 */
export function runStarted(host, origin) {
let ret;
__wbg_call_guard();
ret = wasm.runStarted(host, origin);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @returns {boolean}
 */
export function scrubArchive(host) {
let ret;
__wbg_call_guard();
ret = wasm.scrubArchive(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * @param {Host} host
 * @param {string | null} [reason]
 * @returns {boolean}
 */
export function sessionEnded(host, reason) {
var ptr0 = isLikeNone(reason) ? 0 : passStringToWasm0(reason, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.sessionEnded(host, ptr0, len0);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

export function start() {
__wbg_call_guard();
wasm.start();
}

/**
 * @param {Host} host
 * @param {string} parent
 * @param {string} outcome
 * @param {string} error
 */
export function subagentEnded(host, parent, outcome, error) {
let ptr0, len0, ptr1, len1, ptr2, len2;
try {
ptr0 = passStringToWasm0(parent, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len0 = WASM_VECTOR_LEN;
ptr1 = passStringToWasm0(outcome, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len1 = WASM_VECTOR_LEN;
ptr2 = passStringToWasm0(error, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
len2 = WASM_VECTOR_LEN;
} catch (e) {
if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 1, 1); }
if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
throw e;
}
let ret;
__wbg_call_guard();
ret = wasm.subagentEnded(host, ptr0, len0, ptr1, len1, ptr2, len2);
if (ret[1]) {
throw takeFromExternrefTable0(ret[0]);
}
}

/**
 * @param {Host} host
 * @param {PageRequest} request
 * @param {Page | null} [page]
 * @returns {PageRequest | undefined}
 */
export function takePage(host, request, page) {
let ret;
__wbg_call_guard();
ret = wasm.takePage(host, request, isLikeNone(page) ? 0 : addToExternrefTable0(page));
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {string[]} args
 * @returns {Needs}
 */
export function terminalNeeds(args) {
const ptr0 = passArrayJsValueToWasm0(args, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.terminalNeeds(ptr0, len0);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @returns {number}
 */
export function tombstones(host) {
let ret;
__wbg_call_guard();
ret = wasm.tombstones(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] >>> 0;
}

/**
 * @param {Host} host
 * @param {string} name
 * @param {unknown} args
 * @returns {ReplyText}
 */
export function tool(host, name, args) {
const ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.tool(host, ptr0, len0, args);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @returns {PendingCut | undefined}
 */
export function turnEnded(host) {
let ret;
__wbg_call_guard();
ret = wasm.turnEnded(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {string[]} chosen
 * @returns {boolean}
 */
export function turnPlanned(host, chosen) {
const ptr0 = passArrayJsValueToWasm0(chosen, wasm.__wbindgen_malloc);
const len0 = WASM_VECTOR_LEN;
let ret;
__wbg_call_guard();
ret = wasm.turnPlanned(host, ptr0, len0);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}

/**
 * @param {Host} host
 * @returns {PendingCut | undefined}
 */
export function turnStarted(host) {
let ret;
__wbg_call_guard();
ret = wasm.turnStarted(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @returns {WeeklySlim | undefined}
 */
export function weeklySlim(host) {
let ret;
__wbg_call_guard();
ret = wasm.weeklySlim(host);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Host} host
 * @param {PlannedCut} cut
 * @param {Window} window
 * @returns {boolean}
 */
export function writeCut(host, cut, window) {
let ret;
__wbg_call_guard();
ret = wasm.writeCut(host, cut, window);
if (ret[2]) {
throw takeFromExternrefTable0(ret[1]);
}
return ret[0] !== 0;
}
function __wbg_get_imports() {
            const import0 = {
            __proto__: null,
        __wbg_Error_208446807d0d1e30: function(arg0, arg1) {
const ret = Error(getStringFromWasm0(arg0, arg1));
return ret;
},
__wbg_String_8564e559799eccda: function(arg0, arg1) {
const ret = String(arg1);
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg___wbindgen_boolean_get_4f1baf9a00be3c74: function(arg0) {
const v = arg0;
const ret = typeof(v) === 'boolean' ? v : undefined;
return isLikeNone(ret) ? 0xFFFFFF : ret ? 1 : 0;
},
__wbg___wbindgen_debug_string_f249a2a76caa9a55: function(arg0, arg1) {
const ret = debugString(arg1);
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg___wbindgen_in_3f58a9d3b3a7eed2: function(arg0, arg1) {
const ret = arg0 in arg1;
return ret;
},
__wbg___wbindgen_is_object_8b968c3ab8e96595: function(arg0) {
const val = arg0;
const ret = typeof(val) === 'object' && val !== null;
return ret;
},
__wbg___wbindgen_is_undefined_be5b34249ff1fc15: function(arg0) {
const ret = arg0 === undefined;
return ret;
},
__wbg___wbindgen_jsval_loose_eq_b2f214e2e4b30e36: function(arg0, arg1) {
const ret = arg0 == arg1;
return ret;
},
__wbg___wbindgen_number_get_934b640d0889af78: function(arg0, arg1) {
const obj = arg1;
const ret = typeof(obj) === 'number' ? obj : undefined;
getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
},
__wbg___wbindgen_string_get_7ce8eee7fd327545: function(arg0, arg1) {
const obj = arg1;
const ret = typeof(obj) === 'string' ? obj : undefined;
var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
throw new Error(getStringFromWasm0(arg0, arg1));
},
__wbg_appendBoundary_8306bbef314b41fc: function() { return handleError(function (arg0, arg1) {
arg0.appendBoundary(arg1);
}, arguments); },
__wbg_append_28bd4f78906dacd1: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6) {
arg0.append(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), getStringFromWasm0(arg5, arg6));
}, arguments); },
__wbg_at_dbe1f1c492ca37cb: function(arg0, arg1) {
const ret = arg0[arg1 >>> 0];
return ret;
},
__wbg_clearFault_fadd92f1df46fac8: function() { return handleError(function (arg0) {
arg0.clearFault();
}, arguments); },
__wbg_config_32a1cc26060e2357: function() { return handleError(function (arg0) {
const ret = arg0.config();
return ret;
}, arguments); },
__wbg_create_7020d76f4f741247: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6, arg7, arg8) {
arg0.create(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), getStringFromWasm0(arg5, arg6), getStringFromWasm0(arg7, arg8));
}, arguments); },
__wbg_cursor_70053e41aacf9d52: function(arg0, arg1) {
const ret = arg1.cursor;
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_discard_1d4684e3b418c724: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6) {
const ret = arg0.discard(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), getStringFromWasm0(arg5, arg6));
return ret;
}, arguments); },
__wbg_document_626dd05deb06bb05: function() { return handleError(function (arg0, arg1, arg2, arg3) {
const ret = arg1.document(getStringFromWasm0(arg2, arg3));
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_entries_0e9535287029cb87: function() { return handleError(function (arg0) {
const ret = arg0.entries();
return ret;
}, arguments); },
__wbg_entries_d715f66471eb5dab: function(arg0) {
const ret = arg0.entries;
return ret;
},
__wbg_erase_da0db5f7fd63abe6: function() { return handleError(function (arg0, arg1, arg2) {
arg0.erase(getStringFromWasm0(arg1, arg2));
}, arguments); },
__wbg_error_757e9472f8410341: function(arg0, arg1) {
let deferred0_0;
let deferred0_1;
try {
deferred0_0 = arg0;
deferred0_1 = arg1;
console.error(getStringFromWasm0(arg0, arg1));
} finally {
__wbg_call_guard();
wasm.__wbindgen_free(deferred0_0, deferred0_1, 1);
}
},
__wbg_facts_56770208f70565fe: function(arg0) {
const ret = arg0.facts;
return ret;
},
__wbg_fault_be975edee1479df8: function() { return handleError(function (arg0, arg1, arg2) {
arg0.fault(getStringFromWasm0(arg1, arg2));
}, arguments); },
__wbg_files_520c0a3e7f581ebd: function(arg0) {
const ret = arg0.files;
return ret;
},
__wbg_from_eac91875c8a5ffa4: function(arg0) {
const ret = Array.from(arg0);
return ret;
},
__wbg_get_2080c49015e35254: function() { return handleError(function (arg0, arg1) {
const ret = Reflect.get(arg0, arg1);
return ret;
}, arguments); },
__wbg_get_d7176cfb76d71114: function(arg0, arg1) {
const ret = arg0[arg1 >>> 0];
return ret;
},
__wbg_get_unchecked_e6325ad374eff861: function(arg0, arg1) {
const ret = arg0[arg1 >>> 0];
return ret;
},
__wbg_get_with_ref_key_fc601247060b7204: function(arg0, arg1) {
const ret = arg0[arg1];
return ret;
},
__wbg_hasMore_f36547f8dbb847e5: function(arg0) {
const ret = arg0.hasMore;
return ret;
},
__wbg_includes_0a1f1c2c693261b6: function(arg0, arg1, arg2, arg3) {
const ret = arg0.includes(getStringFromWasm0(arg1, arg2), arg3);
return ret;
},
__wbg_inspect_89bac62f1ded7124: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
const ret = arg0.inspect(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4));
return ret;
}, arguments); },
__wbg_instanceof_ArrayBuffer_12cdaa4161423e6b: function(arg0) {
let result;
try {
result = arg0 instanceof ArrayBuffer;
} catch (_) {
result = false;
}
const ret = result;
return ret;
},
__wbg_instanceof_Error_74e3cca0c4a69161: function(arg0) {
let result;
try {
result = arg0 instanceof Error;
} catch (_) {
result = false;
}
const ret = result;
return ret;
},
__wbg_instanceof_Uint8Array_d7aeb0dcb3108fea: function(arg0) {
let result;
try {
result = arg0 instanceof Uint8Array;
} catch (_) {
result = false;
}
const ret = result;
return ret;
},
__wbg_isArray_bcf1376d0d732d08: function(arg0) {
const ret = Array.isArray(arg0);
return ret;
},
__wbg_is_2248ff2b575d60c7: function(arg0, arg1) {
const ret = Object.is(arg0, arg1);
return ret;
},
__wbg_length_186163212ffe79c3: function(arg0) {
const ret = arg0.length;
return ret;
},
__wbg_length_9fefe24ca7479e0c: function(arg0) {
const ret = arg0.length;
return ret;
},
__wbg_length_b03a0fabb109b1e9: function(arg0) {
const ret = arg0.length;
return ret;
},
__wbg_loadLastLine_d8247b899c8025e4: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
const ret = arg1.loadLastLine(getStringFromWasm0(arg2, arg3), arg4);
var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_load_d8b6b2d4c0ec7d21: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
const ret = arg1.load(getStringFromWasm0(arg2, arg3), arg4);
var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_log_e7010f240065039d: function(arg0) {
const ret = arg0.log;
return ret;
},
__wbg_makeFolder_13729a0c35589bb5: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6) {
arg0.makeFolder(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), getStringFromWasm0(arg5, arg6));
}, arguments); },
__wbg_message_43d8c8f1d543a349: function(arg0) {
const ret = arg0.message;
return ret;
},
__wbg_new_13de428334042d26: function(arg0) {
const ret = new Uint8Array(arg0);
return ret;
},
__wbg_new_bb74001155cb8ca8: function() {
const ret = new Error();
return ret;
},
__wbg_notice_e550ef014bd6c7f6: function() { return handleError(function (arg0, arg1, arg2) {
arg0.notice(getStringFromWasm0(arg1, arg2));
}, arguments); },
__wbg_now_cc7285f2d0b3ff21: function(arg0) {
const ret = arg0.now;
return ret;
},
__wbg_origins_5b5c4f028e72950f: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
const ret = arg0.origins(getStringFromWasm0(arg1, arg2), arg3 === 0 ? undefined : getStringFromWasm0(arg3, arg4));
return ret;
}, arguments); },
__wbg_parse_c3f72b5a24f83c01: function() { return handleError(function (arg0, arg1) {
const ret = JSON.parse(getStringFromWasm0(arg0, arg1));
return ret;
}, arguments); },
__wbg_progress_8992e11b25da0bc1: function() { return handleError(function (arg0, arg1, arg2) {
arg0.progress(getStringFromWasm0(arg1, arg2));
}, arguments); },
__wbg_prototypesetcall_13162965d1fe7aa3: function(arg0, arg1, arg2) {
Uint8Array.prototype.set.call(getArrayU8FromWasm0(arg0, arg1), arg2);
},
__wbg_query_af0841faac297949: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5) {
const ret = arg0.query(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), arg5);
return ret;
}, arguments); },
__wbg_read_3336711e2f5b7192: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6, arg7) {
const ret = arg1.read(getStringFromWasm0(arg2, arg3), getStringFromWasm0(arg4, arg5), arg6, arg7 >>> 0);
var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_records_eec20c20e37ee781: function(arg0) {
const ret = arg0.records;
return ret;
},
__wbg_removeFile_03f6f74387399ff0: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
arg0.removeFile(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4));
}, arguments); },
__wbg_removeFolder_73fd681f1548dcff: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
arg0.removeFolder(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4));
}, arguments); },
__wbg_replace_c5a5eca78e508194: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6, arg7, arg8, arg9) {
const ret = arg1.replace(getStringFromWasm0(arg2, arg3), getStringFromWasm0(arg4, arg5), getStringFromWasm0(arg6, arg7), getStringFromWasm0(arg8, arg9));
var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_replaced_c9e4e36c1a24ef5c: function(arg0) {
const ret = arg0.replaced;
return ret;
},
__wbg_run_b9d6209d0efb5e64: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5) {
const ret = arg1.run(getStringFromWasm0(arg2, arg3), getStringFromWasm0(arg4, arg5));
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_save_667ec6e05611c3b5: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5) {
arg0.save(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), arg5);
}, arguments); },
__wbg_seenByGit_313abd0fd15d481f: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
var v0 = getArrayJsValueFromWasm0(arg3, arg4);
wasm.__wbindgen_free(arg3, arg4 * 4, 4);
const ret = arg0.seenByGit(getStringFromWasm0(arg1, arg2), v0);
return ret;
}, arguments); },
__wbg_sessionLog_f80aab95e463a146: function() { return handleError(function (arg0, arg1) {
const ret = arg1.sessionLog();
var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
var len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_setAside_db00490ad8595ed1: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4) {
arg0.setAside(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4));
}, arguments); },
__wbg_size_d04b59bb24eb7ceb: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5) {
const ret = arg1.size(getStringFromWasm0(arg2, arg3), getStringFromWasm0(arg4, arg5));
getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
}, arguments); },
__wbg_slice_c227d1ea2e738260: function() { return handleError(function (arg0, arg1, arg2) {
const ret = arg0.slice(arg1 >>> 0, arg2 >>> 0);
return ret;
}, arguments); },
__wbg_slimmed_6cf1612fb7038951: function() { return handleError(function (arg0) {
const ret = arg0.slimmed;
return ret;
}, arguments); },
__wbg_sqlite_b49d975181d5400f: function(arg0) {
const ret = arg0.sqlite;
return ret;
},
__wbg_stack_575c4e0918581b9c: function(arg0, arg1) {
const ret = arg1.stack;
const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
},
__wbg_stdin_f67e8212ce6c4ef4: function() { return handleError(function (arg0, arg1) {
const ret = arg1.stdin();
const ptr1 = passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
const len1 = WASM_VECTOR_LEN;
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
}, arguments); },
__wbg_stringify_0a0fbf2ef722380a: function() { return handleError(function (arg0) {
const ret = JSON.stringify(arg0);
return ret;
}, arguments); },
__wbg_timestamp_5a610af0f245a160: function() { return handleError(function (arg0) {
const ret = arg0.timestamp;
return ret;
}, arguments); },
__wbg_toString_55ffdf586349746b: function(arg0) {
const ret = arg0.toString();
return ret;
},
__wbg_values_01b79ec198898dfb: function(arg0) {
const ret = Object.values(arg0);
return ret;
},
__wbg_write_ff617b89124448b5: function() { return handleError(function (arg0, arg1, arg2, arg3, arg4, arg5, arg6) {
arg0.write(getStringFromWasm0(arg1, arg2), getStringFromWasm0(arg3, arg4), getStringFromWasm0(arg5, arg6));
}, arguments); },
__wbindgen_generic_0000000000000001: function(arg0, arg1) {
// Cast intrinsic for `Ref(String) -> Externref`.
const ret = getStringFromWasm0(arg0, arg1);
return ret;
},
__wbindgen_init_externref_table: function() {
const table = wasm.__wbindgen_externrefs;
table.set(0, undefined);
table.set(1024, undefined);
table.set(1025, null);
table.set(1026, true);
table.set(1027, false);
},
};
        return {
            __proto__: null,
            "./core_bg.js": import0,
        };
}

function __wbg_call_guard() {
                if (__wbg_reinit_scheduled) {
                    __wbg_reset_state();
                    return;
                }
}


const __wbindgen_enum_CompactTrigger = ["manual", "budget", "overflow"];


let __wbg_instance_id = 0;

function addToExternrefTable0(obj) {
                    const idx = wasm.__externref_table_alloc();
                    wasm.__wbindgen_externrefs.set(idx, obj);
                    return idx;
                }

function debugString(val) {
                switch (typeof val) {
                    // primitive types
                    case 'number':
                    case 'boolean':
                    case 'undefined':
                        return `${val}`;
                    case 'string':
                        return JSON.stringify(val);
                    case 'bigint':
                        return `${val}n`;
                    case 'symbol':
                        return val.description !== undefined
                            ? `Symbol(${val.description})`
                            : 'Symbol';
                    case 'function':
                        return typeof val.name === 'string' && val.name !== ''
                            ? `Function(${val.name})`
                            : 'Function';
                    case 'object': {
                        if (val === null) {
                            return 'null';
                        }
                        // objects
                        if (Array.isArray(val)) {
                            return '[' + Array.from(val, debugString).join(', ') + ']';
                        }
                        // errors
                        if (val instanceof Error) {
                            return `${val.name}: ${val.message}\n${val.stack}`;
                        }

                        const toStringOutput = toString.call(val);
                        // Test for built-in
                        const className = /\[object ([^\]]+)\]/.exec(toStringOutput)?.[1];

                        // Failed to match the standard '[object ClassName]'
                        if (className === undefined) {
                            return toStringOutput;
                        }
                        if (className === 'Object') {
                            // we're a user defined class or Object
                            // JSON.stringify avoids problems with cycles, and is generally much
                            // easier than looping through ownProperties of `val`.
                            try {
                                return 'Object(' + JSON.stringify(val) + ')';
                            } catch (_) {
                                return 'Object';
                            }
                        }
                        // TODO we could test for more things here, like `Set`s and `Map`s.
                        return className;
                    }
                    // Per MDN: 'This list of values is exhaustive.'
                    // https://developer.mozilla.org/en-US/docs/Web/JavaScript/Reference/Operators/typeof#description
                }
            }

function getArrayJsValueFromWasm0(ptr, len) {
                            ptr = ptr >>> 0;
                            const mem = getDataViewMemory0();
                            const result = [];
                            for (let i = ptr; i < ptr + 4 * len; i += 4) {
                                result.push(wasm.__wbindgen_externrefs.get(mem.getUint32(i, true)));
                            }
                            wasm.__externref_drop_slice(ptr, len);
                            return result;
                        }

function getArrayU8FromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
                }

let cachedDataViewMemory0 = null;
                function getDataViewMemory0() {
                    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
                        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
                    }
                    return cachedDataViewMemory0;
                }

function getStringFromWasm0(ptr, len) {
                    ptr = ptr >>> 0;
                    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
                }

let cachedUint8ArrayMemory0 = null;
                function getUint8ArrayMemory0() {
                    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
                        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
                    }
                    return cachedUint8ArrayMemory0;
                }

function handleError(f, args) {
                            try {
                                return f.apply(this, args);
                            } catch (e) {
                                const idx = addToExternrefTable0(e);
                                wasm.__wbindgen_exn_store(idx);
                            }
                        }

function isLikeNone(x) {
                return x === undefined || x === null;
            }

function passArray8ToWasm0(arg, malloc) {
                    const ptr = malloc(arg.length * 1, 1) >>> 0;
                    getUint8ArrayMemory0().set(arg, ptr / 1);
                    WASM_VECTOR_LEN = arg.length;
                    return ptr;
                }

function passArrayJsValueToWasm0(array, malloc) {
                            const ptr = malloc(array.length * 4, 4) >>> 0;
                            for (let i = 0; i < array.length; i++) {
                                const add = addToExternrefTable0(array[i]);
                                getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
                            }
                            WASM_VECTOR_LEN = array.length;
                            return ptr;
                        }

function passStringToWasm0(arg, malloc, realloc) {
                    if (realloc === undefined) {
                    const buf = cachedTextEncoder.encode(arg);
                    const ptr = malloc(buf.length, 1) >>> 0;
                    getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
                    WASM_VECTOR_LEN = buf.length;
                    return ptr;
                }

                let len = arg.length;
                let ptr = malloc(len, 1) >>> 0;

                const mem = getUint8ArrayMemory0();

                let offset = 0;

                for (; offset < len; offset++) {
                    const code = arg.charCodeAt(offset);
                    if (code > 0x7F) break;
                    mem[ptr + offset] = code;
                }
            if (offset !== len) {
                        if (offset !== 0) {
                            arg = arg.slice(offset);
                        }
                        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
                        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
                        const ret = cachedTextEncoder.encodeInto(arg, view);
                        
                        offset += ret.written;
                        ptr = realloc(ptr, len, offset, 1) >>> 0;
                    }

                    WASM_VECTOR_LEN = offset;
                    return ptr;
                }

let __wbg_reinit_scheduled = false;

function takeFromExternrefTable0(idx) {
                    const value = wasm.__wbindgen_externrefs.get(idx);
                    wasm.__externref_table_dealloc(idx);
                    return value;
                }

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
                        const MAX_SAFARI_DECODE_BYTES = 2146435072;
                        let numBytesDecoded = 0;
                        function decodeText(bytes) {
                            numBytesDecoded += bytes.length;
                            if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
                                cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
                                cachedTextDecoder.decode();
                                numBytesDecoded = bytes.length;
                            }
                            return cachedTextDecoder.decode(bytes);
                        }

const cachedTextEncoder = new TextEncoder();

                        if (!('encodeInto' in cachedTextEncoder)) {
                            cachedTextEncoder.encodeInto = function (arg, view) {
                const buf = cachedTextEncoder.encode(arg);
                view.set(buf);
                return {
                    read: arg.length,
                    written: buf.length
                };
            };
                        }

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
            function __wbg_finalize_init(instance, module) {
                wasmInstance = instance;
                wasm = instance.exports;
                wasmModule = module;
                cachedDataViewMemory0 = null;
cachedUint8ArrayMemory0 = null;
wasm.__wbindgen_start();
return wasm;
            }

            async function __wbg_load(module, imports) {
                if (typeof Response === 'function' && module instanceof Response) {
                    if (!module.ok) {
                        throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
                    }

                    if (typeof WebAssembly.instantiateStreaming === 'function') {
                        try {
                            return await WebAssembly.instantiateStreaming(module, imports);
                        } catch (e) {
                            const validResponse = expectedResponseType(module.type);

                            if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                                console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                            } else { throw e; }
                        }
                    }

                    const bytes = await module.arrayBuffer();
                    return await WebAssembly.instantiate(bytes, imports);
                } else {
                    const instance = await WebAssembly.instantiate(module, imports);

                    if (instance instanceof WebAssembly.Instance) {
                        return { instance, module };
                    } else {
                        return instance;
                    }
                }

                function expectedResponseType(type) {
                    switch (type) {
                        case 'basic': case 'cors': case 'default': return true;
                    }
                    return false;
                }
            }

            function initSync(module) {
                if (wasm !== undefined) return wasm;

                
                if (module !== undefined) {
                    if (Object.getPrototypeOf(module) === Object.prototype) {
                        ({module} = module)
                    } else {
                        console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
                    }
                }

                const imports = __wbg_get_imports();
                if (!(module instanceof WebAssembly.Module)) {
                    module = new WebAssembly.Module(module);
                }
                const instance = new WebAssembly.Instance(module, imports);
                return __wbg_finalize_init(instance, module);
            }

            let __wbg_init_promise;
            async function __wbg_init(module_or_path) {
                if (wasm !== undefined) return wasm;
                if (__wbg_init_promise === undefined) {
                    __wbg_init_promise = __wbg_init_once(module_or_path);
                    __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
                }
                return __wbg_init_promise;
            }

            async function __wbg_init_once(module_or_path) {
                
                if (module_or_path !== undefined) {
                    if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
                        ({module_or_path} = module_or_path)
                    } else {
                        console.warn('using deprecated parameters for the initialization function; pass a single object instead')
                    }
                }

                
                const imports = __wbg_get_imports();

                if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
                    module_or_path = fetch(module_or_path);
                }

                const { instance, module } = await __wbg_load(await module_or_path, imports);

                return __wbg_finalize_init(instance, module);
            }
            
export { initSync, __wbg_init as default };