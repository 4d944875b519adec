// This module makes the controls that show an editor's values, one for each field.

import { drawLabelled, h } from "../ui/dom.js";
import { formatCount } from "../ui/wording.js";
import { NAME_LENGTH } from "./fields.js";

const LONGEST_NARROW_OPTION = 14;

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => Values[string]} read
 * @property {(value: Values[string]) => void} write
 */

/**
 * Makes a text box. It has no `maxlength`, which would silently cut a long paste.
 * @type {(field: Field) => Control}
 */
function makeText(field) {
  const attributes = { name: field.name, required: field.required, placeholder: field.placeholder };
  const box = field.multiline ? h("textarea", { rows: 2, ...attributes }) : h("input", attributes);
  const tooLong = h("small.warning.limit", { "aria-live": "polite" });
  return {
    element: h("div.text", {}, drawLabelled(field.label, box), tooLong),
    read: () => box.value,
    write(value) {
      if (box.value !== value) box.value = value;
      tooLong.textContent = describeExcess(field, value);
    },
  };
}

/**
 * Says by how much a text is too long. Returns an empty string for a text that fits.
 * @type {(field: Field, text: string) => string}
 */
export function describeExcess(field, text) {
  const limit = field.max_length;
  if (field.type !== "text" || !limit) return "";
  // Where each line is an item, the limit is a line's.
  const isListOfLines = field.multiline && limit <= NAME_LENGTH;
  const parts = isListOfLines ? text.split("\n") : [text];
  const lengths = parts.map((part) => [...part].length);
  const excess = Math.max(...lengths) - limit;
  if (excess <= 0) return "";
  return `This is ${formatCount(excess, "character")} over the limit of ${limit.toLocaleString("en")}.`;
}

/** @type {(field: Field) => Control} */
function makeNumber({ name, label, required, min, max, default: usual }) {
  const box = h("input", { type: "number", name, required, min, max, placeholder: usual });
  const read = () => (box.value === "" ? null : box.valueAsNumber);
  return {
    element: drawLabelled(label, box),
    read,
    write(value) {
      if (read() !== value) box.value = value ?? "";
    },
  };
}

/** @type {(field: Field) => Control} */
function makeCheckbox({ name, label }) {
  const box = h("input", { type: "checkbox", name });
  return {
    element: h("label.check", {}, box, label),
    read: () => box.checked,
    write(value) {
      box.checked = value;
    },
  };
}

/** @type {(field: Field) => Control} */
function makeSelect(field) {
  const options = field.options ?? [];
  const isWide = options.some(({ label }) => label.length > LONGEST_NARROW_OPTION);
  const blank = h("option", { value: "" }, field.required ? "Choose again" : "—");
  const menu = h(
    isWide ? "select.wide" : "select",
    { name: field.name, required: field.required },
    options.map(({ value, label }) => h("option", { value }, label)),
  );
  return {
    element: drawLabelled(field.label, menu),
    read: () => options.find(({ value }) => String(value) === menu.value)?.value ?? null,
    write(value) {
      const isOptional = !field.required && field.default == null;
      const mayBeBlank = value === null || isOptional;
      if (!mayBeBlank) blank.remove();
      else if (!blank.parentNode) menu.prepend(blank);
      menu.value = value ?? "";
    },
  };
}

/** @type {(field: Field) => Control} */
function makeCheckboxes(field) {
  const ticks = (field.options ?? []).map((option) => ({
    ...option,
    box: h("input", { type: "checkbox", value: option.value }),
  }));
  const labels = ticks.map(({ box, label }) => h("label.check", {}, box, label));
  return {
    element: h("fieldset", { name: field.name }, h("legend", {}, field.label), labels),
    read: () => ticks.filter(({ box }) => box.checked).map(({ value }) => value),
    write(values) {
      for (const { box, value } of ticks) box.checked = values.includes(value);
    },
  };
}

const MAKERS = { text: makeText, integer: makeNumber, boolean: makeCheckbox, choice: makeSelect };

export class Controls {
  #onInput;
  /** @type {Map<string, {description: string, control: Control}>} */
  #byName = new Map();

  /** @param {(values: Values) => void} onInput It is given the one value that the person has changed. */
  constructor(onInput) {
    this.#onInput = onInput;
  }

  /**
   * Returns a field's element, showing this value. The element stays the same for as long as the field does.
   * @type {(field: Field, value: Values[string]) => HTMLElement}
   */
  show(field, value) {
    const description = JSON.stringify(field);
    let kept = this.#byName.get(field.name);
    if (kept?.description !== description) {
      const makeControl = field.multiple ? makeCheckboxes : MAKERS[field.type];
      const control = makeControl(field);
      control.element.oninput = () => this.#onInput({ [field.name]: control.read() });
      kept = { description, control };
      this.#byName.set(field.name, kept);
    }
    kept.control.write(value);
    return kept.control.element;
  }

  /**
   * Finds a field's input element. A refusal may name only the start of a field's name.
   * @type {(name: string) => HTMLInputElement | null | undefined}
   */
  findBox(name) {
    const names = [...this.#byName.keys()];
    const fullName = names.find((each) => each === name || each.startsWith(`${name}.`)) ?? name;
    return this.#byName.get(fullName)?.control.element.querySelector("input, textarea, select");
  }
}
