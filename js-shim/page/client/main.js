/** @file The page's frame: its theme, its bar, and the view that came with the document. */

import { el, link } from "#page/dom";
import { draw } from "#page/views";

/** @import { View } from "../../wasm/core.js" */

/** @type {View} */
const view = JSON.parse(document.getElementById("view")?.textContent ?? "");

const scheme = matchMedia("(prefers-color-scheme: dark)");
setTheme(scheme.matches ? "dark" : "light");
scheme.addEventListener("change", ({ matches }) => setTheme(matches ? "dark" : "light"));
addEventListener("message", ({ source, data }) => {
  if (source === parent && data?.type === "openclaw:widget-theme") setTheme(data.mode);
});

const [title, ...content] = draw(view);
document.title = `${title} · Session Index`;
if (view.type !== "chat" || !view.chat.isReplay) document.body.append(bar());
document.body.append(el("main", {}, el("h1", { dir: "auto" }, title), ...content));

/** @param {string} mode */
function setTheme(mode) {
  document.documentElement.dataset.theme = mode;
  dispatchEvent(new Event("themechange"));
}

/** The Control UI's sandbox submits no form. */
function bar() {
  const label = "Search the archive";
  const input = el("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    enterkeyhint: "search",
  });
  input.value = view.type === "search" ? view.query : "";
  const search = () => location.assign(`?${new URLSearchParams({ q: input.value })}`);
  input.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && search());
  const button = el("button", { type: "button" }, "Search");
  button.addEventListener("click", search);
  return el("header", {}, link({}, "All chats"), el("div", { role: "search" }, input, button));
}
