/** Sends the GM's file or compendium folder to be read, and asks which scene where it holds several. */

import { errorLine, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { fitsOneMessage, pickFiles, readFile, sentFile, sentFiles, Unusable, whyUnusable } from "../ui/files.js";
import { t } from "../ui/text.js";

/** @import { FileOpened } from "../ui/protocol.js" */
/** @import { Ack, Json } from "../ui/seat.js" */
/** @import { Service } from "./service.js" */

/**
 * @typedef {object} Content
 * @property {string} text
 * @property {string} [picture] In base64, cut out of a Universal VTT file's text.
 */

/** @typedef {{source: Json} & Partial<Content>} Chosen `source` is what `open` takes. */

const FILE_MB = 500;
const SPREADSHEET = /\.(csv|tsv|xlsx)$/i;
const COMPENDIUM_PART = /^(CURRENT|MANIFEST-\d+|\d+\.(ldb|sst|log))$/;

function tooLarge() {
  return t(
    "This is too large to open on the page. In Foundry, right-click the one scene, choose Export Data, and open that file.",
  );
}

/** A Universal VTT file is mostly its picture, which is sent apart. @param {File} file @returns {Promise<Content>} */
async function contentOf(file) {
  if (file.size > FILE_MB * 2 ** 20)
    throw new Unusable(t("This file is past the limit of {limit} MB.", { limit: FILE_MB }));
  const text = await readFile(file, "readAsText");
  const found = /"image"\s*:\s*"/.exec(text);
  if (!found || !text.includes('"map_size"')) return { text };
  const start = found.index + found[0].length;
  const end = text.indexOf('"', start);
  if (end < 0) return { text: text.slice(0, start) };
  return { text: text.slice(0, start) + text.slice(end), picture: text.slice(start, end) };
}

/** It goes as it is where it fits, since the service knows more encodings. @param {File} file @returns {Promise<Chosen>} */
async function fromOneFile(file) {
  const [{ name }, content] = [file, await contentOf(file)];
  const { text, picture } = content;
  if (!picture && fitsOneMessage([file])) return { source: { name, files: [await sentFile(file, name)] }, text };
  // The start of a file that isn't text is enough to say what it is.
  const isText = !text.startsWith("%PDF") && !text.slice(0, 2000).includes("\0");
  const source = isText ? { name, text } : { name, files: [await sentFile(file.slice(0, 2 ** 20), name)] };
  return { source, ...content };
}

/** A scenario, with the files that it names. @param {File[]} files @returns {Promise<Chosen>} */
async function fromSeveral(files) {
  const contents = await Promise.all(files.map(contentOf));
  const lighter = files.map((file, place) => (contents[place].picture ? new File([contents[place].text], file.name) : file));
  return { source: { together: await sentFiles(lighter, tooLarge()) }, ...contents.find(({ picture }) => picture) };
}

/** @param {File[]} files */
function fromFiles(files) {
  return files.length > 1 || SPREADSHEET.test(files[0].name) ? fromSeveral(files) : fromOneFile(files[0]);
}

/** @param {Element} opener @param {string} title @param {string[]} names @returns {Promise<string | null>} */
function choose(opener, title, names) {
  return new Promise((settle) => {
    const { element } = openDialog(opener, title, ({ close }) => {
      /** @param {string} name */
      const take = (name) => {
        settle(name);
        close();
      };
      return h(
        "div",
        { class: "pk-options" },
        names.map((name) => button(name, () => take(name), { class: "pk-option" })),
      );
    });
    element.addEventListener("close", () => settle(null));
  });
}

/**
 * A module's or a world's folder may hold several compendiums.
 * @param {Element} opener @param {File[]} files all that are under the chosen folder
 * @returns {Promise<Chosen | null>} null if the GM backs out
 */
async function fromFolder(opener, files) {
  /** @param {File} file */
  const folderOf = (file) => file.webkitRelativePath.slice(0, -file.name.length - 1);
  const folders = files.filter(({ name }) => name === "CURRENT").map(folderOf);
  if (folders.length === 0)
    throw new Unusable(
      t("This folder holds no compendium's folder. If the scenes are in a .db, JSON or YAML file, open that file."),
    );
  const folder = folders.length > 1 ? await choose(opener, t("Which compendium?"), folders.sort()) : folders[0];
  if (folder === null) return null;
  const parts = files.filter((file) => folderOf(file) === folder && COMPENDIUM_PART.test(file.name));
  const sent = await sentFiles(parts, tooLarge());
  return { source: { name: folder.split("/").at(-1), files: sent } };
}

/**
 * @param {Element} opener @param {Service} service @param {Json} source
 * @returns {Promise<Ack<FileOpened> | null>} null if the GM backs out
 */
export async function openSource(opener, service, source) {
  const ack = await service.request("open", source);
  if (!ack.ok && ack.error.code === "too-large") return { ok: false, error: { code: "too-large", message: tooLarge() } };
  if (!ack.ok || !ack.scenes) return ack;
  const scene = await choose(opener, t("Which scene?"), ack.scenes);
  return scene === null ? null : service.request("open", { ...source, scene });
}

/**
 * A button that asks for a file or a compendium's folder, and shows why if it couldn't be used.
 * @param {unknown} label @param {(chosen: Chosen, opener: Element) => Promise<string | null>} use
 * @param {{look?: string, folder?: boolean, multiple?: boolean}} [how]
 */
export function fileButton(label, use, { look, folder = false, multiple = false } = {}) {
  /** @param {MouseEvent} event */
  const ask = (event) => {
    if (event.detail > 1) return;
    const opener = /** @type {Element} */ (event.currentTarget);
    pickFiles({ webkitdirectory: folder, multiple }, async (files) => {
      const error = await (folder ? fromFolder(opener, files) : fromFiles(files)).then(
        (chosen) => chosen && use(chosen, opener),
        whyUnusable,
      );
      const file = folder ? files[0].webkitRelativePath.split("/")[0] : files.map(({ name }) => name).join(", ");
      if (error) openDialog(opener, t("{file} can't be used", { file }), () => errorLine(error));
    });
  };
  return button(label, ask, { class: look });
}
