// The WebAssembly module. The page's thread asks it only for messages, and each worker has its own copy.

import { byId } from "./dom.js";

/** Reads what `xtask/src/bin/page.rs` writes: gzip in Base64. @param {string} text */
function unpacked(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export const WASM = new Uint8Array(await unpacked(byId("solvers").textContent));

await wasm_bindgen({ module_or_path: WASM });
