/** The buttons that look deeper at a decision, and the progress of what they started. */

import { api, reason } from "../api.js";
import { toast } from "../dialog.js";
import { button, fill, html } from "../dom.js";
import { _, ngettext } from "../i18n.js";

/** @import {Study, Verdict} from "./protocol.js" */

const ROLLOUT_GAMES = [324, 1296, 5184];

export class StudyBar {
  element = html("div", { class: "study-bar" });
  #games = html(
    "select",
    { "aria-label": _("Games in a rollout") },
    ...ROLLOUT_GAMES.map((value) =>
      html(
        "option",
        { value, selected: value === 1296 },
        ngettext("%(num)s game", "%(num)s games", value),
      ),
    ),
  );
  /** @type {{id?: string} | null} The study that is being followed. */
  #running = null;
  /** @type {Verdict | null} */
  #verdict = null;
  #begin;
  #found;

  /**
   * @param {(depth: object) => Promise<Study>} begin Asks the server for a study.
   * @param {(verdict: Verdict, done: boolean) => void} found Hears of every new estimate.
   */
  constructor(begin, found) {
    this.#begin = begin;
    this.#found = found;
    addEventListener("pagehide", () => this.stop());
  }

  get busy() {
    return this.#running !== null;
  }

  /** Offers what would tell more than this verdict does. @param {Verdict | null} verdict */
  offer(verdict) {
    this.#verdict = verdict;
    if (this.busy) return;
    if (!verdict || (verdict.options.length < 2 && !verdict.cube)) return void fill(this.element);
    const [{ level, games }] = verdict.options;
    const rollout = () => this.run({ rollout: { games: Number(this.#games.value) } });
    fill(
      this.element,
      !games && level !== "3-ply" && button(_("Look deeper"), () => this.run({ level: "3-ply" })),
      ...(verdict.type === "name" ? [] : [button(_("Roll out"), rollout), this.#games]),
    );
  }

  /** @param {object} depth */
  async run(depth) {
    this.stop();
    /** @type {{id?: string}} */
    const running = {};
    this.#running = running;
    const bar = html("progress", { "aria-label": _("Analysing…") });
    const status = html("span", { class: "muted" });
    const stop = button(_("Stop"), () => this.stop());
    const focused = this.element.contains(document.activeElement);
    fill(this.element, status, bar, stop);
    if (focused) stop.focus({ preventScroll: true });
    try {
      let study = await this.#begin(depth);
      running.id = study.id;
      if (this.#running !== running) cancel(study.id);
      while (this.#running === running) {
        if (study.progress) bar.value = study.progress;
        fill(status, study.engine === "warming" && _("The computer is still warming up."));
        if (study.status !== "running") this.#running = null;
        if (study.verdict) this.#found(study.verdict, study.status === "done");
        if (this.busy) study = await api("GET", `/api/studies/${study.id}`);
      }
    } catch (error) {
      if (this.#running !== running) return;
      this.#running = null;
      toast(reason(error));
    }
    this.offer(this.#verdict);
  }

  stop() {
    const id = this.#running?.id;
    this.#running = null;
    if (id) cancel(id);
    this.offer(this.#verdict);
  }
}

/** Also while the page is closing. If this fails, the study just runs to its end. @param {string} id */
function cancel(id) {
  fetch(`/api/studies/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
}
