// The WebAssembly module. The page's thread asks it only for messages, and each worker has its own copy.

import { byId } from "./dom.js";

/** Reads what `xtask/src/bin/page.rs` writes. A short last group is filled with the highest digit. @param {string} text */
function fromBase85(text) {
  const [digits, zero] = [`${text.replaceAll("~", "<")}||||`, "(".charCodeAt(0)];
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let group = 0; 5 * group < text.length; group++) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = 85 * word + digits.charCodeAt(5 * group + place) - zero;
    words.setUint32(4 * group, word);
  }
  return new Uint8Array(words.buffer, 0, Math.floor((4 * text.length) / 5));
}

export const WASM = fromBase85(byId("solvers").textContent);

await wasm_bindgen({ module_or_path: WASM });
