/** The two ways to the service. Each is used until it first fails, and is then thrown away. */

import { CUT, failure } from "./notices.js";
import { PROTOCOL } from "./pairing.js";

/** @import { Ack, Json } from "../ui/seat.js" */
/** @import { Pairing } from "./pairing.js" */

/**
 * @typedef {object} Transport
 * @property {(event: string, payload: Json) => Promise<Ack>} call
 * @property {() => void} close
 */
/** @typedef {{changed(encounter: string, seq?: number): void, lost(): void}} Listener */

const CONNECT_MS = 5000;
/** Well past the longest that the service holds a poll. */
const ANSWER_MS = 60_000;

/**
 * Borrows the Socket.IO client that Foundry has loaded.
 * @param {Pairing} pairing @param {Listener} listener
 * @returns {Promise<Transport | null>} null if it is unusable, or something on the way blocks WebSockets
 */
export function openSocket({ address, key }, listener) {
  return new Promise((resolve) => {
    const { origin, pathname } = new URL(address);
    const path = `${pathname.replace(/\/$/, "")}/socket.io`;
    const Manager = game.socket.io.constructor;
    const manager = new Manager(origin, {
      path,
      transports: ["websocket"],
      reconnection: false,
      timeout: CONNECT_MS,
    });
    /** @type {ClientSocket} */
    const socket = manager.socket("/", { auth: { key, protocol: PROTOCOL } });
    /** @type {Set<(ack: Ack) => void>} */
    const waiting = new Set();

    /** @type {Transport["call"]} */
    const call = (event, payload) =>
      new Promise((answer) => {
        if (!socket.connected) return answer(failure(CUT));
        waiting.add(answer);
        socket.emit(event, payload, (/** @type {Ack} */ ack) => {
          waiting.delete(answer);
          answer(ack);
        });
      });

    socket.on("connect", () => resolve({ call, close: () => socket.disconnect() }));
    socket.on("connect_error", () => {
      socket.disconnect();
      resolve(null);
    });
    socket.on("changed", ({ encounter, seq, deleted }) =>
      listener.changed(encounter, deleted ? undefined : seq),
    );
    socket.on("disconnect", () => {
      listener.lost();
      for (const answer of waiting) answer(failure(CUT));
    });
  }).catch(() => null);
}

/**
 * Plain HTTP, with a long poll for each encounter that has been viewed.
 * @param {Pairing} pairing @param {Listener} listener
 * @returns {Transport}
 */
export function openHttp({ address, key }, listener) {
  const closer = new AbortController();
  const headers = { Authorization: `Bearer ${key}`, "Phasekeeper-Protocol": String(PROTOCOL) };
  /** @type {Set<string>} */
  const watched = new Set();

  /** @param {string} route @param {RequestInit} [init] @returns {Promise<Ack<{seq: number}>>} */
  async function request(route, init) {
    const signal = AbortSignal.any([closer.signal, AbortSignal.timeout(ANSWER_MS)]);
    try {
      const response = await fetch(`${address}/api/${route}`, { headers, signal, ...init });
      if (response.status === 401) listener.lost();
      return await response.json();
    } catch {
      listener.lost();
      return failure(CUT);
    }
  }

  /** @param {string} encounter @param {number} seq */
  async function watch(encounter, seq) {
    watched.add(encounter);
    for (;;) {
      const ack = await request(`changes?${new URLSearchParams({ encounter, after: String(seq) })}`);
      if (!ack.ok || ack.seq !== seq) listener.changed(encounter, ack.ok ? ack.seq : undefined);
      if (!ack.ok) return void watched.delete(encounter);
      seq = ack.seq;
    }
  }

  return {
    async call(event, payload) {
      const ack = await request(encodeURIComponent(event), { method: "POST", body: JSON.stringify(payload) });
      if (ack.ok && event === "view" && !watched.has(payload.encounter)) watch(payload.encounter, ack.seq);
      return ack;
    },
    close: () => closer.abort(),
  };
}
