// The browser's storage, which may be forbidden or full. The page works without it.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {Area} area @param {string} key */
export function stored(area, key) {
  try {
    return window[area].getItem(`grid-walk ${key}`);
  } catch {
    return null;
  }
}

/** With no `value`, the key is removed. @param {Area} area @param {string} key @param {string} [value] */
export function putInStorage(area, key, value) {
  try {
    if (value === undefined) window[area].removeItem(`grid-walk ${key}`);
    else window[area].setItem(`grid-walk ${key}`, value);
  } catch {
    // The value is not remembered.
  }
}
