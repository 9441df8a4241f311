/** Lets the board answer a finger first, and the words and buttons around it one frame later. */

/** @type {(() => void)[]} */
const waiting = [];
let hurried = false;

/** Runs once the next frame is out of the way. Safari has no idle callback.
 * @param {() => void} work */
export function afterFrame(work) {
  requestAnimationFrame(() => {
    if (typeof requestIdleCallback === "function") requestIdleCallback(work, { timeout: 50 });
    else setTimeout(work);
  });
}

/** Runs a gesture, holding back whatever it asks to be done `soon`. @param {() => void} gesture */
export function boardFirst(gesture) {
  hurried = true;
  try {
    gesture();
  } finally {
    hurried = false;
    if (waiting.length > 0) afterFrame(catchUp);
  }
}

/** At once, except during a gesture. @param {() => void} work */
export function soon(work) {
  if (hurried) waiting.push(work);
  else work();
}

function catchUp() {
  for (const work of waiting.splice(0)) work();
}

// Whatever the player does next must meet a page that is up to date.
for (const input of ["pointerdown", "keydown"]) addEventListener(input, catchUp, true);
