// One control for each kind of input. Each maker returns an element, and a function that reads its value.

import { h, labelled } from "./dom.js";

const named = ({ name, required = false }) => ({ name, required, "data-key": `input ${name}` });

const MAKERS = {
  text(input, value) {
    // Where each line is an item, the limit is a line's.
    const attributes = {
      ...named(input),
      maxlength: input.max_length > 200 || !input.multiline ? input.max_length : null,
    };
    const control = input.multiline ? h("textarea", { rows: 2, ...attributes }) : h("input", attributes);
    control.value = value ?? "";
    return [labelled(input.label, control), () => control.value];
  },
  integer(input, value) {
    const control = h("input", { type: "number", ...named(input), min: input.min, max: input.max, value });
    return [labelled(input.label, control), () => (control.value === "" ? null : control.valueAsNumber)];
  },
  boolean({ name, label }, value) {
    const control = h("input", { type: "checkbox", ...named({ name }), checked: Boolean(value) });
    return [h("label.check", {}, control, label), () => control.checked];
  },
  choice(input, value) {
    // What was chosen may be gone. The form must then ask again, and not point at something else.
    const isGone = value != null && !input.options.some((each) => each.value === value);
    const blank = isGone && input.required ? { value, label: "Choose again" } : { value: null, label: "—" };
    const options = (input.required || input.default != null) && !isGone ? input.options : [blank, ...input.options];
    const option = (each) =>
      h("option", { value: each === blank ? "" : each.value, selected: each.value === value }, each.label);
    const control = h(
      options.some(({ label }) => label.length > 14) ? "select.wide" : "select",
      named(input),
      options.map(option),
    );
    return [labelled(input.label, control), () => options[control.selectedIndex].value];
  },
  several({ name, label, options }, values) {
    const boxes = options.map((each) =>
      MAKERS.boolean({ name: `${name} ${each.value}`, label: each.label }, values?.includes(each.value)),
    );
    const read = () => options.filter((_, place) => boxes[place][1]()).map((each) => each.value);
    return [
      h(
        "fieldset",
        { name },
        h("legend", {}, label),
        boxes.map(([element]) => element),
      ),
      read,
    ];
  },
};

export const controlOf = (input, value) => MAKERS[input.multiple ? "several" : input.type](input, value);
