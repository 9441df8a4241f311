/** A text to take away: a box that shows it, and a button that copies it. */

import { button, fill, html } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {HTMLInputElement} box */
async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Plain http, as on a home network, has no clipboard API.
    return document.execCommand("copy");
  }
}

/** @param {string} value @param {string} kind of button */
export function copyable(value, kind = "") {
  const box = html("input", { readonly: true, value });
  box.addEventListener("focus", () => box.select());
  const copied = async () => (await copy(box)) && fill(copier, _("Copied"));
  const copier = button(_("Copy"), copied, kind);
  return { box, copier };
}
