/** The line to a match on the server. It hands on each state once, and mends itself when it breaks. */

import { api, Refusal } from "../api.js";

/** @import {Action, MatchState} from "./protocol.js" */

const GONE = 4404;
const PING_EVERY = 8000;
const PONG_WITHIN = 5000;
const ANSWER_WITHIN = 15000;

/**
 * @typedef {object} Listener
 * @property {(state: MatchState) => void} state Its `events` are those not handed on before.
 * @property {(status: "online" | "offline" | "gone") => void} status
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #listener;
  /** @type {(() => void)[]} Actions that wait for the line to come back. */
  #waiting = [];

  /** @param {MatchState} state @param {Listener} listener */
  constructor(state, listener) {
    this.latest = state;
    this.path = `/api/matches/${state.id}`;
    this.#listener = listener;
    this.#connect();
    // A phone that wakes up may hold a socket that died in its sleep.
    const wake = () => !document.hidden && (this.#socket ? this.#ping() : this.#connect());
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, wake);
    document.addEventListener("visibilitychange", wake);
  }

  /**
   * Sends an action, again if need be: it names the action it follows, so a repeat is harmless.
   * @param {Action} action
   * @param {number} after
   */
  async send(action, after) {
    while (this.latest.number === after) {
      try {
        const timeout = AbortSignal.timeout(ANSWER_WITHIN);
        return this.#receive(
          await api("POST", `${this.path}/actions`, { ...action, after }, timeout),
        );
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === "stale") {
          return this.#receive(await api("GET", `${this.path}?since=${this.latest.number}`));
        }
        if (error.code !== "offline") throw error;
        if (this.#socket) this.#lost();
        await new Promise((resume) => this.#waiting.push(() => resume(null)));
      }
    }
  }

  /** @param {MatchState} state */
  #receive(state) {
    const { number, revision } = this.latest;
    if (state.number < number || (state.number === number && state.revision < revision)) return;
    this.latest = { ...state, events: state.events.filter((event) => event.number > number) };
    this.#listener.state(this.latest);
  }

  #connect() {
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}${this.path}/live?since=${this.latest.number}`);
    let first = true;
    this.#socket = socket;
    this.#after(PONG_WITHIN, () => this.#lost());
    socket.onmessage = ({ data }) => {
      this.#after(PING_EVERY, () => this.#ping());
      if (data === "pong") return;
      const state = JSON.parse(data);
      // A server that was restarted may count revisions afresh.
      if (first && this.#failures > 0) this.latest.revision = 0;
      first = false;
      this.#failures = 0;
      this.#listener.status("online");
      this.#receive(state);
      for (const resume of this.#waiting.splice(0)) resume();
    };
    socket.onclose = ({ code }) => {
      if (code !== GONE) return this.#lost();
      clearTimeout(this.#timer);
      this.#listener.status("gone");
    };
  }

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send("ping");
    this.#after(navigator.onLine ? PONG_WITHIN : 500, () => this.#lost());
  }

  #lost() {
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#listener.status("offline");
    this.#after(Math.min(250 * 2 ** this.#failures++, 3000), () => this.#connect());
  }

  /** @param {number} time @param {() => void} then */
  #after(time, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, time);
  }
}
