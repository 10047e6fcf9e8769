/** Keeps the module's writes off Foundry's Ctrl+Z stacks, so that Ctrl+Z undoes the GM's own last edit. */

/**
 * @template T
 * @param {"tokens" | "walls"} layer @param {string[]} ids of the documents that are written
 * @param {() => Promise<T>} write
 */
export async function offTheStack(layer, ids, write) {
  const history = (canvas.ready && canvas[layer].history) || [];
  const before = new Set(history);
  try {
    return await write();
  } finally {
    const ours = history.filter(
      (event) =>
        !before.has(event) && event.type === "update" && event.data.every(({ _id }) => ids.includes(_id)),
    );
    for (const event of ours) history.splice(history.indexOf(event), 1);
  }
}
