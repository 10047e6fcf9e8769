/** The GM's word on the cover that one wall gives, in Foundry's own form for that wall. */

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { MODULE } from "../settings.js";
import { onHook } from "./guard.js";

export function registerWallCover() {
  onHook("renderWallConfig", ({ document: wall }, element) => {
    if (element.querySelector(".pk-wall-cover")) return;
    const levels = {
      "": t("By its kind"),
      none: t("None"),
      soft: t("Soft"),
      hard: t("Hard"),
      total: t("Total"),
    };
    const now = wall.getFlag(MODULE, "cover") ?? "";
    const options = Object.entries(levels).map(([value, label]) =>
      h("option", { value, selected: value === now }, label),
    );
    // Foundry's own form saves it, by its name.
    const field = h("select", { name: `flags.${MODULE}.cover`, "aria-label": t("Cover") }, options);
    const group = h(
      "fieldset",
      { class: "pk-wall-cover" },
      h("legend", {}, "Phasekeeper"),
      h(
        "div",
        { class: "form-group" },
        h("label", {}, t("Cover")),
        h("div", { class: "form-fields" }, field),
      ),
    );
    const last = [...element.querySelectorAll("fieldset:not(fieldset fieldset)")].at(-1);
    if (last) last.after(group);
    else (element.querySelector(".window-content") ?? element).append(group);
  });
}
