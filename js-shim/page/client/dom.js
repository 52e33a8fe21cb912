/** @file Builds elements. A string always becomes a text node, so nothing from a chat is ever markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.flat().flatMap((child) => child || []));
  return element;
}

/**
 * A link to another view.
 *
 * @param {Record<string, string>} parameters
 * @param {string} label
 */
export function link(parameters, label) {
  return el("a", { href: `?${new URLSearchParams(parameters)}` }, label);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function section(title, ...children) {
  return el("section", { "aria-label": title }, el("h2", {}, title), ...children);
}

/** @param {(Child | Child[])[]} children */
export function note(...children) {
  return el("p", { class: "note" }, ...children);
}

/** @param {number} count */
export function figure(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number | null | undefined} time */
export function moment(time) {
  return time ? new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" }) : "";
}
