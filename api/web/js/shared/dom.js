// Builds elements. Strings only ever become text nodes, so nothing that a player writes is parsed as HTML.

export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (value === true && !name.startsWith("aria-")) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// Redraws an element, keeping the keyboard's place and open <details> by their data-key.
export function fill(element, ...children) {
  /** @type {any} */
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const open = new Map([...element.querySelectorAll("details[data-key]")].map((each) => [each.dataset.key, each.open]));
  element.replaceChildren(...present(children));
  for (const each of element.querySelectorAll("[data-key]")) {
    if (open.has(each.dataset.key)) each.open = open.get(each.dataset.key);
    if (each.dataset.key !== focused?.dataset.key) continue;
    each.focus({ preventScroll: true });
    if (focused.selectionStart != null) each.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

// The second half of a double click, or a key held down, would land on whatever has been drawn in the button's place.
export function ignoreSecondPresses() {
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  const within = (event, selector) => event.target.closest?.(selector);
  addEventListener("click", (event) => event.detail > 1 && within(event, "button") && ignore(event), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && !within(event, "textarea") && ignore(event),
    true,
  );
}

// Every button and form goes through this: it does nothing until its last press has finished, and shows a refusal.
export function onePress(handler) {
  let isBusy = false;
  return careful(async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await handler(event);
    } finally {
      isBusy = false;
    }
  });
}

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: onePress(onclick), ...attributes }, label);

export const labelled = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const panel = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);
export const folded = (title, open, ...children) =>
  h("details.panel", { open, "data-key": title }, h("summary", {}, h("h2", {}, title)), children);
export const tag = (text) => h("span.tag", {}, text);
export const percent = (chance) => (chance > 0 && chance < 0.005 ? "under 1%" : `${Math.round(chance * 100)}%`);
export const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
export const spoken = (slug) => slug.replaceAll(/[-_.]/g, " ");
export const titled = (slug) => spoken(slug[0].toUpperCase() + slug.slice(1));

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(h("p", {}, text));
  while (announcer.children.length > 3) announcer.firstChild.remove();
}

export function forgetAnnouncements() {
  document.getElementById("announcer").replaceChildren();
}

export function trouble(text) {
  const box = document.querySelector("dialog[open] .trouble") ?? document.getElementById("trouble");
  fill(box, text && [h("p", {}, text), button("Dismiss", () => trouble())]);
}

const MOVED_ON = ["stale-action", "not-listed"];
const SINCE = "Someone has played since, so nothing was changed. Look again.";

// Wraps an event handler so that a refusal is shown instead of thrown.
export const careful = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    if (error.name !== "AbortError") trouble(MOVED_ON.includes(error.code) ? SINCE : error.message);
  }
};

export const quiet = (label, onclick, attributes) => button(label, onclick, { class: "quiet", ...attributes });

// Makes a loader whose answers are shown only if nothing newer has been asked for.
export function latestOf(load, show) {
  let latest;
  return async (...question) => {
    const asked = Symbol();
    latest = asked;
    const answer = await load(...question);
    if (asked === latest) show(answer);
  };
}
