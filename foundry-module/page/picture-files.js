/** Gives a fight its map's picture: from a file, from inside a Universal VTT file, or from the fight before. */

import { failureOf } from "../ui/catalog.js";
import { extentOf } from "../ui/grid.js";
import { Unusable, whyUnusable } from "../ui/files.js";
import { t } from "../ui/text.js";

/** @import { Box } from "../ui/protocol.js" */
/** @import { Ack, Json } from "../ui/seat.js" */
/** @import { Content } from "./opening.js" */
/** @import { Service } from "./service.js" */

/**
 * A file with a picture inside, the fight to take it `from`, or where a scene's will go once it is chosen.
 * @typedef {Partial<Content> & {from?: string, usual_box?: Box}} PictureSource
 */

export const PICTURE_MB = 50;

/** By new fight: why its picture didn't arrive, or null once it has. @type {Map<string, Promise<string | null>>} */
const arriving = new Map();

/** @param {number} bytes */
function checkSize(bytes) {
  if (bytes > PICTURE_MB * 2 ** 20)
    throw new Unusable(
      t("This picture is past the limit of {limit} MB. Save it smaller, or as WebP or JPEG.", {
        limit: PICTURE_MB,
      }),
    );
}

/** In pixels. @param {Blob} content @returns {Promise<number[]>} */
async function sizeOf(content) {
  const image = new Image();
  image.src = URL.createObjectURL(content);
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    return [image.naturalWidth, image.naturalHeight];
  } catch {
    throw new Unusable(t("This picture is damaged, or isn't a PNG, JPEG, WebP, AVIF or GIF file."));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @param {number[]} size in squares @returns {Box} */
function fromCorner([width, height]) {
  return { left: 0, top: 0, width, height };
}

/** @param {Json} map */
export function wholeMap({ grid, size }) {
  return fromCorner(extentOf(grid, size));
}

/**
 * @param {Service} service @param {string} encounter @param {File} file @param {Box} box
 * @returns {Promise<string | null>} why it failed
 */
export async function sendFile(service, encounter, file, box) {
  try {
    checkSize(file.size);
    // This fails for a picture that the browser can't show, before it replaces one that it can.
    await sizeOf(file);
    return failureOf(await service.putPicture(encounter, file, box));
  } catch (error) {
    return whyUnusable(error);
  }
}

/**
 * It starts at the file's `map_origin`, which is the map's corner. One that has been scaled down
 * no longer has its `pixels_per_grid`, but still has the map's proportions.
 * @param {Service} service @param {string} encounter @param {Partial<Content>} content
 */
async function sendEmbedded(service, encounter, { text = "", picture: base64 = "" }) {
  try {
    checkSize(base64.length * 0.75);
    const { map_size: size, pixels_per_grid: pixels } = JSON.parse(text).resolution;
    const binary = atob(JSON.parse(`"${base64}"`).replace(/^data:[^,]*,/, ""));
    const bytes = new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
    const content = new Blob([bytes]);
    const [across, down] = await sizeOf(content);
    const inProportion = Math.abs((across * size.y) / (down * size.x) - 1) < 0.005;
    const box = fromCorner(inProportion || !(pixels > 0) ? [size.x, size.y] : [across / pixels, down / pixels]);
    return failureOf(await service.putPicture(encounter, content, box));
  } catch (error) {
    return error instanceof Unusable ? error.message : t("The picture inside the file is damaged.");
  }
}

/** @param {Service} service @param {string} encounter @param {PictureSource} source */
function send(service, encounter, { from, usual_box: box, ...content }) {
  if (content.picture) return sendEmbedded(service, encounter, content);
  return service.request("picture", { encounter, from, usual_box: box }).then(failureOf);
}

/**
 * Sends a new fight's picture while its screen opens.
 * @param {Service} service @param {Ack<{encounter: string}>} made @param {PictureSource} [source]
 */
export function withPicture(service, made, source) {
  if (made.ok && source) arriving.set(made.encounter, send(service, made.encounter, source));
  return made;
}

/** Waits for a new fight's picture. @param {string} encounter @returns {Promise<string | null>} why it has none */
export async function arrival(encounter) {
  const sending = arriving.get(encounter);
  arriving.delete(encounter);
  return (await sending) ?? null;
}
