import { h } from "./dom.js";
import { SeatElement } from "./element.js";
import { t, words } from "./text.js";

/** The state of the link to the service, and the reason when it is down. */
export class LinkStatus extends SeatElement {
  drawEmpty() {
    const { state, reason } = this.seat.status;
    const names = {
      connected: t("Connected"),
      connecting: t("Connecting…"),
      paused: t("Paused"),
      offline: t("Offline"),
    };
    return h(
      "div",
      { class: ["pk-status", `pk-status-${state}`], role: "status" },
      h("b", {}, names[state]),
      reason && [" ", h("span", {}, words(reason))],
    );
  }
}
