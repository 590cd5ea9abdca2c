/** Milliseconds: for a reply before the last one is taken away, and for a hand to come to rest. */
export const MOMENT = 120;

/** An element's wait for a solver. The last reply stays for a moment, so that quick ones do not flicker. */
export class Wait {
  /** Whether that moment has passed. */
  isLong = false;
  #timer = 0;
  #element;
  #onLong;

  /** @param {Element} element @param {() => void} onLong */
  constructor(element, onLong) {
    this.#element = element;
    this.#onLong = onLong;
  }

  begin() {
    this.#element.setAttribute("aria-busy", "true");
    this.#timer ||= setTimeout(() => {
      this.isLong = true;
      this.#onLong();
    }, MOMENT);
  }

  end() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.isLong = false;
    this.#element.setAttribute("aria-busy", "false");
  }
}
