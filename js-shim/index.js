/** @file The package's exports. They are documented in `index.d.ts`. */

import { withModule } from "./module.js";

/** @type {typeof import("./index.d.ts").compact} */
export const compact = (transcript, options) => withModule((core) => core.compact(transcript, options ?? {}));

/** @type {typeof import("./index.d.ts").brief} */
export const brief = (transcript, options) => withModule((core) => core.brief(transcript, options ?? {}));

/** @type {typeof import("./index.d.ts").accept} */
export const accept = (transcript, answer, options) =>
  withModule((core) => core.accept(transcript, answer, options ?? {}));

/** @type {typeof import("./index.d.ts").parse} */
export const parse = (text) => withModule((core) => core.parse(text));

/** @type {typeof import("./index.d.ts").restore} */
export const restore = (index, options) => withModule((core) => core.restore(index, options ?? {}));
