/** What every screen of the page has: its name and its theme. */

import { button, h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function theme() {
  return recall("theme") ?? (systemIsDark.matches ? "dark" : "light");
}

function applyTheme() {
  document.documentElement.className = `theme-${theme()}`;
}

export function followTheme() {
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);
}

export function themeButton() {
  const toggle = () => {
    remember("theme", theme() === "dark" ? "light" : "dark");
    applyTheme();
  };
  const label = t("Light or dark");
  return button("◐", toggle, { class: "pk-quiet pk-square-button", "aria-label": label, title: label });
}

export function emblem() {
  return h("img", { class: "pk-emblem", src: "module/page/icon.svg", alt: "" });
}
