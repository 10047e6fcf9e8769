/** Gives a fight its map's picture: from a file, from inside a Universal VTT file, or from the fight before. */

import { failureOf } from "../ui/catalog.js";
import { extentOf } from "../ui/grid.js";
import { t } from "../ui/text.js";
import { Unusable, whyUnusable } from "./opening.js";

/** @import { Box } from "../ui/protocol.js" */
/** @import { Ack, Json } from "../ui/seat.js" */
/** @import { Content } from "./opening.js" */
/** @import { Service } from "./service.js" */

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
 * A Foundry scene's own picture goes by the scene's pixels to a cell, since it may end partway through one.
 * @param {Service} service @param {string} encounter @param {File} file @param {Json} map
 * @returns {Promise<string | null>} why it failed
 */
export async function sendFile(service, encounter, file, map) {
  try {
    checkSize(file.size);
    const [whole, own] = [wholeMap(map), fromCorner((await sizeOf(file)).map((px) => px / map.frame?.cell))];
    const fits = Math.abs(own.width - whole.width) < 1.5 && Math.abs(own.height - whole.height) < 1.5;
    return failureOf(await service.putPicture(encounter, file, fits ? own : whole));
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

/**
 * Sends a new fight's picture while its screen opens.
 * @param {Service} service @param {Ack<{encounter: string}>} made
 * @param {Partial<Content> | string} [from] a file that may have one inside, or the fight to take it from
 */
export function withPicture(service, made, from) {
  if (!made.ok || !from || (typeof from !== "string" && !from.picture)) return made;
  const { encounter } = made;
  const sending =
    typeof from === "string"
      ? service.request("picture", { encounter, from }).then(failureOf)
      : sendEmbedded(service, encounter, from);
  arriving.set(encounter, sending);
  return made;
}

/** Waits for a new fight's picture. @param {string} encounter @returns {Promise<string | null>} why it has none */
export async function arrival(encounter) {
  const sending = arriving.get(encounter);
  arriving.delete(encounter);
  return (await sending) ?? null;
}
