// The WebAssembly module. The page's thread asks it only for messages, and each worker has its own copy.

import { byId } from "./dom.js";

export const WASM = Uint8Array.from(atob(byId("solvers").textContent), (byte) => byte.charCodeAt(0));

await wasm_bindgen({ module_or_path: WASM });
