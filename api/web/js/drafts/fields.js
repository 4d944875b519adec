// These functions make the fields of the page's own forms.

import { formatSlugAsTitle } from "../ui/wording.js";

export const NAME_LENGTH = 200;
export const NARRATION_LENGTH = 10_000;

/** @type {(name: string, label: string, length: number, more?: Partial<Field>) => Field} */
export function makeTextField(name, label, length, more) {
  return { name, label, type: "text", max_length: length, multiline: length > NAME_LENGTH, ...more };
}

/** @type {(name: string, label: string, options: FieldOption[], more?: Partial<Field>) => Field} */
export function makeChoiceField(name, label, options, more) {
  return { name, label, type: "choice", options, ...more };
}

/** @type {(name: string, label: string, more?: Partial<Field>) => Field} */
export function makeCheckboxField(name, label, more) {
  return { name, label, type: "boolean", ...more };
}

/** @type {(name: string, label: string, things: {id: string | number, name: string}[]) => Field[]} */
export function makeMultipleChoiceIfAny(name, label, things) {
  if (things.length === 0) return [];
  return [makeChoiceField(name, label, makeOptionsFromThings(things), { multiple: true })];
}

/** @type {(things: {id: string | number, name: string}[]) => FieldOption[]} */
export function makeOptionsFromThings(things) {
  return things.map(({ id, name }) => ({ value: id, label: name }));
}

/** @type {(slugs: string[]) => FieldOption[]} */
export function makeOptionsFromSlugs(slugs) {
  return slugs.map((slug) => ({ value: slug, label: formatSlugAsTitle(slug) }));
}
