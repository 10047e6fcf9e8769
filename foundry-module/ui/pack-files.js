/** Importing a pack's file into the GM's own, and exporting that, wherever it is kept. */

import { failureOf } from "./catalog.js";
import { errorLine, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { download, pickFiles, sentFiles, whyUnusable } from "./files.js";
import { singly } from "./singly.js";
import { t, titled, words } from "./text.js";

/** @import { EntryChange, PackImport } from "./protocol.js" */
/** @import { Json, Seat, Text } from "./seat.js" */

/**
 * @typedef {object} Keeper
 * @property {string} rules
 * @property {string} title For the exported file.
 * @property {Seat["request"]} request
 * @property {() => Json} own
 * @property {(pack: Json) => Promise<string | null>} keep Gives why it couldn't be kept.
 */

/** @param {string} section of a pack */
export function sectionTitle(section) {
  /** @type {Record<string, string>} */
  const titles = { weapons: t("Weapons"), armor: t("Armor"), actions: t("Powers"), profiles: t("Profiles") };
  return titles[section] ?? titled(section);
}

/** @param {Text[]} notices */
export function noticeList(notices) {
  const items = notices.map((notice) => h("li", {}, words(notice)));
  return items.length > 0 && h("ul", { class: "pk-warning pk-notices", "aria-label": t("Notices") }, items);
}

/** @param {EntryChange} entry */
function changeRow({ section, name, change, was_own: wasOwn, differences }) {
  const said = {
    added: t("Added"),
    replaced: wasOwn ? t("Replaces yours") : t("Replaces the game's"),
    removed: t("Removed"),
  };
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name, " ", h("small", {}, sectionTitle(section))),
    h(
      "td",
      {},
      h("span", { class: change !== "added" && "pk-warn" }, said[change]),
      h("div", {}, h("small", {}, differences.join("; "))),
    ),
  );
}

/** What is replaced comes first, where it can't be missed. @param {Omit<PackImport, "pack">} found */
export function changeTable({ changes, unchanged }) {
  const rows = changes.toSorted((a, b) => Number(a.change === "added") - Number(b.change === "added"));
  return [
    rows.length > 0 && h("table", { class: "pk-grid pk-changes" }, h("tbody", {}, rows.map(changeRow))),
    unchanged > 0 && h("small", {}, t("Entries that are already as the file has them: {count}.", { count: unchanged })),
  ];
}

/** @param {Element} opener @param {File[]} files @param {string} why */
export function refuseFiles(opener, files, why) {
  const file = files.map(({ name }) => name).join(", ");
  openDialog(opener, t("{file} can't be used", { file }), () => [errorLine(why), h("small", {}, t("Nothing has changed."))]);
}

/** @param {Element} opener @param {Keeper} keeper @param {File[]} files */
async function offerImport(opener, { rules, request, own, keep }, files) {
  const before = JSON.stringify(own());
  const sent = await sentFiles(files, t("This is too large to be a pack."));
  const ack = await request("import-pack", { rules, pack: own(), files: sent });
  if (!ack.ok) return refuseFiles(opener, files, failureOf(ack) ?? "");
  /** @type {string | null} */
  let error = null;
  const take = singly(async () => {
    const stale = before !== JSON.stringify(own());
    error = stale ? t("Your entries have changed meanwhile. Import the file again.") : await keep(ack.pack);
    if (error) dialog.redraw();
    else dialog.close();
  });
  const title = t("Import {file}", { file: files.map(({ name }) => name).join(", ") });
  const dialog = openDialog(opener, title, ({ close }) => [
    noticeList(ack.notices),
    changeTable(ack),
    h(
      "div",
      { class: "pk-confirm" },
      errorLine(error),
      h(
        "div",
        { class: "pk-actions" },
        ack.changes.length > 0
          ? [button(t("Cancel"), close), button(t("Import"), take, { class: "pk-primary" })]
          : [h("span", { class: "pk-grow" }, t("There is nothing new in it.")), button(t("Done"), close)],
      ),
    ),
  ]);
}

/** @param {Element} opener @param {Keeper} keeper */
function offerExport(opener, { rules, title, request, own }) {
  const formats = [
    ["yaml", t("Pack file"), t("Everything, as YAML. A scenario can name it.")],
    ["xlsx", t("Excel workbook"), t("A tab each for weapons, armor, powers and profiles.")],
    ["csv", t("CSV"), t("The same tables, one under another.")],
  ];
  /** @type {string | null} */
  let remark = null;
  const save = singly(async (/** @type {string} */ format) => {
    const ack = await request("export-pack", { rules, pack: own(), format, title });
    if (ack.ok) download(opener, ack.filename, Uint8Array.from(atob(ack.base64), (byte) => byte.charCodeAt(0)));
    const names = ack.ok && ack.left_out.join(", ");
    remark = names ? t("Saved, but without these, which only a pack file can hold: {names}.", { names }) : failureOf(ack);
    if (remark) dialog.redraw();
    else dialog.close();
  });
  const dialog = openDialog(opener, t("Export a pack"), () => {
    const choices = formats.map(([format, name, about]) =>
      button([h("span", {}, name), " ", h("small", {}, about)], () => save(format), { class: "pk-option" }),
    );
    return [h("div", { class: "pk-options" }, choices), errorLine(remark)];
  });
}

/** @param {Element} opener @param {Keeper} keeper */
export function packButtons(opener, keeper) {
  const choose = () =>
    pickFiles({ multiple: true }, (files) =>
      offerImport(opener, keeper, files).catch((error) => refuseFiles(opener, files, whyUnusable(error))),
    );
  const isEmpty = Object.values(keeper.own()).every((entries) => Object.keys(entries).length === 0);
  return h(
    "div",
    { class: "pk-row" },
    button(t("Import a pack…"), choose),
    button(t("Export a pack…"), () => offerExport(opener, keeper), { disabled: isEmpty }),
    h("small", {}, t("A pack is a YAML file, or a spreadsheet in CSV or .xlsx.")),
  );
}
