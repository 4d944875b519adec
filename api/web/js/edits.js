// Edits are not plays, so `next` does not list them. Their forms come from the OpenAPI document instead.

import { reference } from "./api.js";
import { button, careful, h, titled } from "./dom.js";
import { bodyOf, formOf } from "./forms.js";

function inputsOf(schemas, { properties, required = [] }, prefix = "") {
  return Object.entries(properties).flatMap(([name, property]) => {
    const schema = property.anyOf?.[0] ?? property;
    const input = { name: prefix + name, label: titled(prefix.replace(/^\w+\./, "") + name), required: required.includes(name) };
    if (schema.$ref) return inputsOf(schemas, schemas[schema.$ref.split("/").pop()], `${input.name}.`);
    if (schema.enum) return { ...input, type: "choice", options: schema.enum.map((value) => ({ value, label: titled(value) })) };
    if (name === "note" || schema.type === "array") return [];
    return { ...input, type: schema.type === "string" ? "text" : schema.type, min: schema.minimum, max: schema.maximum, max_length: schema.maxLength };
  }).sort((a, b) => b.required - a.required);
}

// A number that has been rubbed out is sent as null.
const cleared = (values) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value === null && !name.includes(".")));

export function dialogWith(title, makeForm) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(makeForm(() => dialog.close()), h("div.trouble", { role: "alert" }));
  document.getElementById("page").append(dialog);
  dialog.showModal();
}

// A button that opens the form for one request schema. Only what has been changed is sent.
export function editButton(game, { label, title = label, schema, method = "PATCH", path, now = {} }) {
  const open = async () => {
    const { schemas } = (await reference("/openapi.json")).components;
    const inputs = inputsOf(schemas, schemas[schema]);
    const current = Object.fromEntries(inputs.map(({ name }) => [name, name.split(".").reduce((at, step) => at?.[step], now)]));
    const changed = (values) => Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== (current[name] ?? null)));
    dialogWith(title, (close) =>
      formOf({
        title, inputs, current, submit: "Save", upFront: 16, onCancel: close,
        onSubmit: (values) => game.play(method, game.path + path, { ...cleared(changed(values)), ...bodyOf({}, changed(values)) }).then(close),
      }));
  };
  return button(label, careful(open), { class: "quiet", "aria-label": title, "data-key": `edit ${path}` });
}

export const commandButton = (game, label, method, path, body, attributes) =>
  button(label, careful(() => game.play(method, game.path + path, body)), { class: "quiet", ...attributes });
