/** This user's place at one combat's fight. */

import { wholeView } from "../ui/lean.js";
import { t } from "../ui/text.js";
import { failure } from "./notices.js";
import { dropUnseen, refuseUnseen } from "./sight.js";
import { combatantOf } from "./snapshot.js";

/** @import { Drag, LogEntry, Problem, Question } from "../ui/protocol.js" */
/** @import { Ack, AckOf, Command, CommandAck, CommandTo, EventName, Json, Point, Status, Text, View } from "../ui/seat.js" */
/** @import { Bridge } from "./bridge.js" */

export class FightSeat extends EventTarget {
  seq = 0;
  /** @type {View | null} */
  state = null;
  /** @type {{origin: Point, cell: number, distance: number} | null} */
  frame = null;
  /** @type {string | null} */
  grid = null;
  /** A drag that is this user's to confirm. @type {Drag | null} */
  proposal = null;
  /** @type {Question[]} */
  questions = [];
  /** @type {Problem[]} */
  problems = [];
  /** @type {Text[]} */
  differences = [];
  /** Which of the tracker's own values follow the fight. */
  tracker = { turns: false, ranks: false };
  resumed = false;
  stranded = false;
  /** @type {Text | null} */
  #halt = null;
  /** @type {Promise<void> | null} */
  #refreshing = null;
  #due = false;
  #shown = "";
  #bridge;

  /** @param {Bridge} bridge @param {Combat} combat @param {string} encounter */
  constructor(bridge, combat, encounter) {
    super();
    this.#bridge = bridge;
    this.combat = combat;
    this.encounter = encounter;
  }

  get isGM() {
    return game.user.isGM && this.#bridge.isPrivate;
  }

  /** @returns {Status} */
  get status() {
    const { status } = this.#bridge;
    return status.state === "connected" && this.#halt ? { state: "paused", reason: this.#halt } : status;
  }

  /** @param {TokenDocument} token */
  idOf(token) {
    return (
      Object.entries(this.state?.combatants ?? {}).find(([, each]) => each.external_id === token.uuid)?.[0] ??
      null
    );
  }

  /** @param {string} id */
  tokenOf(id) {
    return combatantOf(this.combat, this.state?.combatants[id]?.external_id)?.token ?? null;
  }

  /** @template {string} D @param {CommandTo<D>} command @param {number} [onlyAt] @returns {Promise<CommandAck<D>>} */
  async send(command, onlyAt) {
    const refusal = this.isGM ? null : (refuseUnseen(this, command) ?? this.#refuseOverheard(command));
    if (refusal) return refusal;
    const guard = onlyAt === undefined ? { after: this.seq } : { after: onlyAt, strict: true };
    /** @type {CommandAck<D>} */
    const ack = await this.#ask({ want: "command", command, ...guard });
    if (ack.ok ? ack.seq > this.seq : ack.error.code === "stale") await this.refresh();
    if (ack.ok && !this.isGM) dropUnseen(this, command, ack.result);
    return ack;
  }

  /** @param {number} [after] @returns {Promise<LogEntry[]>} */
  async log(after) {
    /** @type {AckOf<"log">} */
    const ack = await this.#ask({ want: "log", after });
    return ack.ok ? ack.entries : [];
  }

  /** @template {EventName} E @param {E} event @param {Json} [payload] @returns {Promise<AckOf<E>>} */
  request(event, payload = {}) {
    if (event === "catalog") return /** @type {Promise<AckOf<E>>} */ (this.#bridge.catalog(payload.rules));
    return this.#ask({ want: "event", event, payload: { encounter: this.encounter, ...payload } });
  }

  /** @param {string[]} keys @param {"foundry" | "service"} keep whose values stand */
  async answer(keys, keep) {
    const ack = await this.#ask({ want: "answer", keys, keep });
    await this.refresh();
    return ack;
  }

  /** Resolves once the seat shows a view that was asked for after this call. */
  refresh() {
    this.#due = true;
    return (this.#refreshing ??= this.#fetchViews());
  }

  async #fetchViews() {
    do {
      this.#due = false;
      const ack = await this.#bridge.askOnce({ want: "view", encounter: this.encounter, lean: true });
      const { ok, halt = null, parts, ...view } = /** @type {Json} */ (ack);
      if (ok) {
        Object.assign(this, view, { state: wholeView(view.state, parts) });
        this.#halt = halt;
      }
      const shown = JSON.stringify([this.status, ok && view, parts]);
      if (shown !== this.#shown) this.dispatchEvent(new Event("change"));
      this.#shown = shown;
    } while (this.#due);
    this.#refreshing = null;
  }

  /** @template T @param {Json} request @returns {Promise<Ack<T>>} */
  #ask(request) {
    return this.#bridge.ask({ ...request, encounter: this.encounter });
  }

  /** @param {Command} command */
  #refuseOverheard(command) {
    const sealed = this.state?.offers.some((offer) => offer.sealed && offer.command.do === command.do);
    if (!sealed || this.#bridge.isPrivate) return null;
    return failure(
      "not-allowed",
      t("This Foundry would show your choice to the other players. Tell it to the GM, who can enter it."),
    );
  }
}
