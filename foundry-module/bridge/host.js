/** The active GM's side: the link, the lease on writing, and a `SyncedCombat` for each combat that has one. */

import { t } from "../ui/text.js";
import { ownWrite } from "./edits.js";
import { SyncedCombat } from "./fight.js";
import { Link } from "./link.js";
import { CUT, failure } from "./notices.js";
import { MODULE, setSetting, setting, worldPacks } from "./settings.js";
import { markOf, readScene, readTokens, sceneOf } from "./snapshot.js";

/** @import { CatalogGame, Notice } from "../ui/protocol.js" */
/** @import { Ack, EventName, Json, Status } from "../ui/seat.js" */
/** @import { Edits } from "./edits.js" */
/** @import { Pairing } from "./pairing.js" */
/** @import { Reader } from "./snapshot.js" */

/** @typedef {{status(): void, changed(encounter: string, notices: Notice[]): void}} HostListener */

const RENEW_MS = 1500;

export class Host {
  /** Tells this tab from another of the same user. */
  client = foundry.utils.randomID();
  /** @type {Status} */
  status = { state: "connecting" };
  /** @type {number | null} */
  #epoch = null;
  /** @type {Map<string, SyncedCombat>} by encounter */
  #fights = new Map();
  /** @type {Map<string, CatalogGame | undefined>} by rule set */
  #games = new Map();
  /** @type {Set<string>} */
  #archiving = new Set();
  #timer = setInterval(() => this.claim(), RENEW_MS);
  #closed = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #listener;

  /** @param {Pairing} pairing @param {Edits} edits @param {HostListener} listener */
  constructor(pairing, edits, listener) {
    this.edits = edits;
    this.#listener = listener;
    this.link = new Link(pairing, {
      status: () =>
        this.link.status.state === "connected" ? this.claim(document.hasFocus()) : this.#hold(null),
      changed: (encounter, seq) => this.#changed(encounter, seq),
    });
  }

  get leased() {
    return this.#epoch !== null;
  }

  close() {
    this.#closed = true;
    this.#epoch = null;
    clearInterval(this.#timer);
    this.link.close();
  }

  /** Asks for the lease, or renews it. @param {boolean} [take] even from this GM's other tab */
  async claim(take = false) {
    const ack = await this.link.call("foundry-lease", {
      world: game.world.id,
      user: game.user.id,
      client: this.client,
      take,
    });
    if (ack.ok && this.link.status.state === "connected") this.#hold(ack.epoch);
  }

  /** @template {EventName} E @param {E} event @param {Json} payload */
  async callAsWriter(event, payload) {
    if (this.#epoch === null) return failure(CUT);
    const ack = await this.link.call(event, { world: game.world.id, epoch: this.#epoch, ...payload });
    if (!ack.ok && ack.error.code === "stale") await this.claim();
    return ack;
  }

  /** @param {string} encounter */
  fightOf(encounter) {
    const combat = game.combats.find((each) => markOf(each)?.encounter === encounter);
    const mark = combat && markOf(combat);
    if (!mark) return null;
    if (this.#fights.get(encounter)?.combat !== combat)
      this.#fights.set(encounter, new SyncedCombat(this, combat, mark));
    return this.#fights.get(encounter) ?? null;
  }

  /** Brings every fight up to date. @param {(combat: Combat) => boolean} [redrawn] whose map to send again */
  async sync(redrawn = () => false) {
    const running = game.combats.contents.flatMap((combat) => markOf(combat)?.encounter ?? []);
    const fights = running.flatMap((encounter) => this.fightOf(encounter) ?? []);
    for (const encounter of this.#fights.keys())
      if (!running.includes(encounter)) this.#fights.delete(encounter);
    const left = setting("running").filter((/** @type {string} */ encounter) => !running.includes(encounter));
    await Promise.all([
      ...fights.map((fight) => fight.sync(redrawn(fight.combat))),
      ...left.map(this.#archive, this),
    ]);
  }

  /** Fights can share a character, so each reads Foundry only when no other is writing. @param {() => Promise<void>} job */
  inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** After a fight has written to sheets, which the others may share. @param {SyncedCombat} writer */
  syncAllBut(writer) {
    for (const fight of this.#fights.values()) if (fight !== writer) fight.sync();
  }

  /** Resolves once no fight has anything left to read or write. */
  async settled() {
    const busy = () => [...this.#fights.values()].find((fight) => fight.busy);
    while (busy()) await busy()?.settled();
  }

  /** @param {SyncedCombat} fight @param {Notice[]} notices */
  announce(fight, notices) {
    this.#listener.changed(fight.encounter, notices);
  }

  /** @param {string} rules @returns {Promise<Reader | null>} */
  async reader(rules) {
    if (!this.#games.has(rules)) {
      const ack = await this.link.call("catalog", { rules });
      if (!ack.ok && ack.error.code === CUT) return null;
      this.#games.set(rules, ack.ok ? ack.games[0] : undefined);
    }
    const { presets, optional_packs: offered = [] } = this.#games.get(rules) ?? {};
    const wanted = { ...presets?.[game.system.id], ...setting("fields")[rules] };
    const given = Object.entries(foundry.utils.flattenObject(wanted)).filter(
      ([, path]) => path && typeof path === "string",
    );
    // A token's bar names its attribute without the `system.`.
    const paths = Object.fromEntries(
      given.map(([name, path]) => [name, path.replace(/^(system\.)?/, "system.")]),
    );
    return { rules, paths, edits: this.edits, packs: worldPacks(rules, offered) };
  }

  /** A combat, as the service makes a scenario of it. @param {Json} request @returns {Promise<Ack<{combat: Combat, read: Json}>>} */
  async #read({ combat: combatId, map = true, ...scenario }) {
    const combat = game.combats.get(combatId);
    if (!combat) return failure("invalid", t("Add tokens to a combat first."));
    const [reader, scene] = [await this.reader(scenario.rules), sceneOf(combat)];
    if (!reader) return failure(CUT);
    const read = {
      scenario: { title: scene?.name, packs: reader.packs, ...scenario },
      ...(map && scene && { scene: readScene(scene) }),
      tokens: readTokens(combat, reader),
    };
    return { ok: true, combat, read };
  }

  /** The scenario that `begin` would begin. @param {Json} request @returns {Promise<Ack>} */
  async setUp(request) {
    const found = await this.#read(request);
    return found.ok ? this.link.call("foundry-set-up", { world: game.world.id, ...found.read }) : found;
  }

  /** @param {Json} request @param {string} id makes a retry safe @returns {Promise<Ack>} */
  async begin(request, id) {
    if (!this.leased) await this.claim(true);
    const found = await this.#read(request);
    if (!found.ok) return found;
    const { combat, read } = found;
    const ack = await this.callAsWriter("foundry-begin", { id, ...read });
    if (!ack.ok) return ack;
    if (markOf(combat)?.encounter !== ack.encounter) {
      await combat.update({ flags: { [MODULE]: { fight: ack.mark } } }, ownWrite());
      await setSetting("running", [...setting("running"), ack.encounter]);
    }
    await this.sync();
    return ack;
  }

  /** Ends a fight whose combat is gone. @param {string} encounter */
  async #archive(encounter) {
    if (this.#archiving.has(encounter)) return;
    this.#archiving.add(encounter);
    const ack = await this.callAsWriter("foundry-archive", { encounter });
    if (ack.ok || ack.error.code === "not-found") {
      await setSetting(
        "running",
        setting("running").filter((/** @type {string} */ other) => other !== encounter),
      );
    }
    this.#archiving.delete(encounter);
  }

  /** @param {string} encounter @param {number} [seq] */
  async #changed(encounter, seq) {
    if (!this.leased) return this.#listener.changed(encounter, []);
    const fight = this.fightOf(encounter);
    // Most changes are this tab's own commands, whose sync is already under way.
    await fight?.settled();
    if (seq === undefined || seq > (fight?.standing.seq ?? seq)) fight?.sync();
  }

  /** @param {number | null} epoch */
  #hold(epoch) {
    if (this.#closed || (epoch === this.#epoch && this.status === this.link.status)) return;
    this.#epoch = epoch;
    this.status = this.link.status;
    if (this.leased) {
      this.edits.forgetPlayersMoves();
      this.sync(() => true);
    }
    this.#listener.status();
  }
}
