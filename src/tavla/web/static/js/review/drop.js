/** Match files dropped anywhere on the page go into the library. */

import { Refusal, reason } from "../api.js";
import { openDialog } from "../dialog.js";
import { fill, html } from "../dom.js";
import { _ } from "../i18n.js";
import { exchange } from "./exchange.js";
import { loadStyles } from "./styles.js";

const MAX_MEGABYTES = 20;

/** @param {File} file @returns {Promise<{id: string, duplicate: boolean}>} */
async function upload(file) {
  // The server would refuse it too, but a browser that is still sending does not hear why.
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    const limit = _("The file is over the limit of %(limit)s MB.", { limit: MAX_MEGABYTES });
    throw new Refusal("too_large", limit);
  }
  const body = await file.arrayBuffer().catch(() => {
    throw new Refusal("unreadable", _("This is not a file that can be opened."));
  });
  return (await exchange("/api/library", { method: "POST", body })).json();
}

/** One file opens its review; several are listed with what became of each. @param {File[]} files */
export async function importFiles(files) {
  await loadStyles();
  const bar = html("progress", { max: files.length, "aria-label": _("Import") });
  const list = html("ul", { class: "imports", "aria-live": "polite" });
  const dialog = openDialog(_("Import"), bar, list);
  for (const file of files) {
    if (!dialog.open) break;
    const row = list.appendChild(html("li"));
    try {
      const { id, duplicate } = await upload(file);
      if (files.length === 1) {
        dialog.close();
        return location.assign(`/review/${id}`);
      }
      const outcome = duplicate ? _("Already in the library") : _("Imported");
      fill(row, html("a", { href: `/review/${id}` }, file.name), html("small", {}, outcome));
    } catch (error) {
      fill(row, html("b", {}, file.name), html("small", { class: "refused" }, reason(error)));
    }
    bar.value = list.children.length;
  }
  bar.remove();
  dispatchEvent(new Event("tavla:imported"));
}

const veil = html(
  "div",
  { class: "drop-veil" },
  html("p", {}, _("Drop a match file to review it")),
);
/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  loadStyles();
  if (!veil.isConnected) document.body.append(veil);
});
veil.addEventListener("dragleave", () => veil.remove());
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  veil.remove();
  importFiles([...(event.dataTransfer?.files ?? [])]);
});
