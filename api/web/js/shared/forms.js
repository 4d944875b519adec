// Turns `inputs` into a form, and the filled-in form into a body.

import { controlOf } from "./controls.js";
import { button, careful, h } from "./dom.js";

const NO_DRAFT = { read: () => ({}), write() {}, clear() {} };
export const isEmpty = (value) => value == null || value === "" || value.length === 0;

export function setAt(body, name, value) {
  const path = name.split(".");
  path.slice(0, -1).reduce((holder, step) => (holder[step] ??= {}), body)[path.at(-1)] = value;
}

export function bodyOf(base, values) {
  const body = structuredClone(base);
  for (const [name, value] of Object.entries(values)) {
    if (isEmpty(value)) continue;
    if (name === "members.character") body.members = value.map((character) => ({ character }));
    else setAt(body, name, value);
  }
  return body;
}

// The API names fields, and a person knows them by their labels.
export const inOurWords = (message, inputs) =>
  inputs.reduce(
    (text, { name, label }) =>
      text.replaceAll(`“${name}”`, `“${label}”`).replaceAll(`“${name.split(".")[0]}”`, `“${label}”`),
    message,
  );

// What is typed is kept in `draft` until it has been sent. Inputs after the first `upFront` are folded away, and
// unless `countsFolded`, they count only while they can be seen. `check(values)` may return [name, complaint].
export function formOf(options) {
  const { title, inputs, draft = NO_DRAFT, submit, onSubmit, onCancel, onChange, check, lead, extra } = options;
  const { upFront = 9, current = {}, countsFolded = false } = options;
  const saved = { ...current, ...draft.read() };
  const controls = inputs.map((input) => controlOf(input, input.name in saved ? saved[input.name] : input.default));
  const elements = controls.map(([element]) => element);
  const isSet = ({ name, default: usual }) => !isEmpty(saved[name]) && saved[name] !== usual;
  const summary = h("summary", {}, "More");
  const more = h(
    "details",
    { open: !countsFolded && inputs.slice(upFront).some(isSet), ontoggle: () => changed() },
    summary,
    h("div.fields", {}, elements.slice(upFront)),
  );

  const typed = (shown = inputs) => Object.fromEntries(shown.map((input, place) => [input.name, controls[place][1]()]));
  const values = () => typed(more.open || countsFolded ? inputs : inputs.slice(0, upFront));

  function changed() {
    if (!form.isConnected && form.dataset.begun) return;
    form.dataset.begun = true;
    draft.write(values());
    summary.textContent = more.open || countsFolded ? "More" : "More (counts only while open)";
    for (const control of form.elements) control.setCustomValidity("");
    const [name, complaint] = check?.(values()) ?? [];
    if (name) form.elements[name].setCustomValidity(complaint);
    onChange?.(values());
  }

  function reveal(control) {
    if (more.contains(control)) more.open = true;
    control?.focus();
  }

  const onsubmit = careful(async (event) => {
    event.preventDefault();
    try {
      await onSubmit(values());
      draft.clear();
    } catch (error) {
      reveal(form.elements[error.errors?.[0]?.pointer.slice(2).replaceAll("/", ".")]);
      throw error.errors ? new Error(inOurWords(error.message, inputs)) : error;
    }
  });
  const form = h(
    "form.form",
    { onsubmit, oninput: changed, "aria-label": title, onkeydown: ({ key }) => key === "Escape" && onCancel() },
    h("h3", {}, options.heading ?? title),
    lead,
    h("div.fields", {}, elements.slice(0, upFront)),
    elements.length > upFront && more,
    extra,
    h("div.row", {}, h("button.primary", { "data-key": "submit" }, submit), button("Back", onCancel)),
  );
  form.addEventListener("invalid", ({ target }) => reveal(target), true);
  changed();
  return form;
}
