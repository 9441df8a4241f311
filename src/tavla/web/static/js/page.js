/** What every page has: the settings dialog and the language switch. */

import "./dialog.js";
import { find } from "./dom.js";
import { changeSettings, onSettings, settings } from "./settings.js";

const form = find("#settings form", HTMLFormElement);

function showSettings() {
  /** @type {Record<string, unknown>} */
  const values = settings;
  for (const input of form.querySelectorAll("input")) {
    const value = values[input.name];
    input.checked = input.type === "checkbox" ? value === true : value === input.value;
  }
  dispatchEvent(new Event("tavla:settings"));
}

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  changeSettings({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
});
onSettings(showSettings);
showSettings();

const YEAR = 365 * 24 * 60 * 60;
for (const select of document.querySelectorAll("select[data-language]")) {
  select.addEventListener("change", () => {
    const { value } = /** @type {HTMLSelectElement} */ (select);
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is absent on plain http.
    document.cookie = `language=${value}; path=/; max-age=${YEAR}; samesite=lax`;
    location.reload();
  });
}
