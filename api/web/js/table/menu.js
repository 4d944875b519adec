// The menu is the column of moves. It shows its buttons, or in their place the one move's form that is open.

import { fill, h } from "../ui/dom.js";
import { noteRearranged } from "../ui/presses.js";

export class Menu {
  buttons = h("div.offers", { tabindex: -1 });
  #formBox = h("section.panel.playing", { hidden: true });
  element = h("div.menu", {}, this.#formBox, this.buttons);

  /**
   * Shows a form in place of the buttons. Returns a function that closes it.
   * @type {(form: HTMLElement, onClose: () => void) => () => void}
   */
  open(form, onClose) {
    const opener = document.activeElement;
    const { scrollTop } = this.element;
    this.#showForm(form);
    this.element.scrollTo({ top: 0 });
    return () => {
      if (!form.isConnected) return;
      const hadFocus = form.contains(document.activeElement) || document.activeElement === document.body;
      this.#showForm(null);
      this.element.scrollTo({ top: scrollTop });
      const isOpenerHere = opener instanceof HTMLElement && this.buttons.contains(opener);
      const focusTarget = isOpenerHere ? opener : this.buttons;
      if (hadFocus) focusTarget.focus({ preventScroll: true });
      onClose();
    };
  }

  /** @param {HTMLElement | null} form */
  #showForm(form) {
    fill(this.#formBox, form);
    this.#formBox.hidden = !form;
    this.buttons.hidden = Boolean(form);
    noteRearranged(this.element);
  }
}
