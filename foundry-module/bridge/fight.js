/** Keeps one combat in step with its encounter: reads Foundry, asks the service, writes what it says. */

import { reasonOf, t } from "../ui/text.js";
import { offerStatuses } from "./icons.js";
import { CUT, notify, tokenless } from "./notices.js";
import { canEnlist } from "./rows.js";
import { setting } from "./settings.js";
import { markOf, readDoors, readScene, readToken, readTokens, sceneOf } from "./snapshot.js";
import { stepsOf } from "./writes.js";

/** @import { Question, Synced } from "../ui/protocol.js" */
/** @import { Failure, Json, Text } from "../ui/seat.js" */
/** @import { Host } from "./host.js" */
/** @import { Mark } from "./snapshot.js" */

export class SyncedCombat {
  /**
   * The latest sync's answer, less what is acted on once.
   * @type {Partial<Synced> & Pick<Synced, "seq" | "members" | "questions" | "problems" | "proposal">}
   */
  standing = { seq: -1, members: [], questions: [], problems: [], proposal: null };
  /** What the first sync brought up to date. @type {Text[] | null} */
  differences = null;
  /** @type {Promise<void> | null} */
  #running = null;
  #due = false;
  #redrawn = true;
  /** The scene that the service was last sent. @type {Scene | null} */
  #scene = null;
  /** @type {Map<string, string>} */
  #answers = new Map();
  /** The last complaint, which isn't made twice running. */
  #trouble = "";
  /** The ids of the tracker's rows so far. @type {Set<string>} */
  #rows = new Set();
  #host;

  /** @param {Host} host @param {Combat} combat @param {Mark} mark */
  constructor(host, combat, { encounter, rules, seq }) {
    this.#host = host;
    this.combat = combat;
    this.encounter = encounter;
    this.rules = rules;
    this.resumed = seq >= 0;
  }

  /** Resolves once Foundry and the service agree, as far as they can. @param {boolean} [redrawn] the map changed */
  sync(redrawn = false) {
    this.#due = true;
    this.#redrawn ||= redrawn;
    return (this.#running ??= this.#run());
  }

  get busy() {
    return this.#running !== null;
  }

  async settled() {
    await this.#running;
  }

  /** @param {string[]} keys @param {string} keep */
  answer(keys, keep) {
    for (const key of keys) this.#answers.set(key, keep);
    return this.sync();
  }

  get #live() {
    return (
      this.#host.leased &&
      game.combats.has(this.combat.id) &&
      markOf(this.combat)?.encounter === this.encounter
    );
  }

  async #run() {
    try {
      do {
        // Lets the other hooks of the same update run first.
        await null;
        await this.#host.inTurn(async () => {
          this.#due = false;
          if (this.#live) await this.#syncOnce();
        });
      } while (this.#due);
    } finally {
      this.#running = null;
    }
  }

  async #syncOnce() {
    const { combat } = this;
    const reader = await this.#host.reader(this.rules);
    if (!reader || !this.#live) return;
    const [scene, answers] = [sceneOf(combat), [...this.#answers]];
    const redrawn = this.#redrawn || scene !== this.#scene;
    const tokens = readTokens(combat, reader);
    [this.#redrawn, this.#scene] = [false, scene];
    const ack = await this.#host.callAsWriter("foundry-sync", {
      encounter: this.encounter,
      mark: markOf(combat),
      system: game.system.id,
      ruler: game.settings.get("core", "gridDiagonals"),
      icons: setting("icons"),
      mirror_turns: setting("mirrorTurns"),
      ...(scene && redrawn && { scene: readScene(scene) }),
      doors: readDoors(combat),
      tokens,
      packs: reader.packs,
      answers: answers.map(([key, keep]) => ({ key, keep })),
    });
    if (!ack.ok || ack.halt) this.#redrawn ||= redrawn;
    if (!ack.ok && [CUT, "stale"].includes(ack.error.code)) return;
    for (const [key] of answers) this.#answers.delete(key);
    if (!ack.ok) return this.#refused(ack.error);

    const { writes, notices, differences, conditions, ...standing } = ack;
    if (setting("icons") || writes?.icons.length) offerStatuses(conditions);
    // One whose token can be put back needs no question.
    const open = (/** @type {Question} */ { kind, token }) => kind !== "absent" || !canEnlist(token ?? "");
    this.standing = { ...standing, questions: ack.questions.filter(open) };
    if (!ack.halt) this.differences ??= this.resumed ? differences : [];
    this.#host.announce(this, [...notices, ...this.#leftOut()]);
    if (!writes) return;
    const read = new Map(tokens.map((token) => [token.uuid, /** @type {Json} */ (token)]));
    await this.#write(
      stepsOf(combat, writes, ack.tracker, (uuid, part) => {
        const now = /** @type {Json | null} */ (readToken(combat, uuid, reader));
        return JSON.stringify(now?.[part]) === JSON.stringify(read.get(uuid)?.[part]);
      }),
    );
    if (writes.sheets.length > 0) this.#host.syncAllBut(this);
  }

  /** Names each new row that has no token. One whose token is deleted later is about to go too. */
  #leftOut() {
    const fresh = this.combat.combatants.filter(({ id }) => !this.#rows.has(id));
    for (const { id } of fresh) this.#rows.add(id);
    return fresh.filter(({ token }) => !token).map((row) => ({ text: tokenless(row), dragged: null }));
  }

  /** @param {import("../ui/seat.js").Failure} error */
  #refused(error) {
    if (error.code !== "not-found") return this.#complain(reasonOf(error));
    const halt = t("The service no longer has this fight. Import it there, or start a new one.");
    this.standing = { ...this.standing, halt, stranded: true };
    this.#host.announce(this, []);
  }

  /** One write that fails doesn't hold up the others. @param {(() => Promise<unknown>)[]} steps */
  async #write(steps) {
    const troubles = [];
    for (const step of steps) {
      if (!this.#live) return;
      try {
        await step();
      } catch (error) {
        troubles.push(error instanceof Error ? error.message : String(error));
      }
    }
    if (this.#live) this.#complain(troubles.join(" "));
  }

  /** @param {string} trouble */
  #complain(trouble) {
    if (trouble && trouble !== this.#trouble)
      notify(t("Foundry isn't up to date. {trouble}", { trouble }), "error");
    this.#trouble = trouble;
  }
}
