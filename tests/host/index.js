/** @file The harness: a throwaway OpenClaw gateway with a scripted model. */

export { run } from "./child.js";
export { scratchFolder } from "./cleanup.js";
export { Gateway, MAIN } from "./gateway.js";
export { CONTEXT_OVERFLOW, call, ScriptedModel } from "./model.js";
export { copyCheckout, gitRepository, packTarball } from "./package.js";
export { ModelRequest, tokensIn } from "./request.js";
export { testGateway } from "./suite.js";
export { FORUM_ID, forwarded, fromGuest, GUEST_ID, inForum, photo, Telegram, typed } from "./telegram.js";
