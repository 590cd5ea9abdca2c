// The page's language, and its messages from the catalogues in `locales`.

import { byId } from "./dom.js";
import { putInStorage, stored } from "./storage.js";
import "./wasm.js";

export let language = /^zh\b/i.test(stored("localStorage", "language") ?? navigator.language) ? "zh-CN" : "en";
const otherLanguage = () => (language === "en" ? "zh-CN" : "en");

/** @type {(id: string, values?: Record<string, string | number | bigint>) => string} */
function lookUp(id, values = {}) {
  const texts = Object.entries(values).map(([name, value]) => [name, String(value)]);
  return wasm_bindgen.message(language, id, JSON.stringify(Object.fromEntries(texts))) ?? id;
}

/** A message. Its id and its arguments' names are written out at each call, where a test reads them. */
export const tr = lookUp;

/** In groups of three digits, as both languages write it. @param {number | string} number */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** Gives the HTML its words, now and at each switch. @param {() => void} onSwitch */
export function listenToLanguage(onSwitch) {
  translateHtml();
  byId("language").onclick = () => {
    language = otherLanguage();
    putInStorage("localStorage", "language", language);
    translateHtml();
    onSwitch();
  };
}

function translateHtml() {
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const { text, label } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = lookUp(text);
    if (label) element.setAttribute("aria-label", lookUp(label));
  }
  document.documentElement.lang = language;
  byId("language").lang = otherLanguage();
}
