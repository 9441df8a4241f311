/** The editor's form: everything of a setting but the checkers. Seat 1 is White, at the bottom. */

import { find, html } from "../dom.js";
import { rollName, variantName } from "../words.js";

/** @import {Setting} from "./protocol.js" */

export const form = find("#setting", HTMLFormElement);

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

for (const option of field("variant").querySelectorAll("option")) {
  option.textContent = variantName(option.value);
}
for (let high = 1; high <= 6; high++) {
  for (let low = 1; low <= high; low++) {
    field("dice").append(html("option", { value: `${high}${low}` }, rollName([high, low])));
  }
}

/** @param {Setting} setting */
export function writeForm(setting) {
  const { dice, doubled, score, length, cube } = setting;
  const values = {
    ...setting,
    dice: doubled ? "doubled" : (dice?.join("") ?? ""),
    cube_owner: setting.cube_owner ?? "",
    black: score[0],
    white: score[1],
  };
  for (const [name, value] of Object.entries(values)) {
    const input = field(name);
    if (input?.type === "checkbox") input.checked = value === true;
    else if (input) input.value = `${value}`;
  }
  find("#for-match").hidden = length === 0;
  find("#for-money").hidden = length > 0 || cube === 0;
  field("cube_owner").disabled = cube < 2;
  field("crawford").disabled = !canBeCrawford(setting);
}

/** @param {Pick<Setting, "length" | "score" | "cube">} setting */
const canBeCrawford = ({ length, score, cube }) =>
  cube === 1 && score.filter((points) => points === length - 1).length === 1;

/** What the form says, with whatever no longer fits put right. @param {number[][]} board
 * @returns {Setting} */
export function readForm(board) {
  /** @param {string} name */
  const number = (name) => Math.max(Math.trunc(Number(field(name).value)) || 0, 0);
  const [length, cube, mover, roll] = [
    number("length"),
    number("cube"),
    number("on_roll"),
    field("dice").value,
  ];
  const score = ["black", "white"].map((side) => Math.min(number(side), Math.max(length - 1, 0)));
  const owner = field("cube_owner").value;
  return {
    variant: field("variant").value,
    board,
    on_roll: mover,
    dice: roll.length === 2 ? [...roll].map(Number) : null,
    doubled: roll === "doubled",
    cube,
    cube_owner: cube < 2 ? null : owner ? Number(owner) : mover,
    length,
    score,
    crawford: field("crawford").checked && canBeCrawford({ length, score, cube }),
    jacoby: field("jacoby").checked && !length,
    beavers: field("beavers").checked && !length,
  };
}
