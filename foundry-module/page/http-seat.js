import { wholeView } from "../ui/lean.js";
import { reasonOf } from "../ui/text.js";
import { isQuery, randomId } from "./service.js";

/** @import { LogEntry } from "../ui/protocol.js" */
/** @import { CommandAck, CommandTo, EventName, Json, Status, View } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

const RETRY_MS = 1000;
const RESENDS = 2;

function pause() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

/** A seat at one fight, for the GM or for the player of some combatants. Fires `elsewhere` for a change that it didn't make. */
export class HttpSeat extends EventTarget {
  /** @type {Status} */
  status = { state: "connecting" };
  seq = -1;
  /** @type {View | null} */
  state = null;
  #service;
  #about;
  #left = new AbortController();
  #refreshing = Promise.resolve();
  /** How many of this seat's commands are under way. */
  #sending = 0;

  /** @param {Service} service @param {string} encounter @param {string[] | null} as */
  constructor(service, encounter, as) {
    super();
    this.#service = service;
    this.#about = as ? { encounter, as } : { encounter };
    this.isGM = as === null;
    this.#watch();
  }

  leave() {
    this.#left.abort();
  }

  /** @template {string} D @param {CommandTo<D>} command @param {number} [onlyAt] */
  async send(command, onlyAt) {
    const guard = onlyAt === undefined ? { after: Math.max(0, this.seq) } : { after: onlyAt, strict: true };
    const payload = { ...this.#about, id: randomId(), ...guard, command };
    const counted = isQuery(command) ? 0 : 1;
    this.#sending += counted;
    let ack = await this.#service.request("command", payload);
    // The answer may be all that was lost. Under the same id, the command counts once.
    for (let tries = 0; tries < RESENDS && !ack.ok && ack.error.code === "offline"; tries++) {
      await pause();
      ack = await this.#service.request("command", payload);
    }
    if (ack.ok) await this.#catchUp(ack.seq);
    else if (ack.error.code === "stale") await this.#catchUp(this.seq + 1);
    this.#sending -= counted;
    return /** @type {CommandAck<D>} */ (ack);
  }

  /** @param {number} [after] @returns {Promise<LogEntry[]>} */
  async log(after) {
    const ack = await this.#service.request("log", { ...this.#about, after });
    return ack.ok ? ack.entries : [];
  }

  /** @template {EventName} E @param {E} event @param {Json} [payload] */
  request(event, payload) {
    return this.#service.request(event, { encounter: this.#about.encounter, ...payload });
  }

  async #watch() {
    const { signal } = this.#left;
    while (!signal.aborted) {
      if (this.status.state !== "connected") await this.#catchUp(0);
      if (this.status.state !== "connected") {
        await pause();
        continue;
      }
      const ack = await this.#service.changes(this.#about.encounter, this.seq, signal);
      if (ack.ok) await this.#catchUp(ack.seq);
      else this.#announce({ state: "offline", reason: reasonOf(ack.error) });
    }
  }

  /** Fetches the view, unless it already shows `seq`. @param {number} seq */
  #catchUp(seq) {
    this.#refreshing = this.#refreshing.then(async () => {
      if (this.#left.signal.aborted || (this.seq >= seq && this.status.state === "connected")) return;
      const ack = await this.#service.request("view", { ...this.#about, lean: true });
      if (!ack.ok) return this.#announce({ state: "offline", reason: reasonOf(ack.error) });
      const expected = this.#sending > 0 && ack.seq === this.seq + 1;
      [this.seq, this.state] = [ack.seq, wholeView(ack.state, ack.parts)];
      this.#announce({ state: "connected" });
      if (!expected) this.dispatchEvent(new Event("elsewhere"));
    });
    return this.#refreshing;
  }

  /** @param {Status} status */
  #announce(status) {
    if (this.#left.signal.aborted) return;
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}
