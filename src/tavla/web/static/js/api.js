/** Requests to the server. */

import { _ } from "./i18n.js";

/** The server said no, or could not be reached (code "offline"). The message is for the player. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} The JSON answer.
 */
export async function api(method, path, body, signal) {
  const sent = body && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const offline = () => new Refusal("offline", _("The server cannot be reached."));
  let response;
  let answer;
  try {
    response = await fetch(path, { method, signal, ...sent });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw offline();
  }
  if (response.ok) return answer;
  throw answer?.error ? new Refusal(answer.error.code, answer.error.message) : offline();
}

/** The sentence for a refusal. Any other error is a bug, and is thrown on. @param {unknown} error */
export function reason(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
