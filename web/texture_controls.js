// The controls of a sampler: its picture, and how it is filtered and wrapped.
import { make, pair } from "limn/dom.js";
import { report } from "limn/problem.js";
import { FILTERS, WRAPS } from "limn/state.js";
import { decodeFile, typeOfPicture } from "limn/texels.js";

/** @import { Control } from "limn/controls.js" */
/** @import { Param } from "limn/description.js" */
/** @import { State } from "limn/state.js" */

/** @type {(state: State, param: Param) => Control} */
export function textureControl(state, param) {
  const chooser = make("input", { type: "file", accept: "image/png,image/jpeg", hidden: true });
  const choose = make("button", { ariaLabel: `Choose a picture for ${param.name}` }, "Choose…");
  const thumbnail = make("img", { alt: "" });
  /** @type {Blob | undefined} */
  let shown;
  choose.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (!file || !param.loading) return;
    try {
      // A copy, since a File cannot be read once it has changed on disk.
      const bytes = new Uint8Array(await file.arrayBuffer());
      const copy = new File([bytes], file.name, { type: typeOfPicture(bytes) });
      const { filter, wrap } = state.textureOf(param) ?? param.loading;
      const texels = await decodeFile(copy, param.loading);
      state.edit(param, { kind: "picture", index: 0, filter, wrap, texels });
    } catch {
      report("action", `${file.name} is not a PNG or a JPEG that this browser can read`);
    }
  });

  function refresh() {
    const file = state.textureOf(param)?.texels?.file;
    thumbnail.hidden = !file;
    if (file === shown) return;
    shown = file;
    if (file) thumbnail.src = URL.createObjectURL(file);
  }
  thumbnail.addEventListener("load", () => URL.revokeObjectURL(thumbnail.src));
  return { node: pair(choose, thumbnail, chooser), refresh };
}

/** @type {(state: State, param: Param) => Control} */
export function samplingControl(state, param) {
  /** @type {(what: string, names: string[]) => HTMLSelectElement} */
  const menu = (what, names) =>
    make("select", { ariaLabel: `${param.name} ${what}` }, ...names.map((n) => new Option(n)));
  const [filter, wrap] = [menu("filter", FILTERS), menu("wrap", WRAPS)];
  const node = pair(filter, wrap);
  node.addEventListener("change", () => {
    const texture = state.textureOf(param);
    const sampling = { filter: filter.selectedIndex, wrap: wrap.selectedIndex };
    if (texture) state.edit(param, { ...texture, ...sampling });
  });

  function refresh() {
    const texture = state.textureOf(param);
    node.hidden = !texture;
    filter.selectedIndex = texture?.filter ?? 0;
    wrap.selectedIndex = texture?.wrap ?? 0;
  }
  return { node, refresh };
}
