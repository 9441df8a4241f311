/** The styles of a review, for pages that show a piece of one only now and then. */

import { html } from "../dom.js";

const href = new URL("../../css/review.css", import.meta.url).pathname;

export async function loadStyles() {
  if (document.querySelector(`link[href="${href}"]`)) return;
  await new Promise((done) => {
    document.head.append(html("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}
