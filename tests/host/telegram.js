/** @file Telegram's Bot API on loopback: the owner's private chat, a guest's, and a forum. */

import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

/** @typedef {Record<string, any>} Message The Bot API's `Message`, or some of its fields. */

const OWNER = { id: 4242, is_bot: false, first_name: "Olive" };
export const GUEST_ID = 5151;
const GUEST = { id: GUEST_ID, is_bot: false, first_name: "Gil" };
export const FORUM_ID = -1007001;
const BOT = { id: 9001, is_bot: true, first_name: "Assistant", username: "assistant_bot" };
const CHAT = { id: OWNER.id, type: "private", first_name: OWNER.first_name };
const PATIENCE_MS = 120_000;

/** Every file is this picture of one pixel. */
export const PICTURE = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/**
 * @param {string} text
 * @returns {Message}
 */
export function typed(text) {
  const command = text.match(/^\/\w+/)?.[0];
  return { text, entities: command && [{ type: "bot_command", offset: 0, length: command.length }] };
}

/**
 * @param {string} caption
 * @returns {Message}
 */
export function photo(caption) {
  return { caption, photo: [{ file_id: "picture", file_unique_id: "picture", width: 1, height: 1 }] };
}

/**
 * The same message from someone who is not the owner, in their own direct chat.
 *
 * @param {object} message
 */
export function fromGuest(message) {
  return { ...message, from: GUEST, chat: { ...GUEST, type: "private" } };
}

/**
 * The same message in the forum: in a topic, or else in its general chat.
 *
 * @param {object} message
 * @param {number} [topic]
 */
export function inForum(message, topic) {
  const chat = { id: FORUM_ID, type: "supergroup", title: "Allotment", is_forum: true };
  return { ...message, chat, message_thread_id: topic, is_topic_message: topic !== undefined };
}

/**
 * A stranger's message, as the owner forwards it.
 *
 * @param {Message} message
 * @returns {Message}
 */
export function forwarded(message) {
  const sender_user = { id: 1313, is_bot: false, first_name: "Sam" };
  return { ...message, forward_origin: { type: "user", sender_user, date: 1_700_000_000 } };
}

/** Hands the owner's messages to a gateway that polls for them, and keeps the bot's. */
export class Telegram {
  /** @type {Message[]} What the bot has sent. */
  sent = [];
  /** @type {{ update_id: number, message?: Message, callback_query?: object }[]} */
  #updates = [];
  /** @type {Map<string, object>} Those in which somebody has written, by id. */
  #chats = new Map();
  #lastId = 0;
  #events = new EventEmitter();
  #server = createServer((incoming, response) =>
    this.#serve(incoming, response).catch((error) => response.writeHead(500).end(`${error}`)),
  );

  /** @returns {Promise<import("./settings.js").Config>} The config that connects a gateway to it. */
  async listen() {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    const telegram = {
      enabled: true,
      apiRoot: `http://127.0.0.1:${port}`,
      botToken: `${BOT.id}:unused`,
      dmPolicy: "allowlist",
      allowFrom: [`${OWNER.id}`],
      streaming: { mode: "off" },
    };
    return { channels: { telegram }, commands: { ownerAllowFrom: [`telegram:${OWNER.id}`] } };
  }

  /**
   * The owner sends messages, which the gateway gets in one poll.
   *
   * @param {Message[]} contents
   * @returns {Message[]} The whole messages.
   */
  send(...contents) {
    const messages = contents.map((content) => this.#message(OWNER, content));
    for (const message of messages) {
      this.#chats.set(`${message.chat.id}`, message.chat);
      this.#updates.push({ update_id: message.message_id, message });
    }
    this.#events.emit("update");
    return messages;
  }

  /**
   * Presses the first button under a message of the bot's whose label holds `label`.
   *
   * @param {Message} message
   * @param {string} label
   * @param {{ isGuest?: boolean }} [presser] By default the owner.
   */
  press(message, label, { isGuest = false } = {}) {
    /** @type {{ text: string, callback_data: string }[]} */
    const buttons = message.reply_markup?.inline_keyboard.flat() ?? [];
    const data = buttons.find(({ text }) => text.includes(label))?.callback_data;
    if (!data) throw new Error(`no button "${label}" under ${JSON.stringify(message)}`);
    const id = ++this.#lastId;
    const callback_query = { id: `${id}`, chat_instance: "1", from: isGuest ? GUEST : OWNER, message, data };
    this.#updates.push({ update_id: id, callback_query });
    this.#events.emit("update");
  }

  /** The next message that the bot sends. */
  async next() {
    await once(this.#events, "sent", { signal: AbortSignal.timeout(PATIENCE_MS) });
    return /** @type {Message} */ (this.sent.at(-1));
  }

  /**
   * The bot's message that holds `text`, as soon as there is one.
   *
   * @param {string} text
   */
  async shows(text) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const message = this.sent.find((message) => message.text.includes(text));
      if (message) return message;
      await once(this.#events, "sent", { signal }).catch(() => {
        throw new Error(`the bot never said "${text}", but ${JSON.stringify(this.sent.map((m) => m.text))}`);
      });
    }
  }

  /**
   * @param {object} from
   * @param {Message} content
   * @returns {Message}
   */
  #message(from, content) {
    return { message_id: ++this.#lastId, date: Math.floor(Date.now() / 1000), chat: CHAT, from, ...content };
  }

  /**
   * @param {import("node:http").IncomingMessage} incoming
   * @param {import("node:http").ServerResponse} response
   */
  async #serve(incoming, response) {
    const path = incoming.url ?? "";
    if (path.startsWith("/file/"))
      return response.writeHead(200, { "content-type": "image/png" }).end(PICTURE);
    const params = JSON.parse((await readText(incoming)) || "{}");
    const result = await this.#answer(path.slice(path.lastIndexOf("/") + 1), params);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ ok: true, result }));
  }

  /**
   * @param {string} method
   * @param {Record<string, any>} params
   */
  async #answer(method, params) {
    switch (method) {
      case "getUpdates":
        return this.#poll(params);
      case "getMe":
        return BOT;
      case "getChat":
        return this.#chats.get(`${params.chat_id}`) ?? CHAT;
      case "getWebhookInfo":
        return { url: "", pending_update_count: 0 };
      case "getFile":
        return { file_id: params.file_id, file_unique_id: params.file_id, file_path: "photos/picture.png" };
      case "sendMessage": {
        const { text, reply_markup, message_thread_id } = params;
        const chat = this.#chats.get(`${params.chat_id}`) ?? CHAT;
        const message = this.#message(BOT, {
          text,
          reply_markup,
          message_thread_id,
          is_topic_message: Boolean(message_thread_id),
          chat,
        });
        this.sent.push(message);
        this.#events.emit("sent");
        return message;
      }
      default:
        return true;
    }
  }

  /**
   * An update is delivered until a poll asks for a later one.
   *
   * @param {{ offset?: number, timeout?: number }} params
   */
  async #poll({ offset = 0, timeout = 0 }) {
    this.#updates = this.#updates.filter((update) => update.update_id >= offset);
    if (this.#updates.length === 0) {
      await once(this.#events, "update", { signal: AbortSignal.timeout(timeout * 1000) }).catch(() => {});
    }
    return this.#updates;
  }
}
