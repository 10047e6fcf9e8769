/** The connection to the service, kept up for as long as it is wanted. */

import { reasonOf, t } from "../ui/text.js";
import { CUT, failure } from "./notices.js";
import { checkHealth, whyNoAnswer } from "./pairing.js";
import { openHttp, openSocket } from "./transports.js";

/** @import { AckOf, EventName, Json, Status } from "../ui/seat.js" */
/** @import { Pairing } from "./pairing.js" */
/** @import { Listener, Transport } from "./transports.js" */

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 5000;
const WRONG_KEY_RETRY_MS = 60_000;

/**
 * Tries once. The key goes over HTTP first, where a refusal can't be mistaken for a blocked WebSocket.
 * @param {Pairing} pairing @param {Listener} listener
 * @returns {Promise<{transport: Transport} | {reason: string, refused?: boolean}>}
 */
export async function dial(pairing, listener) {
  const unwell = await checkHealth(pairing.address);
  if (unwell) return { reason: unwell };
  const ack = await openHttp(pairing, { changed() {}, lost() {} }).call("foundry-hello", {});
  if (ack.ok) return { transport: (await openSocket(pairing, listener)) ?? openHttp(pairing, listener) };
  if (ack.error.code === CUT) return { reason: await whyNoAnswer(pairing.address) };
  const wrongKey = t("The service refused the key. Paste a fresh pairing string, from: phasekeeper key");
  return { reason: ack.error.code === "wrong-key" ? wrongKey : reasonOf(ack.error), refused: true };
}

export class Link {
  /** @type {Status} */
  status = { state: "connecting" };
  /** Whether the service turned the key down when it last answered. */
  refused = false;
  /** @type {Transport | null} */
  #transport = null;
  #closed = false;
  #pairing;
  #listener;

  /** @param {Pairing} pairing @param {{status(): void, changed: Listener["changed"]}} listener */
  constructor(pairing, listener) {
    this.#pairing = pairing;
    this.#listener = listener;
    this.#keepUp();
  }

  /** @template {EventName} E @param {E} event @param {Json} payload @returns {Promise<AckOf<E>>} */
  async call(event, payload) {
    return (
      /** @type {Promise<AckOf<E>> | undefined} */ (this.#transport?.call(event, payload)) ?? failure(CUT)
    );
  }

  close() {
    this.#closed = true;
    this.#transport?.close();
  }

  async #keepUp() {
    for (let wait = FIRST_RETRY_MS; !this.#closed; wait = Math.min(wait * 2, LAST_RETRY_MS)) {
      let lost = () => {};
      const loss = new Promise((resolve) => (lost = () => resolve(null)));
      const dialled = await dial(this.#pairing, { changed: this.#listener.changed, lost });
      if ("transport" in dialled) {
        [this.#transport, this.refused] = [dialled.transport, false];
        this.#report({ state: "connected" });
        if (!this.#closed) await loss;
        dialled.transport.close();
        this.#transport = null;
        this.#report({ state: "connecting", reason: t("The link to the service dropped. Trying again.") });
        wait = FIRST_RETRY_MS;
      } else {
        this.#report({ state: "offline", reason: dialled.reason });
        if (dialled.refused) [wait, this.refused] = [WRONG_KEY_RETRY_MS, true];
      }
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /** @param {Status} status */
  #report(status) {
    if (this.#closed || (status.state === this.status.state && status.reason === this.status.reason)) return;
    this.status = status;
    this.#listener.status();
  }
}
