// Turns `inputs` into a form, and the filled-in form into a body.

import { button, careful, h, labelled } from "./dom.js";

const NO_DRAFT = { read: () => ({}), write() {}, clear() {} };
const isEmpty = (value) => value == null || value === "" || value.length === 0;

export function bodyOf(base, values) {
  const body = structuredClone(base);
  for (const [name, value] of Object.entries(values)) {
    const path = name.split(".");
    if (isEmpty(value)) continue;
    if (name === "members.character") body.members = value.map((character) => ({ character }));
    else path.slice(0, -1).reduce((holder, step) => (holder[step] ??= {}), body)[path.at(-1)] = value;
  }
  return body;
}

// Each maker returns an element, and a function that reads its value.
const CONTROLS = {
  text(input, value) {
    const attributes = { required: input.required, maxlength: input.max_length };
    const control = input.max_length > 200 ? h("textarea", { rows: 2, ...attributes }) : h("input", attributes);
    control.value = value ?? "";
    return [labelled(input.label, control), () => control.value];
  },
  integer({ label, required, min, max }, value) {
    const control = h("input", { type: "number", required, min, max, value });
    return [labelled(label, control), () => (control.value === "" ? null : control.valueAsNumber)];
  },
  boolean(input, value) {
    const control = h("input", { type: "checkbox", checked: Boolean(value) });
    return [h("label.check", {}, control, input.label), () => control.checked];
  },
  choice(input, value) {
    const options = input.required || input.default != null ? input.options : [{ value: null, label: "—" }, ...input.options];
    const control = h("select", {}, options.map((each) => h("option", { selected: each.value === value }, each.label)));
    return [labelled(input.label, control), () => options[control.selectedIndex].value];
  },
  several({ label, options }, values) {
    const boxes = options.map((each) => CONTROLS.boolean(each, values?.includes(each.value)));
    const read = () => options.filter((_, place) => boxes[place][1]()).map((each) => each.value);
    return [h("fieldset", {}, h("legend", {}, label), boxes.map(([element]) => element)), read];
  },
};

// What is typed is kept in `draft` until it has been sent. Inputs after the first `upFront` are folded away.
export function formOf({ title, inputs, draft = NO_DRAFT, submit, onSubmit, onCancel, onChange, extra, upFront = 9, current = {} }) {
  const saved = { ...current, ...draft.read() };
  const controls = inputs.map((input) =>
    CONTROLS[input.multiple ? "several" : input.type](input, input.name in saved ? saved[input.name] : input.default));
  const values = () => Object.fromEntries(inputs.map((input, place) => [input.name, controls[place][1]()]));
  const elements = controls.map(([element]) => element);
  const oninput = () => {
    draft.write(values());
    onChange?.(values());
  };
  const onsubmit = careful(async (event) => {
    event.preventDefault();
    await onSubmit(values());
    draft.clear();
  });
  onChange?.(values());
  return h("form.form", { onsubmit, oninput, "aria-label": title, onkeydown: ({ key }) => key === "Escape" && onCancel() },
    h("h3", {}, title),
    h("div.fields", {}, elements.slice(0, upFront)),
    elements.length > upFront && h("details", { "data-key": "more" }, h("summary", {}, "More"), h("div.fields", {}, elements.slice(upFront))),
    extra,
    h("div.row", {}, h("button.primary", {}, submit), button("Back", onCancel)));
}
