// Decoding the pictures that samplers read.

/** @import { PictureData } from "limn/description.js" */

/**
 * @typedef {object} Texels
 * @property {number} width
 * @property {number} height
 * @property {ImageBitmap | Float32Array} rows The first is at coordinate 0.
 * @property {boolean} isSrgb
 * @property {Blob} [file] A File if the user chose it. Deep colour has none.
 */

/** @type {ImageBitmapOptions} */
const AS_STORED = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/**
 * By its content, as limn tells it. A browser would take other formats too, which limn cannot.
 * @param {Uint8Array} bytes
 */
export function typeOfPicture(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "\x89PNG") return "image/png";
  if (start.startsWith("\xff\xd8\xff")) return "image/jpeg";
  throw new Error("the file is neither a PNG nor a JPEG");
}

/**
 * Browsers differ in whether a flip replaces a photo's orientation, so these are two steps.
 * @param {Blob} file
 * @param {{flips: boolean, isSrgb: boolean}} options
 * @returns {Promise<Texels>}
 */
export async function decodeFile(file, { flips, isSrgb }) {
  /** @type {ImageBitmapOptions} */
  const options = flips ? { ...AS_STORED, imageOrientation: "flipY" } : AS_STORED;
  const source = file.type === "image/jpeg" ? await createImageBitmap(file, AS_STORED) : file;
  const rows = await createImageBitmap(source, options);
  return { width: rows.width, height: rows.height, rows, isSrgb, file };
}

/**
 * Undoes `shuffle` of src/export/picture_data.c.
 * @param {Uint8Array} bytes
 * @param {Uint16Array | Uint32Array} numbers
 */
function unshuffle(bytes, numbers) {
  const [area, depth] = [numbers.length / 4, numbers.BYTES_PER_ELEMENT];
  for (let plane = 0; plane < 4; plane++) {
    for (let i = 0, sum = 0; i < area; i++) {
      for (let place = 0; place < depth; place++) {
        sum = (sum + (bytes[(plane * depth + place) * area + i] << (8 * place))) | 0;
      }
      numbers[4 * i + plane] = sum + (plane === 1 || plane === 2 ? numbers[4 * i] : 0);
    }
  }
}

/**
 * @param {PictureData} picture
 * @returns {Promise<Texels>}
 */
export async function decodePicture(picture) {
  const { format, width, height } = picture;
  const file = new Blob([bytesOf(picture.data)], { type: `image/${format}` });
  if (format === "png" || format === "jpeg") return decodeFile(file, picture);
  const inflated = new Response(file.stream().pipeThrough(new DecompressionStream("deflate")));
  const rows = new Float32Array(4 * width * height);
  const numbers = format === "shorts" ? new Uint16Array(rows.length) : new Uint32Array(rows.buffer);
  unshuffle(new Uint8Array(await inflated.arrayBuffer()), numbers);
  if (format === "shorts") for (let i = 0; i < rows.length; i++) rows[i] = numbers[i] / 65535;
  return { width, height, rows, isSrgb: false };
}
