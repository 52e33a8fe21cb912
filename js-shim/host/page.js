/** @file The page, as a tab of the Control UI's and the route that the tab shows. */

import { documentOf } from "../page/document.js";
import { Link } from "./link.js";

/** @import { View } from "../wasm/core.js" */
/** @import { PluginApi } from "./openclaw.d.ts" */

const PATH = "/plugins/session-index";
/** Each view comes whole with its document. A frame with no origin could fetch data only by CORS that any site could use. */
const HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "frame-ancestors 'self'",
  "Cache-Control": "no-store",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

/** @param {PluginApi} api */
export function registerPage(api) {
  api.session.controls.registerControlUiDescriptor({
    surface: "tab",
    id: "session-index",
    slug: "session-index",
    label: "Session Index",
    description: "What your agents remember, and what that saves",
    group: "agent",
    path: PATH,
    requiredScopes: ["operator.read"],
  });
  api.registerHttpRoute({
    path: PATH,
    auth: "gateway",
    async handler(request, response) {
      const parameters = Object.fromEntries(new URL(request.url ?? PATH, "http://gateway").searchParams);
      const view = await new Link(api, { sessionKey: "page" }).run(
        (events) => events.page(parameters),
        (text) => /** @type {View} */ ({ type: "failure", status: 500, text }),
      );
      // The grant may have ended while the view was made. If so, this answers and throws.
      const { getPluginRuntimeGatewayRequestScope } = await import("openclaw/plugin-sdk/plugin-runtime");
      await getPluginRuntimeGatewayRequestScope()?.revalidate?.();
      response.writeHead(view.type === "failure" ? view.status : 200, HEADERS);
      response.end(documentOf(JSON.stringify(view)));
      return true;
    },
  });
}
