/** @file What the benchmarks of recall share. */

import { decode, encode } from "gpt-tokenizer/encoding/o200k_base";

/**
 * The start of a result, as far as it counts: 600 tokens.
 *
 * @param {string} text
 */
export function opening(text) {
  return decode(encode(text, { disallowedSpecial: new Set() }).slice(0, 600));
}
