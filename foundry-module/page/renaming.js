import { openForm, problemOf } from "../ui/catalog.js";
import { singly } from "../ui/singly.js";
import { t } from "../ui/text.js";

/** @import { Field } from "../ui/protocol.js" */
/** @import { Ack, Command, Json } from "../ui/seat.js" */

/** @param {Element} opener @param {string} title as it is now @param {(command: Command) => Promise<Ack>} send */
export function askForTitle(opener, title, send) {
  /** @type {Field} */
  const field = { name: "title", kind: "text", label: t("Title"), required: true };
  /** @param {Json} values */
  const save = async (values) =>
    values.title === title ? null : problemOf(await send({ do: "rename", ...values }));
  const { element } = openForm(opener, t("Rename the fight"), [field], { title }, singly(save));
  element.querySelector("input")?.select();
}
