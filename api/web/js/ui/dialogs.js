// These dialogs ask questions that need an answer before anything else happens. They hold no typed words: those are for
// drafts/.

import { findPart, h } from "./dom.js";
import { makeAbortError } from "./messages.js";
import { drawButton, guardPress } from "./presses.js";

/**
 * Opens a modal dialog. Returns a function that closes it.
 * @type {(title: string, content: Child, onClose: () => void) => () => void}
 */
export function openDialog(title, content, onClose) {
  const dialog = h("dialog", { "aria-label": title }, content, h("div.trouble", { role: "alert" }));
  function close() {
    if (!dialog.isConnected) return;
    dialog.close();
    dialog.remove();
    onClose();
  }
  dialog.oncancel = close;
  dialog.onclose = close;
  findPart("#page").append(dialog);
  dialog.showModal();
  return close;
}

/**
 * Resolves to the label of the answer that was chosen. Backing out stops whatever was waiting for it.
 * @type {(title: string, answers: string[], ...content: Child[]) => Promise<string>}
 */
export function choose(title, answers, ...content) {
  return new Promise((resolve, reject) => {
    /** @param {string} answer */
    function finish(answer) {
      resolve(answer);
      close();
    }
    const [first, ...others] = answers;
    const form = h(
      "form.form",
      { "aria-label": title, onsubmit: guardPress(() => finish(first)) },
      h("h3", {}, title),
      content.map((each) => (each && typeof each === "string" ? h("p", {}, each) : each)),
      h(
        "div.row.buttons",
        {},
        h("button.primary", {}, first),
        others.map((answer) => drawButton(answer, () => finish(answer))),
        first !== "Done" && drawButton("Back", () => close()),
      ),
    );
    const close = openDialog(title, form, () => reject(makeAbortError()));
  });
}

/** @type {(title: string, answer: string, ...content: Child[]) => Promise<string>} */
export function confirm(title, answer, ...content) {
  return choose(title, [answer], ...content);
}

/**
 * Shows a message. Resolves however it is closed.
 * @type {(title: string, ...content: Child[]) => Promise<unknown>}
 */
export function showDialog(title, ...content) {
  return choose(title, ["Done"], ...content).catch(() => {});
}
