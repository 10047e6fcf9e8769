/** Files that the GM chooses, and files that the GM is given. */

import { h } from "./dom.js";
import { t } from "./text.js";

/** What fits in one message to the service, once it is base64. */
export const SENT_MB = 23;

/** A failure that is worded for the GM. */
export class Unusable extends Error {}

/** @param {unknown} error */
export function whyUnusable(error) {
  return error instanceof Unusable ? error.message : t("The browser could not read that file.");
}

/** @param {Record<string, unknown>} attributes @param {(files: File[]) => unknown} use */
export function pickFiles(attributes, use) {
  const picker = /** @type {HTMLInputElement} */ (h("input", { type: "file", ...attributes }));
  picker.addEventListener("change", () => picker.files?.length && use([...picker.files]));
  picker.click();
}

/** @param {Blob} content @param {"readAsText" | "readAsDataURL"} how @returns {Promise<string>} */
export function readFile(content, how) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader[how](content);
  });
}

/** @param {Blob} content @param {string} name */
export async function sentFile(content, name) {
  return { name, base64: (await readFile(content, "readAsDataURL")).split("base64,")[1] ?? "" };
}

/** @param {File[]} files */
export function fitsOneMessage(files) {
  return files.reduce((sum, { size }) => sum + size, 0) <= SENT_MB * 2 ** 20;
}

/** @param {File[]} files @param {string} tooLarge what to say if they are */
export async function sentFiles(files, tooLarge) {
  if (!fitsOneMessage(files)) throw new Unusable(tooLarge);
  return Promise.all(files.map((file) => sentFile(file, file.name)));
}

/** @param {Element} opener @param {string} name @param {BlobPart} content */
export function download({ ownerDocument: page }, name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  // Never attached, since Foundry catches clicks on the links in its page.
  Object.assign(page.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
