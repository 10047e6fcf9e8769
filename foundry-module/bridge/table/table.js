/** The fight that this user is looking at, which every window and drawing follows. */

import { intentOf } from "../../ui/intent.js";
import { sceneOf } from "../snapshot.js";
import { guarded, onHook } from "./guard.js";

/** @import { Bridge } from "../bridge.js" */
/** @import { FightSeat } from "../seat.js" */

/** Foundry has no hook for a change of viewed combat, but its tracker is redrawn for that as for any other. */
const HOOKS = /** @type {const} */ ([
  "canvasReady",
  "renderCombatTracker",
  "updateScene",
  "updateToken",
  "updateActor",
  "createCombatant",
  "updateCombatant",
  "deleteCombatant",
]);

/** Fires `change`, once for any number of changes together. */
export class ViewedFight extends EventTarget {
  /** @type {FightSeat | null} */
  seat = null;
  #listening = new AbortController();
  /** Foundry's documents and the user's language are there from the bridge's first word on. */
  #begun = false;
  #due = false;
  #heard = new WeakSet();

  /** @param {Bridge} bridge */
  constructor(bridge) {
    super();
    this.bridge = bridge;
    bridge.addEventListener("change", () => {
      this.#begun = true;
      for (const seat of bridge.seats.filter((each) => !this.#heard.has(each))) {
        this.#heard.add(seat);
        seat.addEventListener("change", () => this.touch());
      }
      this.touch();
    });
    for (const hook of HOOKS) onHook(hook, () => this.touch());
  }

  get status() {
    return (this.seat ?? this.bridge).status;
  }

  get view() {
    return this.seat?.state ?? null;
  }

  get intent() {
    return this.seat && intentOf(this.seat);
  }

  get running() {
    return this.view !== null && !this.view.ended;
  }

  /** Where the fight's cells lie on the canvas, while it is running on the scene being viewed. */
  get layout() {
    const { seat } = this;
    if (!seat?.frame || !seat.grid || !this.running) return null;
    return canvas.ready && canvas.scene === sceneOf(seat.combat)
      ? { frame: seat.frame, grid: seat.grid }
      : null;
  }

  /** @param {string} part @param {() => unknown} follow */
  watch(part, follow) {
    this.addEventListener("change", guarded(part, follow));
  }

  touch() {
    if (this.#due || !this.#begun) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      this.#sit(game.combat ? this.bridge.seat : this.#seatElsewhere());
      this.dispatchEvent(new Event("change"));
    });
  }

  /** A look at a scene with no combat doesn't take anyone away from a fight that they are in. */
  #seatElsewhere() {
    const seats = this.bridge.seats.filter(
      ({ state, isGM }) =>
        state && !state.ended && (isGM || Object.values(state.combatants).some(({ yours }) => yours)),
    );
    return seats.find((seat) => seat === this.seat) ?? seats[0] ?? null;
  }

  /** @param {FightSeat | null} seat */
  #sit(seat) {
    if (seat === this.seat) return;
    this.#listening.abort();
    this.#listening = new AbortController();
    this.seat = seat;
    this.intent?.addEventListener("change", () => this.touch(), { signal: this.#listening.signal });
  }
}
