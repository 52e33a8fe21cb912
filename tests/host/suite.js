/** @file Ties a gateway to a `node:test` file. */

import { after, afterEach, beforeEach } from "node:test";
import { Gateway } from "./gateway.js";

/**
 * A gateway, not yet started, that stops after the file's last test. A test that fails shows its part of the log.
 *
 * @param {import("./settings.js").Config} [config]
 */
export async function testGateway(config) {
  const gateway = await Gateway.create(config);
  let start = 0;
  beforeEach(() => {
    start = gateway.log.length;
  });
  afterEach((test) => {
    if ("passed" in test && !test.passed) console.error(`The gateway's log:\n${gateway.log.slice(start)}`);
  });
  after(() => gateway.stop());
  return gateway;
}
