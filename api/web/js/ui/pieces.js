// This module draws the things on the table: dice, odds, pips and clocks.

import { h } from "./dom.js";
import { formatSlug } from "./wording.js";

/** This lists, for each face, the cells of a 3 × 3 grid that hold a pip. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MIN_LABELLED_SHARE = 18;

/** @type {(count: number, make: (index: number) => Child) => Child[]} */
function repeat(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** @type {(selector: string, label: string, ...children: Child[]) => HTMLElement} */
function drawPicture(selector, label, ...children) {
  return h(selector, { role: "img", "aria-label": label, title: label }, children);
}

/** @type {(face: number, isKept?: boolean) => HTMLElement} */
export function drawDie(face, isKept = false) {
  const cells = repeat(9, (cell) => h(PIPS[face].includes(cell) ? "i.pip" : "i"));
  if (isKept) return drawPicture("span.die.kept", `${face}, kept`, cells);
  return drawPicture("span.die", `${face}`, cells);
}

/** @param {Schemas["Devil"]} devil */
export function drawDevilsDice({ value, tens, ones, match }) {
  const dice = [h("b", {}, tens), h("b", {}, ones)];
  if (!match) return drawPicture("span.devil", `The Devil's dice: ${value}`, dice);
  return drawPicture("span.devil.match", `The Devil's dice: ${value}, a match`, dice, h("em", {}, "Match"));
}

/** @type {(roll: Schemas["Roll"], options?: {who?: string, isJudged?: boolean}) => HTMLElement} */
export function drawRolledDice({ faces, kept, outcome, devil }, { who, isJudged = true } = {}) {
  return h(
    "div.roll",
    {},
    who && h("small", {}, who),
    faces.map((face, place) => drawDie(face, place === faces.indexOf(kept))),
    isJudged && h(`span.stamp.${outcome}`, {}, outcome),
    devil && drawDevilsDice(devil),
  );
}

/** @param {Schemas["Source"][]} sources */
export function describeSources(sources) {
  const parts = sources.map(({ reason, dice }) => {
    const sign = dice < 0 ? "−" : "+";
    return `${sign}${Math.abs(dice)}\u00a0${formatSlug(reason)}`;
  });
  return parts.join(", ");
}

/** @param {Schemas["Odds"]} odds */
export function drawOddsBar(odds) {
  const shares = Object.entries(odds).map(([outcome, chance]) => ({ outcome, share: Math.round(chance * 100) }));
  const label = shares.map(({ outcome, share }) => `${share}% ${outcome}`).join(", ");
  const segments = shares.map(({ outcome, share }) => {
    const caption = share >= MIN_LABELLED_SHARE && `${share}%`;
    return h(`i.${outcome}`, { style: { flex: share } }, caption);
  });
  return drawPicture("span.odds", label, segments);
}

export function drawOddsKey() {
  const keys = ["failure", "mixed", "success", "critical"].map((each) => h("span", {}, h(`i.${each}`), each));
  return h("p.odds-key", { "aria-hidden": true }, keys);
}

/** @type {(name: string, filled: number, boxes: number) => HTMLElement} */
export function drawPips(name, filled, boxes) {
  const marks = repeat(boxes, (box) => h(box < filled ? "i.on" : "i"));
  return drawPicture("span.pips", `${name} ${filled} of ${boxes}`, marks);
}

/** @type {(clock: {name: string, filled: number, segments: number}, ...caption: Child[]) => HTMLElement} */
export function drawClock({ name, filled, segments }, ...caption) {
  const face = drawPicture("span.clock", `${name}: ${filled} of ${segments}`);
  face.style.setProperty("--filled", String(filled));
  face.style.setProperty("--segments", String(segments));
  return h("figure", {}, face, h("figcaption", {}, name, h("small", {}, `${filled} of ${segments}`), caption));
}
