/** A worker that draws wood grain or felt, as a see-through tile that shades any colour below. */

// Black and white would turn pale wood grey.
const DARK = [58, 20, 0, 255];
const LIGHT = [255, 240, 208, 110];

/** Smooth noise from 0 to 1 that repeats with the tile. @param {number} across @param {number} down */
function noise(across, down) {
  let seed = across * 7919 + down;
  const lattice = Float32Array.from({ length: across * down }, () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  });
  /** @param {number} t */
  const ease = (t) => t * t * (3 - 2 * t);
  return (/** @type {number} */ u, /** @type {number} */ v) => {
    const x = Math.floor(u * across);
    const y = Math.floor(v * down);
    const s = ease(u * across - x);
    const t = ease(v * down - y);
    const [left, right] = [x % across, (x + 1) % across];
    const top = (y % down) * across;
    const bottom = ((y + 1) % down) * across;
    const upper = lattice[top + left] * (1 - s) + lattice[top + right] * s;
    const lower = lattice[bottom + left] * (1 - s) + lattice[bottom + right] * s;
    return upper * (1 - t) + lower * t;
  };
}

/** @typedef {(u: number, v: number) => number} Shade From -1 (dark) to 1 (light). */

/** @type {Record<string, () => Shade>} */
const MATERIALS = {
  wood() {
    const [sweep, bands, fibres] = [noise(4, 2), noise(17, 2), noise(190, 22)];
    return (u, v) => {
      const bent = u + 0.085 * sweep(u, v);
      const band = bands(bent, v);
      // A year's ring darkens slowly and ends sharply.
      const year = (bent * 26 + band * 1.7) % 1;
      const ring = year < 0.82 ? (year / 0.82) ** 3 : (1 - year) / 0.18;
      return 0.05 - 0.26 * ring + 0.3 * (band - 0.5) + 0.3 * (fibres(bent, v) - 0.5);
    };
  },
  felt() {
    const [nap, wear] = [noise(230, 460), noise(24, 48)];
    return (u, v) => 0.26 * (nap(u, v) - 0.55) + 0.04 * (wear(u, v) - 0.5);
  },
};

addEventListener("message", async ({ data: { material, width, height } }) => {
  const shade = MATERIALS[material]();
  const image = new ImageData(width, height);
  const pixels = image.data;
  for (let at = 0; at < width * height; at++) {
    const value = shade((at % width) / width, Math.floor(at / width) / height);
    const [red, green, blue, strength] = value > 0 ? LIGHT : DARK;
    pixels[4 * at] = red;
    pixels[4 * at + 1] = green;
    pixels[4 * at + 2] = blue;
    pixels[4 * at + 3] = Math.abs(value) * strength;
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  postMessage(await canvas.convertToBlob());
  close();
});
