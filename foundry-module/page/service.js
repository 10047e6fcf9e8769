/** The service's HTTP API. */

import { t } from "../ui/text.js";

/** @import { Box } from "../ui/protocol.js" */
/** @import { Ack, AckOf, Command, EventName, Json } from "../ui/seat.js" */

const PROTOCOL = "1";

/** `crypto.randomUUID` is missing on a plain-http page of a LAN. */
export function randomId() {
  return [...crypto.getRandomValues(new Uint8Array(12))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** Whether it only asks, and so changes nothing. @param {Command} command */
export function isQuery(command) {
  return ["measure", "preview", "survey", "propose", "charges", "view-map", "suggest"].includes(command.do);
}

/** @param {Ack} ack */
export function isKeyRefused(ack) {
  return !ack.ok && ["wrong-key", "no-key"].includes(ack.error.code);
}

export class Service {
  #key;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  /** @template {EventName} E @param {E} event @param {Json} [payload] @returns {Promise<AckOf<E>>} */
  request(event, payload = {}) {
    return this.#fetch(event, { method: "POST", body: JSON.stringify(payload) });
  }

  /**
   * Answers once the fight has moved on from `after`, or after a while.
   * @param {string} encounter @param {number} after @param {AbortSignal} signal
   * @returns {Promise<Ack<{seq: number}>>}
   */
  changes(encounter, after, signal) {
    return this.#fetch(`changes?${new URLSearchParams({ encounter, after: String(after) })}`, { signal });
  }

  /** @param {string} encounter @param {Blob} body @param {Box} box @returns {Promise<Ack>} */
  putPicture(encounter, body, box) {
    const query = new URLSearchParams(Object.entries(box).map(([key, value]) => [key, Number(value).toFixed(6)]));
    return this.#fetch(`pictures/${encodeURIComponent(encounter)}?${query}`, { method: "PUT", body });
  }

  /** @param {string} encounter @returns {Promise<Blob | null>} */
  async getPicture(encounter) {
    const headers = { Authorization: `Bearer ${this.#key}` };
    const content = await fetch(`api/pictures/${encodeURIComponent(encounter)}`, { headers })
      .then((answer) => answer.blob())
      .catch(() => null);
    return content?.type.startsWith("image/") ? content : null;
  }

  /** @template T @param {string} path @param {RequestInit} options @returns {Promise<Ack<T>>} */
  async #fetch(path, options) {
    if (!/^[ -~]*$/.test(this.#key))
      return { ok: false, error: { code: "wrong-key", message: t("That is not a key.") } };
    const headers = {
      Authorization: `Bearer ${this.#key}`,
      "Content-Type": "application/json",
      "Phasekeeper-Protocol": PROTOCOL,
    };
    let answer;
    try {
      answer = await fetch(`api/${path}`, { ...options, headers });
      return await answer.json();
    } catch {
      const message =
        answer && path === "export"
          ? t("The export was cut short, or is too long for a browser. Use: phasekeeper encounters export")
          : t("The service isn't answering. Is it still running?");
      return { ok: false, error: { code: "offline", message } };
    }
  }
}
