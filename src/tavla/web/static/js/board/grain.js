/** Wood grain and felt, drawn once as see-through tiles that shade whatever colour is below. */

export const TILE = { width: 320, height: 640 };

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

/** @typedef {(u: number, v: number) => number} Shade From -1 (black) to 1 (white). */

/** @type {Record<"wood" | "felt", () => Shade>} */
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

/** @type {Map<string, Promise<string>>} */
const drawn = new Map();

/** The address of a material's tile. @param {keyof typeof MATERIALS} material */
export function grain(material) {
  const address = drawn.get(material) ?? draw(MATERIALS[material]());
  drawn.set(material, address);
  return address;
}

/** @param {Shade} shade @returns {Promise<string>} */
function draw(shade) {
  const { width, height } = TILE;
  const image = new ImageData(width, height);
  const pixels = image.data;
  for (let at = 0; at < width * height; at++) {
    const value = shade((at % width) / width, Math.floor(at / width) / height);
    pixels[4 * at] = pixels[4 * at + 1] = pixels[4 * at + 2] = value > 0 ? 255 : 0;
    pixels[4 * at + 3] = Math.abs(value) * (value > 0 ? 110 : 255);
  }
  const canvas = Object.assign(document.createElement("canvas"), TILE);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return new Promise((done) => canvas.toBlob((blob) => blob && done(URL.createObjectURL(blob))));
}
