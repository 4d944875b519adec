// Questions that need an answer before anything else happens.

import { h } from "./dom.js";
import { formOf } from "./forms.js";

// Resolves once `onSubmit` has gone through. Backing out aborts whatever was waiting for it.
export function ask({
  title,
  inputs = /** @type {any} */ ([]),
  submit = "Save",
  onSubmit = (values, _changes) => values,
  ...options
}) {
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
      ...options,
      onCancel: () => dialog.close(),
      async onSubmit(values, changes) {
        resolve(await onSubmit(values, changes));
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
export const textInput = (name, label, length, more) => ({
  name,
  label,
  type: "text",
  max_length: length,
  multiline: length > 200,
  ...more,
});
export const choiceInput = (name, label, options, more) => ({ name, label, type: "choice", options, ...more });
export const tickInput = (name, label, more) => ({ name, label, type: "boolean", ...more });
