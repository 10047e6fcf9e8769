/** The pairing string, and why its address can't be reached. */

import { t } from "../ui/text.js";

export const PROTOCOL = 1;
const PROBE_MS = 5000;

/** @typedef {{address: string, key: string}} Pairing */

/**
 * Reads `http://host:port/#key=KEY`. The scheme is kept as given: a loopback service has no certificate.
 * @param {string} text
 * @returns {Pairing | null}
 */
export function readPairing(text) {
  try {
    const url = new URL(text.trim().replace(/^["'<]|["'>]$/g, ""));
    const key = decodeURIComponent(/^#key=(.+)$/.exec(url.hash)?.[1] ?? "");
    const address = url.origin + url.pathname.replace(/\/+$/, "");
    return key && /^https?:$/.test(url.protocol) ? { address, key } : null;
  } catch {
    return null;
  }
}

/** @param {URL} url @returns {"loopback" | "local" | "public"} */
function networkOf({ hostname }) {
  if (/^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(hostname)) return "loopback";
  const local =
    /^((10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+|\[f[cde].*|.+\.(local|lan)|[\w-]+)$/;
  return local.test(hostname) ? "local" : "public";
}

/**
 * A browser doesn't say why a request failed, so this goes by where the page and the service are.
 * @param {string} address the service's
 * @param {string} page Foundry's
 */
export function whyUnreachable(address, page) {
  const [to, from] = [new URL(address), new URL(page)];
  const secure = from.protocol === "https:";
  if (secure && to.protocol === "http:" && networkOf(to) !== "loopback") {
    return t(
      "The browser blocks {address} as mixed content, because Foundry is on https. Run the service on this computer and pair with 127.0.0.1, or give it a certificate.",
      { address },
    );
  }
  if (networkOf(from) === "public" && networkOf(to) !== "public") {
    return secure
      ? t(
          "No answer from {address}. If the service is running, allow this site to reach your local network, in the browser's site settings. Safari may not allow it at all.",
          { address },
        )
      : t(
          "No answer from {address}. If the service is running, the browser's local-network rule is in the way: a public http page may not reach it. Open Foundry by https.",
          { address },
        );
  }
  return to.protocol === "https:"
    ? t("No answer from {address}. Start the service, and check that this browser trusts its certificate.", {
        address,
      })
    : t("No answer from {address}. Start the service with: phasekeeper serve", { address });
}

/** @param {string} address */
async function isDenied(address) {
  const network = networkOf(new URL(address));
  // An insecure page is told "denied" whatever the user has said.
  if (network === "public" || !isSecureContext) return false;
  // Before Chrome 145 there was one name for both.
  for (const name of [`${network}-network`, "local-network-access"]) {
    const status = await navigator.permissions
      ?.query({ name: /** @type {PermissionName} */ (name) })
      .catch(() => null);
    if (status) return status.state === "denied";
  }
  return false;
}

/** @param {string} address */
export async function whyNoAnswer(address) {
  if (!(await isDenied(address))) return whyUnreachable(address, location.href);
  return t(
    "This browser has been told not to let Foundry reach {address}. Allow local network access in the site's settings, beside the address bar, and reload.",
    { address },
  );
}

/** @param {string} address @returns {Promise<string | null>} what is wrong, short of the key */
export async function checkHealth(address) {
  let health;
  try {
    const response = await fetch(`${address}/health`, { signal: AbortSignal.timeout(PROBE_MS) });
    // A reverse proxy answers for a service that is down.
    if (response.status >= 502) return whyUnreachable(address, location.href);
    health = await response.json().catch(() => null);
  } catch {
    return whyNoAnswer(address);
  }
  if (health?.service !== "phasekeeper")
    return t("{address} answers, but it isn't Phasekeeper.", { address });
  if (health.protocol === PROTOCOL) return null;
  return t(
    "This module and the service (version {version}) don't match. Update both, with: phasekeeper install-module",
    { version: String(health.version) },
  );
}
