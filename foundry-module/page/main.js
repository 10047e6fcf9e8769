/** The service's own page. `#fight=ID` says which screen shows. */

import { failureOf } from "../ui/catalog.js";
import { h } from "../ui/dom.js";
import { defineElements } from "../ui/index.js";
import { useLanguage } from "../ui/text.js";
import { keepBook } from "./book.js";
import { followTheme } from "./chrome.js";
import { FightScreen } from "./fight.js";
import { Home, showKeyForm } from "./home.js";
import { isKeyRefused, Service } from "./service.js";
import { recall, remember } from "./storage.js";

/** @type {FightScreen | null} */
let fight = null;
let visits = 0;

function addressParts() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {string} name */
function takeFromAddress(name) {
  const asked = addressParts();
  const value = asked.get(name);
  asked.delete(name);
  history.replaceState(null, "", location.pathname + (asked.size > 0 ? `#${asked}` : ""));
  return value;
}

/** @param {string} pasted the key, or the whole pairing string */
function useKey(pasted) {
  remember("key", new URLSearchParams(pasted.split("#")[1]).get("key") ?? pasted);
  show();
}

async function show() {
  const visit = ++visits;
  // The key doesn't belong on the screen or in the history.
  const given = takeFromAddress("key");
  if (given) remember("key", given);
  const [encounter, example] = ["fight", "example"].map((name) => addressParts().get(name));
  fight?.leave();
  fight = null;
  const root = h("div", { class: "pk-screen" });
  const key = recall("key");
  const service = new Service(key ?? "");
  const ack = key && (await (example ? service.request("open", { example }) : service.request("list")));
  if (visit !== visits) return;
  document.body.replaceChildren(root);
  if (!ack || isKeyRefused(ack)) return showKeyForm(root, ack && failureOf(ack), useKey);
  if (encounter && takeFromAddress("example") && ack.ok && "steps" in ack)
    keepBook(encounter, ack.scenario, ack.steps);
  if (encounter) fight = new FightScreen(root, service, encounter);
  else new Home(root, service);
}

followTheme();
document.documentElement.lang = await useLanguage(navigator.languages);
defineElements();
addEventListener("hashchange", show);
show();
