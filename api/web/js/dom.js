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
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  const open = new Map([...element.querySelectorAll("details[data-key]")].map((each) => [each.dataset.key, each.open]));
  element.replaceChildren(...present(children));
  for (const each of element.querySelectorAll("[data-key]")) {
    if (open.has(each.dataset.key)) each.open = open.get(each.dataset.key);
    if (each.dataset.key === focused) each.focus({ preventScroll: true });
  }
}

// The second half of a double click would land on whatever has been drawn in the button's place.
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: (event) => event.detail < 2 && onclick(event), ...attributes }, label);
export const labelled = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const panel = (title, ...children) => h("section.panel", {}, h("h2", {}, title), children);
export const spoken = (slug) => slug.replaceAll(/[-_.]/g, " ");
export const titled = (slug) => spoken(slug[0].toUpperCase() + slug.slice(1));

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(h("p", {}, text));
  while (announcer.children.length > 3) announcer.firstChild.remove();
}

export function trouble(text) {
  const box = document.querySelector("dialog[open] .trouble") ?? document.getElementById("trouble");
  fill(box, text && [h("p", {}, text), button("Dismiss", () => trouble())]);
}

// Wraps an event handler so that a refusal is shown instead of thrown.
export const careful = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    if (error.name !== "AbortError") trouble(error.message);
  }
};
