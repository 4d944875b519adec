// Buttons, and the guards that make one press do one thing.

import { h } from "./dom.js";
import { clearErrors, showingErrors } from "./messages.js";

const DOUBLE_TAP_MS = 800;
const FINGER_PIXELS = 24;
const REACTION_MS = 500;

/** @type {WeakSet<EventTarget>} The buttons and forms whose last press has not finished. */
const busy = new WeakSet();
/** @type {WeakMap<Element, number>} */
const rearrangedAt = new WeakMap();

/**
 * Every button and form goes through this. It does nothing until its last press has finished, and shows any error.
 * @type {(handler: (event: Event) => unknown) => (event: Event) => Promise<void>}
 */
export function onePress(handler) {
  return showingErrors(async (event) => {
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
export function button(label, onPress, attributes = {}) {
  return h("button", { type: "button", onclick: onePress(onPress), ...attributes }, label);
}

/** @type {typeof button} Makes a button that looks like a link. */
export function quietButton(label, onPress, attributes = {}) {
  return button(label, onPress, { class: "quiet", ...attributes });
}

/** @type {(element: Element) => void} Says that other buttons now stand here, which a finger cannot yet have meant. */
export function noteRearranged(element) {
  rearrangedAt.set(element, performance.now());
}

/** The second half of a double click or a double tap, or a key held down, would land on whatever was just drawn. */
export function ignoreSecondPresses() {
  let lastTap = { x: 0, y: 0, time: -Infinity };
  let isTouch = false;

  /** @type {(event: MouseEvent, pressed: Element) => boolean} */
  function isSlipOfTheFinger(event, pressed) {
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
    const pressed = event.target instanceof Element && event.target.closest("button");
    // A click from the keyboard has a detail of 0.
    if (!pressed || event.detail === 0) return;
    if (event.detail > 1 || (isTouch && isSlipOfTheFinger(event, pressed))) ignore(event);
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
