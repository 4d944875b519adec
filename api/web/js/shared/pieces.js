// The things on the table: dice, odds, pips and clocks.

import { h, spoken } from "./dom.js";

// Which of a 3 × 3 grid's cells hold a pip.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const picture = (selector, label, ...children) =>
  h(selector, { role: "img", "aria-label": label, title: label }, children);

export function die(face, kept = false) {
  return picture(
    kept ? "span.die.kept" : "span.die",
    `${face}${kept ? ", kept" : ""}`,
    times(9, (cell) => h(PIPS[face].includes(cell) ? "i.pip" : "i")),
  );
}

export function devilsDice({ value, tens, ones, match }) {
  return picture(
    match ? "span.devil.match" : "span.devil",
    `The Devil's dice: ${value}${match ? ", a match" : ""}`,
    h("b", {}, tens),
    h("b", {}, ones),
    match && h("em", {}, "Match"),
  );
}

export function rolled({ faces, kept, outcome, devil }, who) {
  return h(
    "div.roll",
    {},
    who && h("small", {}, who),
    faces.map((face, place) => die(face, place === faces.indexOf(kept))),
    outcome && h(`span.stamp.${outcome}`, {}, outcome),
    devil && devilsDice(devil),
  );
}

export const reasons = (sources) =>
  sources.map(({ reason, dice }) => `${dice < 0 ? "−" : "+"}${Math.abs(dice)}\u00a0${spoken(reason)}`).join(", ");

export function oddsBar(odds) {
  /** @type {[string, number][]} */
  const shares = Object.entries(odds).map(([outcome, chance]) => [outcome, Math.round(chance * 100)]);
  return picture(
    "span.odds",
    shares.map(([outcome, share]) => `${share}% ${outcome}`).join(", "),
    shares.map(([outcome, share]) => h(`i.${outcome}`, { style: { flex: share } }, share >= 18 && `${share}%`)),
  );
}

export const oddsKey = () =>
  h(
    "p.odds-key",
    { "aria-hidden": true },
    ["failure", "mixed", "success", "critical"].map((each) => h("span", {}, h(`i.${each}`), each)),
  );

export const pips = (name, filled, boxes) =>
  picture(
    "span.pips",
    `${name} ${filled} of ${boxes}`,
    times(boxes, (box) => h(box < filled ? "i.on" : "i")),
  );

export function clock({ name, filled, segments }, ...more) {
  const face = picture("span.clock", `${name}: ${filled} of ${segments}`);
  face.style.setProperty("--filled", filled);
  face.style.setProperty("--segments", segments);
  return h("figure", {}, face, h("figcaption", {}, name, h("small", {}, `${filled} of ${segments}`), more));
}
