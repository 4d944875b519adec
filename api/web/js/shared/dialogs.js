// Questions that need an answer before anything else happens.

import { h } from "./dom.js";
import { formOf } from "./forms.js";

// Resolves once `onSubmit` has gone through. Backing out aborts whatever was waiting for it.
export function ask({ title, inputs = [], submit = "Save", onSubmit = (values) => values, ...options }) {
  return new Promise((resolve, reject) => {
    const dialog = h("dialog", { "aria-label": title });
    dialog.addEventListener("close", () => {
      dialog.remove();
      reject(new DOMException("Backed out.", "AbortError"));
    });
    const form = formOf({
      title,
      inputs,
      submit,
      upFront: 16,
      countsFolded: true,
      ...options,
      onCancel: () => dialog.close(),
      async onSubmit(values) {
        resolve(await onSubmit(values));
        dialog.close();
      },
    });
    dialog.append(form, h("div.trouble", { role: "alert" }));
    document.getElementById("page").append(dialog);
    dialog.showModal();
  });
}

export const confirmed = (title, submit, ...words) =>
  ask({ title, submit, extra: words.map((each) => each && h("p", {}, each)) });
export const textInput = (name, label, length, more) => ({ name, label, type: "text", max_length: length, ...more });
export const choiceInput = (name, label, options, more) => ({ name, label, type: "choice", options, ...more });
