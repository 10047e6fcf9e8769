/** The GM's controls for the autopilot: the suggestion, Play the NPCs, and their settings. */

import { isNpc } from "./autopilot.js";
import { inputOf, select } from "./controls.js";
import { button, h } from "./dom.js";
import { IntentElement } from "./intent-element.js";
import { npcButtons } from "./npc-play.js";
import { nameOf } from "./portrait.js";
import { t, words } from "./text.js";

/** @import { PilotHost } from "./autopilot.js" */
/** @import { Suggestion } from "./protocol.js" */
/** @import { View } from "./seat.js" */

const PACES = [0, 0.5, 1, 1.5, 2, 3, 5];

/** @param {string} label @param {string} key @param {() => unknown} act @param {Record<string, unknown>} attributes */
function keyButton(label, key, act, attributes) {
  /** The second half of a double click would take the next suggestion unseen. @param {MouseEvent} event */
  const press = (event) => event.detail > 1 || act();
  const hint = h("kbd", { "aria-hidden": true }, key);
  return button([label, hint], press, { "aria-keyshortcuts": key, ...attributes });
}

export class AutopilotBar extends IntentElement {
  #unfolded = false;

  /** @param {View} view */
  draw(view) {
    const { autopilot } = this.intent;
    const { host, running, shown, whyStopped } = autopilot;
    const needed = this.seat.isGM && !view.ended && Object.keys(view.combatants).some((id) => isNpc(view, id));
    if (!host || !needed) return null;
    const unfold = () => {
      this.#unfolded = !this.#unfolded;
      this.redraw();
    };
    const news = running ? t("Playing the NPCs…") : whyStopped && t("Stopped. {why}", { why: whyStopped });
    return h(
      "fieldset",
      { class: "pk-autopilot pk-stack", "aria-label": t("Autopilot"), disabled: !autopilot.available },
      h(
        "div",
        { class: "pk-row" },
        keyButton(running ? t("Stop") : t("Play the NPCs"), "P", () => autopilot.toggle(), {
          class: running && "pk-primary",
        }),
        h("small", { class: "pk-grow pk-autopilot-news", "aria-live": "polite" }, news),
        button("⋯", unfold, {
          class: "pk-quiet pk-square-button",
          "aria-label": t("Autopilot settings"),
          "aria-expanded": this.#unfolded,
        }),
      ),
      this.#unfolded && this.#settings(host),
      shown && this.#suggestion(view, shown),
    );
  }

  /** @param {View} view @param {Suggestion} suggestion */
  #suggestion(view, { actor = "", label, why }) {
    const [name, action] = [nameOf(view, actor ?? ""), words(label)];
    return h(
      "div",
      { class: "pk-suggestion", "data-key": "suggestion" },
      h("b", {}, action.includes(name) ? action : t("{name}: {action}", { name, action })),
      h("small", {}, words(why)),
      h(
        "div",
        { class: "pk-row" },
        keyButton(t("Take it"), "G", () => this.intent.autopilot.take(), {}),
        npcButtons(this, view, actor ?? "", "pk-quiet"),
      ),
    );
  }

  /** @param {PilotHost} host */
  #settings(host) {
    const { suggests, pace } = host.read();
    /** @param {Parameters<PilotHost["write"]>[0]} changes */
    const write = async (changes) => {
      await host.write(changes);
      this.intent.autopilot.host = host;
    };
    const paces = [...new Set([...PACES, pace])].sort((a, b) => a - b).map((value) => ({ value, label: String(value) }));
    const onchange = (/** @type {Event} */ event) => write({ suggests: inputOf(event).checked });
    return h(
      "div",
      { class: "pk-stack", "data-key": "settings" },
      h(
        "label",
        { class: "pk-field-toggle" },
        h("input", { type: "checkbox", ".checked": suggests, onchange }),
        h("small", {}, t("Suggest what NPCs do")),
      ),
      h(
        "label",
        { class: "pk-row" },
        h("small", {}, t("Seconds between the NPCs' actions")),
        select(paces, pace, (chosen) => write({ pace: chosen }), {}),
      ),
    );
  }
}
