/** Options that another field rules out, as a pistol does a rifle's talent. */

import { same, shown } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @import { Field, Option } from "./protocol.js" */

/** @param {Field[]} fields @param {Draft} draft @param {Option} option */
function applies(fields, draft, { only_with: needs = {} }) {
  return Object.entries(needs).every(([name, values]) => {
    const other = fields.find((field) => field.name === name);
    const answer = other && shown(other, draft);
    return answer === undefined || values.some((value) => same(value, answer));
  });
}

/**
 * The fields, with only the options that apply. A tick stays in sight for as long as the draft has it.
 * @param {Field[]} fields @param {Draft} draft @returns {Field[]}
 */
export function narrowed(fields, draft) {
  return fields.map((field) => {
    if (!field.options?.some((option) => option.only_with)) return field;
    const ticked = field.kind === "choices" ? shown(field, draft) : [];
    const options = field.options.filter((each) => ticked.includes(each.value) || applies(fields, draft, each));
    return { ...field, options };
  });
}

/**
 * The draft, less what was chosen and has since been ruled out.
 * @param {Field[]} fields @param {Draft} draft @returns {Draft}
 */
export function withoutRuledOut(fields, draft) {
  const left = { ...draft };
  for (const { name, kind, options = [] } of fields) {
    /** @param {unknown} value */
    const ruledOut = (value) => {
      const alike = options.filter((option) => same(option.value, value));
      return alike.length > 0 && !alike.some((option) => applies(fields, left, option));
    };
    if (!(name in left)) continue;
    if (kind === "choices") left[name] = left[name].filter((/** @type {unknown} */ value) => !ruledOut(value));
    else if (ruledOut(left[name])) delete left[name];
  }
  return left;
}
