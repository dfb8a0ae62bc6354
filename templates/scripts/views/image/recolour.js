// A photo redrawn in the colours of a step's centroids.
import { nearest } from "explainer/model/distance";

/** @import { Photo } from "explainer/model/photo" */

/**
 * Photos repeat their colours, so each distinct one is labelled once.
 * @type {WeakMap<Photo, {colours: Uint8Array, colourOf: Int32Array}>}
 */
const indexes = new WeakMap();

/**
 * The photo's distinct colours, and which of them each pixel has (-1 for a clear one).
 * @param {Photo} photo
 */
function indexColours(photo) {
  const known = indexes.get(photo);
  if (known) return known;
  const pixels = new Int32Array(photo.rgba.buffer);
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const colourOf = pixels.map((pixel) => {
    if (!pixel) return -1;
    if (!numbers.has(pixel)) numbers.set(pixel, numbers.size);
    return numbers.get(pixel) ?? -1;
  });
  const index = { colours: new Uint8Array(Int32Array.from(numbers.keys()).buffer), colourOf };
  indexes.set(photo, index);
  return index;
}

/**
 * Give each pixel to the nearest of `centroids`.
 * @param {Photo} photo
 * @param {number[][]} centroids
 */
export function recolour(photo, centroids) {
  const { colours, colourOf } = indexColours(photo);
  const labels = new Uint8Array(colours.length / 4);
  const point = new Float64Array(3);
  for (let i = 0; i < labels.length; i++) {
    for (let channel = 0; channel < 3; channel++) point[channel] = colours[4 * i + channel];
    labels[i] = nearest(point, centroids);
  }
  const pixels = new Int32Array(colourOf.length);
  /** The photo's pixels, each in the colour that `palette` gives its cluster. */
  const paint = (/** @type {number[][]} */ palette) => {
    const packed = new Int32Array(Uint8ClampedArray.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      if (colourOf[pixel] >= 0) pixels[pixel] = packed[labels[colourOf[pixel]]];
    }
    return new Uint8ClampedArray(pixels.buffer);
  };
  const sizes = () => {
    const counts = centroids.map(() => 0);
    for (const colour of colourOf) if (colour >= 0) counts[labels[colour]] += 1;
    return counts;
  };
  return { paint, sizes };
}
