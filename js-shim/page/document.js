/** @file The page as one HTML document, which loads nothing else. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The page's modules, which it imports by the names that `package.json` gives them. */
const MODULES = {
  "#page/chart": new URL("./client/chart.js", import.meta.url),
  "#page/dom": new URL("./client/dom.js", import.meta.url),
  "#page/lines": new URL("./client/lines.js", import.meta.url),
  "#page/main": new URL("./client/main.js", import.meta.url),
  "#page/views": new URL("./client/views.js", import.meta.url),
};
const STYLES = [new URL("./uplot/uPlot.min.css", import.meta.url), new URL("./style.css", import.meta.url)];
const CHART = new URL("./uplot/uPlot.iife.min.js", import.meta.url);
const CHART_LICENCE = new URL("./uplot/LICENSE", import.meta.url);

/** @param {string} viewJson */
export function documentOf(viewJson) {
  // No text can hold the hash of the view that it is in.
  const nonce = createHash("sha256").update(viewJson).digest("base64url");
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'`;
  const source = (/** @type {URL} */ file) => `data:text/javascript;base64,${readFileSync(file, "base64")}`;
  const imports = Object.fromEntries(Object.entries(MODULES).map(([name, file]) => [name, source(file)]));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Session Index</title>
<style nonce="${nonce}">${STYLES.map((file) => readFileSync(file)).join("")}</style>
<noscript>This page needs scripts. In the Control UI, set gateway.controlUi.embedSandbox to "scripts".</noscript>
<script type="application/json" id="view">${viewJson.replaceAll("<", "\\u003c")}</script>
<script nonce="${nonce}">/* ${readFileSync(CHART_LICENCE)} */${readFileSync(CHART)}</script>
<script nonce="${nonce}" type="importmap">${JSON.stringify({ imports })}</script>
<script nonce="${nonce}" type="module">import "#page/main";</script>
</html>
`;
}
