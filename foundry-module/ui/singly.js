/**
 * Makes a double click count once: while `act` is under way, another call only waits for the same outcome.
 * @template {unknown[]} A @template R
 * @param {(...given: A) => Promise<R>} act @returns {(...given: A) => Promise<R>}
 */
export function singly(act) {
  /** @type {Promise<R> | null} */
  let underWay = null;
  return (...given) => (underWay ??= act(...given).finally(() => (underWay = null)));
}
