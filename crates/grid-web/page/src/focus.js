// A browser drops the keyboard's focus when its element is disabled or hidden. Here it is kept.

import { byId } from "./dom.js";

/** A control that has the focus is only marked as disabled until the focus leaves, so its handler may still run. @type {(id: string, isEnabled: boolean) => void} */
export function setEnabled(id, isEnabled) {
  const control = byId(id);
  control.setAttribute("aria-disabled", String(!isEnabled));
  control.disabled = !isEnabled && control !== document.activeElement;
  control.onblur = () => (control.disabled = !isEnabled);
}

/** Hands the focus of a hidden element to its card, or else to the editor. Tab goes on from there. */
export function listenToHiding() {
  const isShown = (/** @type {Element} */ element) => element.getClientRects().length > 0;
  /** A browser may have dropped the focus by the time that the observer runs. @type {Element | undefined} */
  let focused;
  document.addEventListener("focusin", ({ target }) => (focused = /** @type {Element} */ (target)));
  new MutationObserver(() => {
    if (!focused || isShown(focused)) return;
    const card = /** @type {HTMLElement | null} */ (focused.closest(".card"));
    (card && isShown(card) ? card : byId("editor")).focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, attributeFilter: ["hidden"] });
}
