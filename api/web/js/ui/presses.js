// This module makes buttons, and holds the guards that make one press do one thing.

import { h } from "./dom.js";
import { catchAndShowErrors, clearErrors } from "./messages.js";

const DOUBLE_TAP_MS = 800;
const FINGER_PIXELS = 24;
const REACTION_MS = 500;

/**
 * These are the buttons and forms whose last press has not finished.
 * @type {WeakSet<EventTarget>}
 */
const busy = new WeakSet();
/** @type {WeakMap<Element, number>} */
const rearrangedAt = new WeakMap();

/**
 * Wraps the handler of a button or a form. It ignores presses until the last one has finished, and shows any error.
 * @type {(handler: (event: Event) => unknown) => (event: Event) => Promise<void>}
 */
export function guardPress(handler) {
  return catchAndShowErrors(async (event) => {
    event.preventDefault();
    const pressed = /** @type {EventTarget} */ (event.currentTarget);
    if (busy.has(pressed)) return;
    busy.add(pressed);
    clearErrors();
    try {
      await handler(event);
    } finally {
      busy.delete(pressed);
    }
  });
}

/** @type {(label: Child, onPress: () => unknown, attributes?: Values) => HTMLButtonElement} */
export function drawButton(label, onPress, attributes = {}) {
  return h("button", { type: "button", onclick: guardPress(onPress), ...attributes }, label);
}

/**
 * Makes a button that looks like a link.
 * @type {typeof drawButton}
 */
export function drawQuietButton(label, onPress, attributes = {}) {
  return drawButton(label, onPress, { class: "quiet", ...attributes });
}

/**
 * Records that the buttons in an element have just changed, so that a tap meant for the old ones is ignored.
 * @type {(element: Element) => void}
 */
export function noteRearranged(element) {
  rearrangedAt.set(element, performance.now());
}

/** Ignores the second half of a double click or tap, and a key held down. They would hit whatever was just drawn. */
export function ignoreSecondPresses() {
  let lastTap = { x: 0, y: 0, time: -Infinity };
  let isTouch = false;

  /** @type {(event: MouseEvent, pressed: Element) => boolean} */
  function isAccidentalTap(event, pressed) {
    const tap = { x: event.clientX, y: event.clientY, time: performance.now() };
    const isInSameSpot = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < FINGER_PIXELS;
    if (isInSameSpot && tap.time - lastTap.time < DOUBLE_TAP_MS) return true;
    for (let each = pressed.parentElement; each; each = each.parentElement) {
      if (tap.time - (rearrangedAt.get(each) ?? -Infinity) < REACTION_MS) return true;
    }
    lastTap = tap;
    return false;
  }

  /** @param {MouseEvent} event */
  function checkClick(event) {
    if (!(event.target instanceof Element)) return;
    const pressed = event.target.closest("button");
    // A click from the keyboard has a detail of 0.
    if (!pressed || event.detail === 0) return;
    if (event.detail > 1 || (isTouch && isAccidentalTap(event, pressed))) ignore(event);
  }

  /** @param {KeyboardEvent} event */
  function checkKey(event) {
    if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) ignore(event);
  }

  /** @param {PointerEvent} event */
  function notePointer(event) {
    isTouch = event.pointerType === "touch";
  }

  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", checkClick, true);
  addEventListener("keydown", checkKey, true);
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}
