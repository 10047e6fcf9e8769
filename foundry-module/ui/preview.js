/** What the open form would do, with the cause of every number. */

import { h } from "./dom.js";
import { percent, renderOdds } from "./odds.js";
import { areaField } from "./offers.js";
import { nameOf } from "./portrait.js";
import { renderBlock, renderFolded } from "./report.js";
import { t, words } from "./text.js";

/** @import { Intent } from "./intent.js" */
/** @import { Offer, Previewed } from "./protocol.js" */
/** @import { View } from "./seat.js" */

/** In an area, each target's line gets its odds. A lone target's numbers are laid open, as an attack's are. @param {Previewed} result */
function blocksOf({ blocks, power }) {
  return blocks.map((block) => {
    if (block.kind !== "line" || !block.about) return renderBlock(block);
    if (!power?.area) return [{ ...block, details: [] }, ...(block.details ?? [])].map(renderBlock);
    const odds = power.targets.find(({ target }) => target === block.about)?.odds;
    if (!odds) return renderBlock(block);
    return renderFolded(block, h("b", { title: t("Chance to hit") }, percent(odds.hit)), renderOdds(odds));
  });
}

/** @param {Intent} intent @param {View} view @param {Offer} offer */
export function renderPreview({ preview, pointing }, view, offer) {
  const { result } = preview;
  const { moved = 0, lands, provokes = [] } = { ...offer, ...result };
  const names = provokes.map((id) => nameOf(view, id)).join(", ");
  const facts = [
    moved > 0 && h("span", { class: "pk-tag" }, t("Spaces: {moved}", { moved: Math.round(moved * 10) / 10 })),
    lands != null && h("span", { class: "pk-tag" }, t("Next up on phase {lands}", { lands })),
    names && h("span", { class: "pk-tag pk-warn" }, t("Provokes {names}", { names })),
  ].filter(Boolean);
  if (!offer.preview && facts.length === 0) return null;
  const area = areaField(offer);
  const odds = result?.odds ?? (!area && result?.power?.targets[0]?.odds);
  return h(
    "div",
    { class: "pk-preview pk-stack", "data-key": "preview", "aria-busy": !preview.fresh },
    area && pointing.field && !preview.answer && h("small", {}, t("Point at the map to aim it.")),
    result?.power?.warning && h("p", { class: "pk-warning", role: "status" }, words(result.power.warning)),
    area && result?.power?.targets.length === 0 && h("small", {}, t("It catches nobody that you can see.")),
    odds && renderOdds(odds),
    result && result.blocks.length > 0 && h("div", { class: "pk-blocks" }, blocksOf(result)),
    facts.length > 0 && h("div", { class: "pk-row" }, facts),
  );
}
