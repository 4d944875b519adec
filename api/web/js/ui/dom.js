// This module builds and redraws elements. Strings only ever become text nodes, so nothing that a player writes is
// parsed as HTML.

/**
 * Makes an element from a tag with classes, such as "p.warning".
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Values} attributes
 * @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...listNodes(children));
  return /** @type {ElementFor<Selector>} */ (element);
}

/** @type {(element: HTMLElement, name: string, value: Values[string]) => void} */
function setAttribute(element, name, value) {
  if (value == null) return;
  if (name.startsWith("on")) {
    Object.assign(element, { [name]: value });
  } else if (name === "style") {
    for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, setting);
  } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    element.toggleAttribute(name, value);
  } else {
    element.setAttribute(name, value);
  }
}

/** @type {(child: Child) => Node[]} */
function listNodes(child) {
  if (Array.isArray(child)) return child.flatMap(listNodes);
  if (child instanceof Node) return [child];
  if (child || child === 0) return [document.createTextNode(String(child))];
  return [];
}

/**
 * Puts these very nodes in an element. Those that are there already stay in place, with their focus and caret.
 * @type {(element: HTMLElement, ...children: Child[]) => void}
 */
export function fill(element, ...children) {
  keepFocusIn(element, () => arrange(element, listNodes(children)));
}

/**
 * Makes an element look like these nodes, by changing only what differs. So a button stays under the finger that is on
 * it, and folds, focus and selections last. The nodes that are given may be thrown away: keep no reference to them.
 * Siblings are matched by their `data-key`, or else by their order.
 * @type {(element: HTMLElement, ...children: Child[]) => void}
 */
export function redraw(element, ...children) {
  keepFocusIn(element, () => updateChildren(element, listNodes(children)));
}

/** @type {(parent: Node, wanted: Node[]) => void} */
function updateChildren(parent, wanted) {
  /** @type {Map<string, Node[]>} */
  const reusable = new Map();
  for (const node of parent.childNodes) {
    const alike = reusable.get(identify(node)) ?? [];
    alike.push(node);
    reusable.set(identify(node), alike);
  }
  const nodes = wanted.map((node) => {
    const old = reusable.get(identify(node))?.shift();
    if (old) update(old, node);
    return old ?? node;
  });
  arrange(parent, nodes);
}

/** @type {(node: Node) => string} */
function identify(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  // A button with no key is known by its words, so that it never turns into another.
  const usualKey = node instanceof HTMLButtonElement ? node.textContent : node.className;
  return `${node.nodeName} ${node.dataset.key ?? usualKey}`;
}

/** @type {(old: Node, wanted: Node) => void} */
function update(old, wanted) {
  if (!(old instanceof HTMLElement && wanted instanceof HTMLElement)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    // The page's security policy allows a style to be set only in this way.
    if (name === "style") old.style.cssText = wanted.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  old.onclick = wanted.onclick;
  updateChildren(old, [...wanted.childNodes]);
}

/** @type {(parent: Node, nodes: Node[]) => void} */
function arrange(parent, nodes) {
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) {
    if (!kept.has(node)) node.remove();
  }
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * If a change takes away what had the keyboard's focus, the focus goes to the nearest thing that is left.
 * @type {(element: HTMLElement, change: () => void) => void}
 */
function keepFocusIn(element, change) {
  const focused = document.activeElement;
  const ancestors = [];
  if (focused instanceof HTMLElement && element.contains(focused)) {
    /** @type {HTMLElement | null} */
    let ancestor = focused;
    while (ancestor) {
      ancestors.push(ancestor);
      ancestor = ancestor.parentElement;
    }
  }
  change();
  if (ancestors.length === 0 || document.activeElement === focused) return;
  const nearest = ancestors.find((each) => each.isConnected && each.clientHeight > 0);
  if (!nearest) return;
  if (nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}

/**
 * Finds a part of index.html.
 * @type {(selector: string) => HTMLElement}
 */
export function findPart(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @type {(label: string, control: Child) => HTMLElement} */
export function drawLabelled(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export function drawPanel(title, ...children) {
  return h("section.panel", { "data-key": title }, h("h2", {}, title), children);
}

/** @type {(title: string, isOpen: boolean, ...children: Child[]) => HTMLElement} */
export function drawFoldedPanel(title, isOpen, ...children) {
  return h("details.panel", { open: isOpen, "data-key": title }, h("summary", {}, h("h2", {}, title)), children);
}

/** @type {(text: string) => HTMLElement} */
export function drawTag(text) {
  return h("span.tag", {}, text);
}

/** @type {(label: string) => HTMLInputElement} */
export function makeSearchBox(label) {
  return h("input", { type: "search", maxlength: 200, placeholder: label, "aria-label": label });
}

/** @type {(element: Element | null) => element is HTMLTextAreaElement | HTMLInputElement} */
export function isTextBox(element) {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.type === "text");
}

/**
 * Makes a change that may add something above the control in use, and then scrolls so that the control stays put.
 * @param {() => void} change
 */
export function keepFocusStill(change) {
  const focused = document.activeElement;
  const scroller = focused?.closest("dialog, .menu");
  if (!focused || !(scroller instanceof HTMLElement)) return change();
  const { top } = focused.getBoundingClientRect();
  const { offsetHeight, scrollHeight } = scroller;
  change();
  if (scroller.scrollHeight <= scrollHeight || !focused.isConnected) return;
  if (scroller instanceof HTMLDialogElement) scroller.style.height = `${offsetHeight}px`;
  scroller.scrollBy({ top: focused.getBoundingClientRect().top - top });
}
