/** @file Presses the buttons of a reply. */

import assert from "node:assert/strict";

export const STALE = /That button is out of date/;

export function press(chat, reply, label, sender) {
  const button = reply.buttons.flat().find((button) => button.label.includes(label));
  assert.ok(button, `no button "${label}" among ${JSON.stringify(reply.buttons)}`);
  assert.ok(Buffer.byteLength(button.command) <= 64);
  return chat.reply(button.command.slice("/index ".length), sender);
}
