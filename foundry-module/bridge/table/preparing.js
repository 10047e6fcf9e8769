/** What a GM can do with a combat before it is a fight: place a scenario, try it out, and save it. */

import { openBalance } from "../../ui/balance.js";
import { failureOf } from "../../ui/catalog.js";
import { errorLine, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { download, pickFiles } from "../../ui/files.js";
import { openSimulation } from "../../ui/simulation.js";
import { singly } from "../../ui/singly.js";
import { t } from "../../ui/text.js";
import { offerPlacing } from "./placing-dialog.js";

/** @import { Ack, Json, Seat } from "../../ui/seat.js" */
/** @import { Bridge } from "../bridge.js" */
/** @import { Games } from "./games.js" */

/** @typedef {(opener: Element, request: Seat["request"]) => unknown} Use `request` is about the set-up. */

/** @param {Element} opener @param {Seat["request"]} request */
async function save(opener, request) {
  const ack = await request("set-up");
  if (ack.ok) download(opener, ack.filename, ack.text);
  else openDialog(opener, t("Save as a scenario"), () => errorLine(failureOf(ack)));
}

const withSetUp = singly(
  /** @param {Element} opener @param {Bridge} bridge @param {Json} about @param {string} label @param {Use} use */
  async (opener, bridge, about, label, use) => {
    /** @type {Ack<{scenario: Json}>} */
    const ack = await bridge.ask({ want: "set-up", scenario: about });
    if (!ack.ok) return void openDialog(opener, label, () => errorLine(failureOf(ack)));
    await use(opener, (event, payload) => bridge.request(event, { scenario: ack.scenario, ...payload }));
  },
);

/**
 * @param {Bridge} bridge @param {Games} games
 * @param {Json | null} about the combat, as `begin` takes it; null until it is ready to start
 */
export function preparingButtons(bridge, games, about) {
  /** @param {MouseEvent} event The window outlasts the button, which is drawn again. */
  const openerOf = ({ currentTarget }) => /** @type {Element} */ (/** @type {Element} */ (currentTarget).closest(".pk-window"));
  /** @param {string} label @param {Use} use */
  const tool = (label, use) =>
    button(label, (event) => about && withSetUp(openerOf(event), bridge, about, label, use), {
      class: "pk-quiet",
      disabled: !about,
    });
  /** @param {MouseEvent} event */
  const choose = (event) => {
    const opener = openerOf(event);
    pickFiles({ multiple: true }, (files) => offerPlacing(opener, bridge, games, files));
  };
  /** @type {Use} */
  const balance = (opener, request) =>
    openBalance(opener, request, {
      label: t("Place it on the scene…"),
      act: async ({ text, filename, count }, sort) => {
        await offerPlacing(opener, bridge, games, [new File([text], filename)], count === undefined ? sort : undefined);
        return null;
      },
    });
  return h(
    "div",
    { class: "pk-row", "data-key": "preparing" },
    button(t("Place a scenario…"), choose, { class: "pk-quiet" }),
    tool(t("Save as a scenario"), save),
    games.current?.simulates && [tool(t("Simulate"), openSimulation), tool(t("Balance"), balance)],
  );
}
