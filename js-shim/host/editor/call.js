/** @file One call to the host's model. */

import { reasonOf } from "../../module.js";

/** @import { Completion, EditorCall } from "../../wasm/core.js" */
/** @import { Llm } from "../openclaw.d.ts" */

/**
 * Never throws, and ends on time even if the host does not heed the signal.
 *
 * @param {Llm} llm
 * @param {EditorCall} call
 * @param {AbortSignal[]} interruptions Each of them gives the call up.
 * @returns {Promise<Completion>}
 */
export function complete(llm, call, interruptions) {
  if (interruptions.some((signal) => signal.aborted)) return Promise.resolve({ type: "abandoned" });
  return new Promise((resolve) => {
    const request = new AbortController();
    const abandon = () => cutShort({ type: "abandoned" });
    const timer = setTimeout(
      () => cutShort({ type: "returned", text: "", stopReason: "aborted" }),
      call.timeoutMs,
    );
    for (const signal of interruptions) signal.addEventListener("abort", abandon);
    ask(llm, call, request.signal).then(end, (error) => end({ type: "threw", reason: reasonOf(error) }));

    /** @param {Completion} completion */
    function cutShort(completion) {
      end(completion);
      request.abort();
    }

    /** @param {Completion} completion */
    function end(completion) {
      clearTimeout(timer);
      for (const signal of interruptions) signal.removeEventListener("abort", abandon);
      resolve(completion);
    }
  });
}

/**
 * @param {Llm} llm
 * @param {EditorCall} call
 * @param {AbortSignal} signal
 * @returns {Promise<Completion>}
 */
async function ask(llm, { instructions, prompt, model, maxTokens }, signal) {
  const { text, stopReason, usage } = await llm.complete({
    systemPrompt: instructions,
    messages: [{ role: "user", content: prompt }],
    model: model ?? undefined,
    maxTokens,
    purpose: "session-index.editor",
    signal,
  });
  // The count is the provider's, and the core takes only a whole number of 32 bits.
  const tokens = Math.min(Math.max(Math.round(usage?.totalTokens ?? 0) || 0, 0), 2 ** 32 - 1);
  return { type: "returned", text, stopReason, tokens };
}
