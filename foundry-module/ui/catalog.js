/** Forms that come from the service's catalog: the options, and a combatant's profile. */

import { errorLine, form, openDialog, submitButton } from "./dialog.js";
import { h } from "./dom.js";
import { askedValues, draftOf, same, valuesOf } from "./draft.js";
import { renderForm } from "./fields.js";
import { mistakesOf, summaryOf, unready, withoutField } from "./mistakes.js";
import { reasonOf, t } from "./text.js";

/** @import { Problem } from "./mistakes.js" */
/** @import { CatalogGame, Field } from "./protocol.js" */
/** @import { Ack, Json, Seat } from "./seat.js" */

/**
 * A dialog with one form.
 * @param {Element} opener @param {string} title @param {Field[]} fields @param {Json} values
 * @param {(values: Json) => Promise<Problem>} save
 * @param {(draft: Json, redraw: () => void) => unknown} [extra] draws more, under the fields
 */
export function openForm(opener, title, fields, values, save, action = t("Save"), extra = undefined) {
  const loaded = draftOf(fields, values);
  const draft = { ...loaded };
  /** @type {Problem} */
  let problem = null;
  let saving = false;
  return openDialog(opener, title, ({ close, redraw }) => {
    const submit = async () => {
      // A double click saves once.
      if (saving) return;
      saving = true;
      try {
        problem = unready(fields, draft, loaded) ?? (await save(askedValues(fields, draft, values)));
      } finally {
        saving = false;
      }
      if (problem) redraw();
      else close();
    };
    /** @param {string} name @param {unknown} entered */
    const enter = (name, entered) => {
      draft[name] = entered;
      problem = withoutField(problem, name);
      redraw();
    };
    const mistakes = mistakesOf(problem, fields, draft);
    return form(
      submit,
      { "data-unsaved": !same(valuesOf(fields, draft), valuesOf(fields, loaded)) },
      renderForm(fields, { draft, enter, mistakes }, extra?.(draft, redraw)),
      h(
        "div",
        { class: "pk-confirm" },
        errorLine(summaryOf(mistakes, fields)),
        h("div", { class: "pk-actions" }, submitButton(action)),
      ),
    );
  });
}

/** For a form, which shows it at its fields. @param {Ack} ack @returns {Problem} */
export function problemOf(ack) {
  return ack.ok ? null : ack.error;
}

/** For where there is no form. @param {Ack} ack */
export function failureOf(ack) {
  return ack.ok ? null : reasonOf(ack.error);
}

/**
 * Runs `use` on the catalog's entry for the fight's game, or shows why it couldn't be had.
 * @param {Element} opener @param {Seat} seat @param {string} title @param {(game: CatalogGame) => void} use
 */
async function withGame(opener, seat, title, use) {
  const ack = await seat.request("catalog", { rules: seat.state?.rules });
  if (ack.ok) use(ack.games[0]);
  else openDialog(opener, title, () => errorLine(failureOf(ack)));
}

/**
 * What a `set` or an `options` must say to turn `before` into `after`.
 * @param {Json} before @param {Json} after
 */
function difference(before, after) {
  /** @param {unknown} value */
  const emptied = (value) => (Array.isArray(value) ? [] : value && typeof value === "object" ? {} : null);
  const keys = Object.keys({ ...before, ...after });
  const entries = keys.map((key) => [key, after[key] ?? emptied(before[key])]);
  return Object.fromEntries(entries.filter(([key, value]) => !same(value, before[key] ?? null)));
}

/** @param {Element} opener @param {Seat} seat */
export function editOptions(opener, seat) {
  return withGame(opener, seat, t("Options"), ({ forms }) => {
    const before = seat.state?.options ?? {};
    /** @param {Json} after */
    const save = async (after) => {
      const changes = difference(before, { ...before, ...after });
      return Object.keys(changes).length > 0
        ? problemOf(await seat.send({ do: "options", ...changes }))
        : null;
    };
    openForm(opener, t("Options"), forms.options, before, save).element.classList.add("pk-settings");
  });
}

/**
 * Opens the profile editor on a combatant of the fight, or on a new one.
 * @param {Element} opener @param {Seat} seat @param {string} title @param {Json} value
 * @param {(changes: Json) => Promise<Ack>} save @param {boolean} [isNew]
 */
export function editProfile(opener, seat, title, value, save, isNew = false) {
  return withGame(opener, seat, title, (game) => {
    // It is saved by a `set`, to which `+2` means 2 more.
    if (!isNew) for (const field of game.forms.profile) field.adjustable = field.kind === "number";
    let saving = false;
    openDialog(opener, title, ({ close }) => [
      h("phasekeeper-profile", {
        named: true,
        hideable: isNew,
        ".game": game,
        ".value": value,
        "onprofile-save": async (/** @type {CustomEvent} */ { detail, currentTarget: editor }) => {
          // A double click adds one.
          if (saving) return;
          saving = true;
          const error = problemOf(await save(difference(value, detail)));
          saving = false;
          if (error) Object.assign(editor ?? {}, { error });
          else close();
        },
      }),
    ]);
  });
}
