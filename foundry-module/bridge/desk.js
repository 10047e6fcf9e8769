/** Answers a seat's requests with its user's own authority, whether they were made here or relayed. */

import { t } from "../ui/text.js";
import { CUT, failure } from "./notices.js";
import { combatantOf } from "./snapshot.js";

/** @import { Drag } from "../ui/protocol.js" */
/** @import { Ack, Json } from "../ui/seat.js" */
/** @import { SyncedCombat } from "./fight.js" */
/** @import { Host } from "./host.js" */

/**
 * Who is asking. `overheard` means that every browser may read the answer.
 * @typedef {{user: User, overheard: boolean}} Asker
 */

const gmOnly = () => failure("not-allowed", t("Only the GM can do that."));

/** @param {Host} host @param {Asker} asker @param {Json} request @returns {Promise<Ack<Json>>} */
export async function serve(host, asker, request) {
  const { user, overheard } = asker;
  const isGM = user.isGM && !overheard;
  // One user's ids can't collide with another's, or fetch their answers.
  const id = `${user.id}:${request.id}`;
  if (request.want === "event") return isGM ? host.link.call(request.event, request.payload) : gmOnly();
  if (request.want === "set-up") return isGM ? host.setUp(request.scenario) : gmOnly();
  if (request.want === "begin") return isGM ? host.begin(request.scenario, id) : gmOnly();

  const fight = host.fightOf(request.encounter);
  if (!fight) return failure("not-found", t("This fight is no longer in the tracker."));
  if (request.want !== "view" || fight.standing.seq < 0) await host.settled();
  const about = { encounter: fight.encounter, ...(!isGM && { as: ownedBy(asker, fight) }) };
  switch (request.want) {
    case "view":
      return view(host, asker, fight, { ...about, ...(request.lean && { lean: true }) });
    case "log":
      return fight.standing.halt
        ? { ok: true, entries: [] }
        : host.link.call("log", { ...about, after: request.after });
    case "command": {
      const guard = { after: request.after, ...(request.strict && { strict: true }) };
      return command(host, user, fight, { ...about, id, command: request.command, ...guard });
    }
    case "answer": {
      const own = proposalFor(user, fight)?.key;
      if (!isGM && !(own && request.keep === "service" && String(request.keys) === own)) return gmOnly();
      await fight.answer(isGM ? request.keys : [own], request.keep);
      return host.leased ? { ok: true } : failure(CUT);
    }
    default:
      return failure("invalid", t("The GM's module doesn't know that request. Reload Foundry."));
  }
}

/** @param {Asker} asker @param {SyncedCombat} fight @returns {string[]} */
function ownedBy({ user, overheard }, { combat, standing }) {
  const members = user.isGM ? [] : standing.members;
  return members
    .filter(
      ({ token, secret }) =>
        !(secret && overheard) && combatantOf(combat, token)?.token?.testUserPermission(user, "OWNER"),
    )
    .map(({ id }) => id);
}

/**
 * A drag is for whoever made it to confirm, or for the GM once they have gone. One that nobody saw being made is
 * taken for the token's player's.
 * @param {User} user @param {SyncedCombat} fight @returns {Drag | null}
 */
function proposalFor(user, { combat, standing: { proposal } }) {
  const token = combatantOf(combat, proposal?.token)?.token;
  const plays = (/** @type {User} */ each) =>
    each.active && !each.isGM && token?.testUserPermission(each, "OWNER");
  const dragger = game.users.get(proposal?.user ?? "") ?? game.users.find(plays);
  return user === (dragger?.active ? dragger : game.user) ? proposal : null;
}

/** @param {Host} host @param {Asker} asker @param {SyncedCombat} fight @param {Json} about @returns {Promise<Ack<Json>>} */
async function view(host, asker, fight, about) {
  const ack = fight.standing.stranded
    ? { ok: /** @type {const} */ (true), seq: 0, state: null, parts: undefined }
    : await host.link.call("view", about);
  if (!ack.ok) return ack;
  const { seq, state, parts } = ack;
  const { halt, frame, grid, tracker = {}, questions, problems, stranded } = fight.standing;
  const proposal = proposalFor(asker.user, fight);
  for (const { id, token } of fight.standing.members) {
    // The fight may still name a token that has been remade or deleted.
    if (state?.combatants[id])
      state.combatants[id].external_id = combatantOf(fight.combat, token) ? token : null;
  }
  const shown = {
    ok: /** @type {const} */ (true),
    seq,
    state,
    parts,
    frame,
    grid,
    tracker,
    proposal: state?.combatants[proposal?.actor ?? ""] ? proposal : null,
  };
  if (!about.as) {
    const { differences, resumed } = fight;
    return { ...shown, halt, questions, problems, stranded, resumed, differences: differences ?? [] };
  }
  // A sealed choice crosses Foundry's socket once, on its way in.
  for (const combatant of Object.values(state?.combatants ?? {}))
    if (combatant.choice) combatant.choice = null;
  return { ...shown, halt: halt && t("The GM has something to sort out first.") };
}

/** Whether it is by or on one who has no token, before the GM has said what becomes of them.
 * @param {SyncedCombat} fight @param {Json | null} command */
function needsTheAbsent({ standing: { questions, members } }, command) {
  const named = command?.do === "remove" ? [] : [command?.actor, command?.target];
  return members.some(
    ({ id, token }) =>
      named.includes(id) &&
      questions.some((question) => question.kind === "absent" && question.token === token),
  );
}

/** @param {Host} host @param {Json} payload a command's */
async function mayMoveAToken(host, { after: _, id, command, ...about }) {
  if (/^\s*(undo|redo)\s*$/i.test(command?.do)) return true;
  const ack = await host.link.call("command", {
    ...about,
    id: `${id}?`,
    command: { do: "preview", command },
  });
  return Boolean(ack.ok && ack.result.path?.length);
}

/** @param {Host} host @param {User} user @param {SyncedCombat} fight @param {Json} payload @returns {Promise<Ack>} */
async function command(host, user, fight, payload) {
  if (fight.standing.halt) return failure("not-allowed", t("The GM has something to sort out first."));
  if (needsTheAbsent(fight, payload.command))
    return failure("not-allowed", t("That combatant has no token. The GM must first say whether it stays."));
  if (game.paused && !user.isGM && (await mayMoveAToken(host, payload)))
    return failure("not-allowed", t("The game is paused, so tokens can't move."));
  // The profile form offers what was made after the fight began.
  const reader = ["add", "set"].includes(payload.command?.do) && (await host.reader(fight.rules));
  const packs = reader && { packs: reader.packs };
  const ack = await host.link.call("command", { ...payload, ...packs });
  if (ack.ok && ack.seq > fight.standing.seq) await fight.sync();
  return ack;
}
