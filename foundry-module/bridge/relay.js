/**
 * Foundry's socket, between the writer and everybody else.
 *
 * What goes over it is public until a guest has seen for itself that `recipients` limits delivery: in answer
 * to its hello the writer sends a probe to itself alone, then a status to all. A guest that hears the status
 * but not the probe knows that it can be spoken to in private.
 */

import { t } from "../ui/text.js";
import { serve } from "./desk.js";
import { CUT, failure, notify } from "./notices.js";
import { MODULE } from "./settings.js";

/** @import { Ack, Json, Status } from "../ui/seat.js" */
/** @import { Host } from "./host.js" */

export const CHANNEL = `module.${MODULE}`;
const ANSWER_MS = 20_000;

/** @param {Json} message @param {string} [to] a user's id */
function send(message, to) {
  if (to) game.socket.emit(CHANNEL, message, { recipients: [to] });
  else game.socket.emit(CHANNEL, message);
}

/** @param {Host} host @param {string} [greets] the hello that this answers */
export function sendStatus(host, greets) {
  send({ kind: "status", writer: host.leased ? host.client : null, client: host.client, greets });
}

/** `notices` are for a token's owners, and name nobody. @param {string} encounter @param {Json[]} notices */
export function sendChanged(encounter, notices) {
  send({ kind: "changed", encounter, notices });
}

/** @param {Host} host @param {Json} message @param {User} sender as Foundry's server says */
export async function hearGuest(host, message, sender) {
  if (message.kind === "hello") {
    send({ kind: "probe" }, game.user.id);
    sendStatus(host, String(message.id));
  } else if (message.kind === "ask" && message.writer === host.client) {
    const ack = await serve(
      host,
      { user: sender, overheard: message.private !== true },
      { ...message.request },
    );
    send({ kind: "answer", id: message.id, ack }, sender.id);
  }
}

export class Guest {
  /** Whether `recipients` limits delivery; null until that has been tried. @type {boolean | null} */
  private = null;
  /** The tab that holds the lease, and its user. @type {{client: string, user: User} | null} */
  #writer = null;
  #hello = foundry.utils.randomID();
  /** @type {Map<string, (ack: Ack) => void>} */
  #waiting = new Map();
  #listener;

  /** @param {{status(): void, changed(encounter: string): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    send({ kind: "hello", id: this.#hello });
  }

  /** @returns {Status} */
  get status() {
    if (!game.users.activeGM) return { state: "paused", reason: t("No GM is connected.") };
    if (this.#writer?.user !== game.users.activeGM || this.private === null) {
      const name = game.users.activeGM.name;
      return { state: "paused", reason: t("Waiting for {name}'s link to the service.", { name }) };
    }
    return { state: "connected" };
  }

  /** The active GM may have changed. */
  review() {
    if (this.#writer && this.#writer.user !== game.users.activeGM) this.#follow(null);
  }

  close() {
    for (const answer of this.#waiting.values()) answer(failure(CUT));
  }

  /** @param {Json} request @returns {Promise<Ack>} */
  ask(request) {
    const writer = this.#writer;
    if (!writer) return Promise.resolve(failure(CUT));
    return new Promise((resolve) => {
      const id = foundry.utils.randomID();
      const timer = setTimeout(() => this.#waiting.get(id)?.(failure(CUT)), ANSWER_MS);
      this.#waiting.set(id, (ack) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        resolve(ack);
      });
      send({ kind: "ask", id, writer: writer.client, private: this.private, request }, writer.user.id);
    });
  }

  /** @param {Json} message @param {User} sender */
  hear(message, sender) {
    if (sender !== game.users.activeGM) return;
    if (message.kind === "probe") this.private = false;
    else if (message.kind === "answer") this.#waiting.get(message.id)?.(message.ack);
    else if (message.kind === "status") this.#hearStatus(message, sender);
    else if (message.kind === "changed") {
      for (const { user, text } of message.notices) if (user === game.user.id) notify(text);
      this.#listener.changed(message.encounter);
    }
  }

  /** @param {Json} message @param {User} user */
  #hearStatus({ writer, client, greets }, user) {
    const [before, tried] = [this.#writer?.client, this.private !== null];
    if (greets === this.#hello) this.private ??= true;
    else if (writer && !greets && !tried) send({ kind: "hello", id: this.#hello });
    if (writer && writer !== before) this.#follow({ client, user });
    else if (!writer && client === before) {
      this.#follow(null);
      // The tab that took over may have spoken before this one knew that it had lost the lease.
      send({ kind: "hello", id: this.#hello });
    } else if (greets === this.#hello) this.#listener.status();
  }

  /** @param {{client: string, user: User} | null} writer */
  #follow(writer) {
    this.#writer = writer;
    this.close();
    this.#listener.status();
  }
}
