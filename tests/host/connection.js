/** @file An operator's WebSocket connection to a gateway. */

import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";

const PROTOCOL = 4;
const PATIENCE_MS = 120_000;

/** Calls the gateway's methods and waits for its events. */
export class Connection {
  #socket;

  /**
   * @param {number} port
   * @param {string} token
   */
  static async open(port, token) {
    const connection = new Connection(new WebSocket(`ws://127.0.0.1:${port}`));
    await connection.event("connect.challenge");
    await connection.call("connect", {
      minProtocol: PROTOCOL,
      maxProtocol: PROTOCOL,
      client: { id: "gateway-client", mode: "backend", version: "1", platform: process.platform },
      role: "operator",
      scopes: ["operator.admin", "operator.read", "operator.write"],
      // Without it the host finds nobody to ask, and refuses a command that needs approval.
      caps: ["approvals"],
      auth: { token },
    });
    return connection;
  }

  /** @param {WebSocket} socket */
  constructor(socket) {
    this.#socket = socket;
    // Each turn in progress listens for itself.
    setMaxListeners(0, socket);
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>} The response's payload.
   */
  async call(method, params) {
    const id = randomUUID();
    this.#socket.send(JSON.stringify({ type: "req", id, method, params }));
    const response = await this.#frame(
      `answer to ${method}`,
      (frame) => frame.type === "res" && frame.id === id,
    );
    if (!response.ok) throw new Error(`${method} failed: ${JSON.stringify(response.error)}`);
    return response.payload;
  }

  /**
   * @param {string} name
   * @param {(payload: any) => boolean} [matches]
   * @returns {Promise<any>} The payload of the next such event.
   */
  async event(name, matches = () => true) {
    return (await this.#frame(`${name} event`, (frame) => frame.event === name && matches(frame.payload)))
      .payload;
  }

  close() {
    this.#socket.close();
  }

  /**
   * @param {string} what
   * @param {(frame: any) => boolean} matches
   * @returns {Promise<any>}
   */
  #frame(what, matches) {
    const listening = new AbortController();
    const { signal } = listening;
    return new Promise((resolve, reject) => {
      /** @param {MessageEvent} message */
      const receive = ({ data }) => {
        const frame = JSON.parse(data);
        if (matches(frame)) resolve(frame);
      };
      const closed = () => reject(new Error(`no ${what}: the connection closed`));
      if (this.#socket.readyState > WebSocket.OPEN) closed();
      this.#socket.addEventListener("message", receive, { signal });
      this.#socket.addEventListener("close", closed, { signal });
      setTimeout(() => reject(new Error(`no ${what} in ${PATIENCE_MS / 1000} s`)), PATIENCE_MS).unref();
    }).finally(() => listening.abort());
  }
}
