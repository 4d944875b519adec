// These functions make the fields of the page's own forms.

import { titled } from "../ui/wording.js";

export const NAME_LENGTH = 200;
export const NARRATION_LENGTH = 10_000;

/** @type {(name: string, label: string, length: number, more?: Partial<Field>) => Field} */
export function textField(name, label, length, more) {
  return { name, label, type: "text", max_length: length, multiline: length > NAME_LENGTH, ...more };
}

/** @type {(name: string, label: string, options: FieldOption[], more?: Partial<Field>) => Field} */
export function choiceField(name, label, options, more) {
  return { name, label, type: "choice", options, ...more };
}

/** @type {(name: string, label: string, more?: Partial<Field>) => Field} */
export function tickField(name, label, more) {
  return { name, label, type: "boolean", ...more };
}

/** @type {(name: string, label: string, things: {id: string | number, name: string}[]) => Field[]} */
export function pickFieldIfAny(name, label, things) {
  if (things.length === 0) return [];
  return [choiceField(name, label, optionsForThings(things), { multiple: true })];
}

/** @type {(things: {id: string | number, name: string}[]) => FieldOption[]} */
export function optionsForThings(things) {
  return things.map(({ id, name }) => ({ value: id, label: name }));
}

/** @type {(slugs: string[]) => FieldOption[]} */
export function optionsForSlugs(slugs) {
  return slugs.map((slug) => ({ value: slug, label: titled(slug) }));
}
