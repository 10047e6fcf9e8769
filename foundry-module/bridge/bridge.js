/** This browser's part in the fights of a world: the active GM's is the host, and every other is a guest. */

import { intentOf } from "../ui/intent.js";
import { tickedPacks } from "../ui/optional-packs.js";
import { withEntry } from "../ui/own-pack.js";
import { reasonOf, t } from "../ui/text.js";
import { serve } from "./desk.js";
import { offerDrags } from "./drags.js";
import { Edits } from "./edits.js";
import { announce, tellEnd } from "./happenings.js";
import { Host } from "./host.js";
import { clearIcons } from "./icons.js";
import { dial } from "./link.js";
import { MacroFight } from "./macros.js";
import { CUT, failure, notify } from "./notices.js";
import { readPairing } from "./pairing.js";
import { CHANNEL, Guest, hearGuest, sendChanged, sendStatus } from "./relay.js";
import { rememberDeletedTokens } from "./rows.js";
import { FightSeat } from "./seat.js";
import { setSetting, setting } from "./settings.js";
import { markOf, sceneOf } from "./snapshot.js";
import { leadToClock, takeOffer } from "./tracker.js";

/** @import { Notice } from "../ui/protocol.js" */
/** @import { Ack, AckOf, EventName, Failure, Json, Status } from "../ui/seat.js" */

/** How long a request whose answer was lost waits for the link to come back. */
const PATIENCE_MS = 30_000;
const RESEND_MS = 200;

/** Fires `change`, and `clock` when this user has pressed one of the tracker's own buttons. */
export class Bridge extends EventTarget {
  /** @type {Host | null} */
  #host = null;
  /** @type {Guest | null} */
  #guest = null;
  /** The pairing string that the host was made with. */
  #pairing = "";
  /** @type {Map<string, FightSeat>} by encounter */
  #seats = new Map();
  #edits = new Edits();
  #opened = false;
  #wasWriter = false;

  /** @returns {Status} */
  get status() {
    if (!this.#opened) return { state: "connecting" };
    if (!game.socket.connected)
      return { state: "offline", reason: t("This browser has lost Foundry's server.") };
    const unpaired = t("Not paired yet. Paste the pairing string, from: phasekeeper key");
    return (this.#host ?? this.#guest)?.status ?? { state: "offline", reason: unpaired };
  }

  get paired() {
    return readPairing(setting("pairing")) !== null;
  }

  get isWriter() {
    return this.#host?.leased ?? false;
  }

  /** Whether what this user sends and is sent stays out of other players' browsers. */
  get isPrivate() {
    return this.#guest?.private !== false;
  }

  /** The seat at the combat being viewed. */
  get seat() {
    return this.seatOf(game.combat);
  }

  /** One for each combat that has a fight. */
  get seats() {
    return [...this.#seats.values()];
  }

  /** @param {Combat | null} combat */
  seatOf(combat) {
    return (combat && this.#seats.get(markOf(combat)?.encounter ?? "")) ?? null;
  }

  /** For macros. Null if that combat has no fight, or this browser has yet to hear of it. @param {Combat | null} [combat] */
  fight(combat = game.combat) {
    const seat = this.seatOf(combat);
    return seat?.state ? new MacroFight(seat) : null;
  }

  /** Called once, when Foundry is ready. */
  open() {
    this.#opened = true;
    this.#edits.listen((scene) => this.#host?.sync((combat) => sceneOf(combat) === scene));
    rememberDeletedTokens();
    leadToClock(this);
    game.socket.on(CHANNEL, (message, senderId) => this.#hear(message, game.users.get(senderId)));
    for (const event of ["connect", "disconnect"]) game.socket.on(event, () => this.review());
    // Before its seat is taken away.
    Hooks.on("deleteCombat", (combat) => {
      const seat = this.seatOf(combat);
      if (seat?.state && !seat.state.ended) tellEnd(seat, seat.state);
      if (this.isWriter) this.#host?.inTurn(() => clearIcons(combat));
    });
    for (const hook of /** @type {const} */ ([
      "userConnected",
      "createCombat",
      "deleteCombat",
      "canvasReady",
    ])) {
      Hooks.on(hook, () => this.review());
    }
    Hooks.on("updateCombat", (_combat, changes) => {
      if (this.#seatEveryone() || "active" in changes) this.#changed();
    });
    // Of a GM's two tabs, the one in use should be the one that is asked about drags and conflicts.
    addEventListener("focus", () => this.#host?.claim(true));
    this.review();
  }

  /** Takes up the part that this browser should now have. */
  review() {
    if (!this.#opened) return;
    const hosting = Boolean(game.users.activeGM?.isSelf) && game.socket.connected;
    const wanted = hosting ? setting("pairing") : "";
    if (wanted !== this.#pairing) this.#hostWith(wanted);
    if (hosting || !game.socket.connected) {
      this.#guest?.close();
      this.#guest = null;
    } else {
      this.#guest ??= new Guest({
        status: () => this.#changed(),
        changed: (id) => this.#seats.get(id)?.refresh(),
      });
      this.#guest.review();
    }
    this.#seatEveryone();
    this.#host?.sync();
    this.#changed();
  }

  /**
   * Tries a pairing string, and keeps it in this browser. One that fails doesn't replace one that may work.
   * @param {string} text @returns {Promise<Status>}
   */
  async pair(text) {
    const pairing = readPairing(text);
    if (!pairing) {
      return {
        state: "offline",
        reason: t("That isn't a pairing string. It looks like http://127.0.0.1:30099/#key=…"),
      };
    }
    const dialled = await dial(pairing, { changed() {}, lost() {} });
    if ("transport" in dialled) dialled.transport.close();
    else if (this.paired && !this.#host?.link.refused && text.trim() !== setting("pairing"))
      return {
        state: "offline",
        reason: t("{reason} (The earlier pairing is kept.)", { reason: dialled.reason }),
      };
    await setSetting("pairing", text.trim());
    // The same string again means "try now".
    if (this.#host?.status.state === "offline") this.#hostWith(this.#pairing);
    if (this.#host && "refused" in dialled) this.#host.link.refused = true;
    return "transport" in dialled ? { state: "connected" } : { state: "offline", reason: dialled.reason };
  }

  /** Every rule set, or the one named, with the world's own entries and all the optional packs merged in.
   * @param {string} [only] */
  async catalog(only) {
    const all = await this.request("catalog", { rules: only });
    if (!all.ok) return all;
    for (const [place, rules] of all.games.entries()) {
      const pack = setting("packs")[rules.name];
      if (!pack && rules.optional_packs.length === 0) continue;
      const own = await this.#catalogWith(rules, pack ?? {});
      if (own.ok) [all.games[place]] = own.games;
      else notify(reasonOf(own.error));
    }
    return all;
  }

  /**
   * Saves an entry in the world's own pack, if the service finds it sound. Fights under way keep their pack.
   * @param {string} rules @param {string} section @param {string} name @param {Json | null} entry null removes it
   * @param {boolean} [trial] only finds out what would be wrong
   * @returns {Promise<Failure | null>} what is wrong with it
   */
  async saveEntry(rules, section, name, entry, trial = false) {
    const builtIn = await this.request("catalog", { rules });
    if (!builtIn.ok) return builtIn.error;
    const packs = setting("packs");
    const pack = withEntry(packs[rules], builtIn.games[0].pack, section, name, entry);
    const ack = await this.#catalogWith(builtIn.games[0], pack);
    if (!ack.ok) return ack.error;
    if (!trial) await setSetting("packs", { ...packs, [rules]: pack });
    return null;
  }

  /**
   * As `saveEntry`, for macros.
   * @param {string} rules @param {string} section @param {string} name @param {Json | null} entry
   * @returns {Promise<string | null>} what is wrong with it, in words
   */
  async savePack(rules, section, name, entry) {
    const failure = await this.saveEntry(rules, section, name, entry);
    return failure && reasonOf(failure);
  }

  /**
   * Makes a fight of a combat's tokens, and starts it unless there is something to choose first.
   * @param {Combat} combat @param {{rules: string, map?: boolean} & Json} scenario
   */
  async begin(combat, scenario) {
    const ack = await this.ask({ want: "begin", scenario: { ...scenario, combat: combat.id } });
    const seat = ack.ok && this.seatOf(combat);
    if (seat) {
      await seat.refresh();
      await takeOffer(seat, ["start"]);
    }
    return ack;
  }

  /** One of the service's events, for a GM. @template {EventName} E @param {E} event @param {Json} [payload] @returns {Promise<AckOf<E>>} */
  request(event, payload = {}) {
    return this.ask({ want: "event", event, payload });
  }

  /**
   * If the answer is lost, asks again under the same id once the link is back.
   * @template T what the caller's request is answered with
   * @param {Json} request @returns {Promise<Ack<T>>}
   */
  async ask(request) {
    const { state, reason } = this.status;
    // While it is connecting, the request waits.
    if (state === "offline" || state === "paused") return failure("offline", reason);
    const id = foundry.utils.randomID();
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
      const ack = await this.askOnce({ ...request, id });
      if (ack.ok || ack.error.code !== CUT) return /** @type {Ack<T>} */ (ack);
      await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    }
    return failure(
      "offline",
      t(
        "The link dropped before the answer came. When it is back, the table will show whether this went through.",
      ),
    );
  }

  /** @param {Json} request @returns {Promise<Ack>} */
  async askOnce(request) {
    if (this.status.state !== "connected") return failure(CUT);
    if (this.#host) return serve(this.#host, { user: game.user, overheard: false }, request);
    return this.#guest?.ask(request) ?? failure(CUT);
  }

  /**
   * Unticked packs are there too, or a form would drop the class of a profile that it opened.
   * @param {import("../ui/protocol.js").CatalogGame} game @param {Json} pack the world's own
   */
  async #catalogWith({ name: rules, optional_packs: offered }, pack) {
    /** @param {Json[]} packs */
    const ask = (packs) => this.request("catalog", { rules, packs });
    const whole = await ask([pack, ...tickedPacks(offered)]);
    // A macro may have saved something that an optional pack doesn't fit with.
    const alone = !whole.ok && offered.length > 0 && (await ask([pack]));
    return alone && alone.ok ? alone : whole;
  }

  /** @param {string} text a pairing string, or none */
  #hostWith(text) {
    const pairing = readPairing(text);
    this.#host?.close();
    this.#tellGuests();
    this.#pairing = text;
    this.#host =
      pairing &&
      new Host(pairing, this.#edits, {
        status: () => {
          const { state, reason } = this.status;
          if (state === "offline" && reason && this.#seats.size > 0) notify(reason);
          this.#tellGuests();
          this.#changed();
        },
        changed: (encounter, notices) => this.#announce(encounter, notices),
      });
  }

  #tellGuests() {
    if (this.#host && (this.isWriter || this.#wasWriter)) sendStatus(this.#host);
    this.#wasWriter = this.isWriter;
  }

  /** @param {string} encounter @param {Notice[]} notices each for the GM, or for whoever dragged its token */
  #announce(encounter, notices) {
    const told = notices.map(({ text, dragged }) => {
      const user = (dragged && this.#edits.editor([{ uuid: dragged }], "x", "y", "elevation")) || game.user;
      return { text, user: user.id };
    });
    for (const { text, user } of told) if (user === game.user.id) notify(text);
    if (this.isWriter)
      sendChanged(
        encounter,
        told.filter(({ user }) => user !== game.user.id),
      );
    this.#seats.get(encounter)?.refresh();
  }

  /** @param {Json | null} message @param {User | undefined} sender */
  #hear(message, sender) {
    if (!message || !sender) return;
    if (this.#host?.leased) hearGuest(this.#host, message, sender);
    else this.#guest?.hear(message, sender);
  }

  /** @returns {boolean} whether any seat was made or taken away */
  #seatEveryone() {
    const before = this.#seats;
    this.#seats = new Map();
    for (const combat of game.combats) {
      const encounter = markOf(combat)?.encounter;
      if (!encounter) continue;
      const seat = before.get(encounter) ?? new FightSeat(this, combat, encounter);
      if (!before.has(encounter)) {
        offerDrags(seat);
        announce(seat, (markOf(combat)?.seq ?? 0) <= 0);
      }
      this.#seats.set(encounter, seat);
    }
    for (const [encounter, seat] of before) if (!this.#seats.has(encounter)) intentOf(seat).graceSeconds = 0;
    return String([...before.keys()]) !== String([...this.#seats.keys()]);
  }

  #changed() {
    for (const seat of this.#seats.values()) {
      intentOf(seat).graceSeconds = this.isWriter ? setting("grace") : 0;
      seat.refresh();
    }
    this.dispatchEvent(new Event("change"));
  }
}
