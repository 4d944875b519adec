// These helpers put values into words.

/** @type {(chance: number) => string} */
export function formatPercent(chance) {
  if (chance > 0 && chance < 0.005) return "under 1%";
  if (chance > 0.995 && chance < 1 - 1e-9) return "over 99%";
  return `${Math.round(chance * 100)}%`;
}

/** @type {(text: string, length: number) => string} */
export function clip(text, length) {
  const characters = [...text];
  if (characters.length <= length) return text;
  const start = characters.slice(0, length - 1).join("");
  return `${start}…`;
}

/** @type {(slug: string) => string} */
export function formatSlug(slug) {
  return slug.replaceAll(/[-_.]/g, " ");
}

/** @type {(slug: string) => string} */
export function formatSlugAsTitle(slug) {
  return formatSlug(slug[0].toUpperCase() + slug.slice(1));
}

/** @type {(names: string[]) => string} */
export function joinWithAnd(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @type {(count: number, noun: string, plural?: string) => string} */
export function formatCount(count, noun, plural = `${noun}s`) {
  const word = count === 1 ? noun : plural;
  return `${count.toLocaleString("en")} ${word}`;
}
