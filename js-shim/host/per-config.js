/** @file Keeps what the host is slow to work out from its config, until that is replaced. */

/** @import { Config } from "./openclaw.d.ts" */

/** Each run of a job has a key of its own. */
const MOST = 256;

/**
 * @template T
 * @returns {(config: Config, key: string, ask: () => T) => T}
 */
export function perConfig() {
  /** @type {WeakMap<Config, Map<string, T>>} */
  const known = new WeakMap();
  return (config, key, ask) => {
    const earlier = known.get(config);
    const answers = earlier && earlier.size < MOST ? earlier : new Map();
    known.set(config, answers);
    if (!answers.has(key)) answers.set(key, ask());
    return answers.get(key);
  };
}
