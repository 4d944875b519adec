// The one form. It shows what is true now, remembers what the player changed, and keeps unsent words.
import { controlOf } from "./controls.js";
import { button, fill, h, onePress, quiet } from "./dom.js";
import { draftOf } from "./shelf.js";

export const isEmpty = (value) => value == null || value === "" || value.length === 0;
const isSame = (a, b) =>
  JSON.stringify(a) === JSON.stringify(b) || (isEmpty(a || null) && isEmpty(b || null) && a !== 0 && b !== 0);
const now = (given) => (typeof given === "function" ? given() : given);

// The API names fields, and a person knows them by their labels.
export const inOurWords = (message, inputs) =>
  inputs.reduce(
    (text, { name, label }) =>
      text.replaceAll(`“${name}”`, `“${label}”`).replaceAll(`“${name.split(".")[0]}”`, `“${label}”`),
    message,
  );

export function refreshForms() {
  for (const form of document.forms) form.dispatchEvent(new Event("refresh"));
}

// `inputs` and `current` may be functions, which are asked again whenever the game changes. `key` names its draft.
// `onSubmit` gets all the values, and then only those that were changed. `check(values)` may return [name, complaint].
export function formOf(options) {
  const { title, key = title, submit, onSubmit, onCancel, onChange, check, lead, extra } = options;
  const draft = draftOf(key);
  const [fields, summary, restored] = [h("div.form"), h("summary"), h("div.row")];
  const touched = { ...draft.read(), ...options.chosen };
  let [inputs, usual, controls, drawn] = [[], {}, [], ""];
  const values = () => Object.fromEntries(inputs.map(({ name }, place) => [name, controls[place][1]()]));
  const changes = () =>
    Object.entries(values()).filter(([name, value]) => name in touched && !isSame(value, usual[name]));

  function draw() {
    const current = now(options.current) ?? {};
    // A choice that has no usual value stays on what the player saw, and never slides to its neighbour.
    const seen = values();
    inputs = now(options.inputs);
    usual = Object.fromEntries(inputs.map(({ name, default: first }) => [name, current[name] ?? first]));
    if (drawn !== JSON.stringify([inputs, usual])) {
      drawn = JSON.stringify([inputs, usual]);
      const held = ({ name, type, required }) => usual[name] ?? (type === "choice" && required ? seen[name] : null);
      controls = inputs.map((input) => controlOf(input, input.name in touched ? touched[input.name] : held(input)));
      const those = (isAdvanced) =>
        controls.filter((_, place) => Boolean(inputs[place].advanced) === isAdvanced).map(([each]) => each);
      const more = h("details", { "data-key": "more" }, summary, h("div.fields", {}, those(true)));
      fill(fields, h("div.fields", {}, those(false)), those(true).length > 0 && more);
    }
    changed();
  }

  function touch({ target }) {
    const place = controls.findIndex(([element]) => element.contains(target));
    if (place < 0) return;
    touched[inputs[place].name] = controls[place][1]();
    // Words are kept. Choices belong to this moment.
    draft.write(Object.fromEntries(changes().filter(([name]) => inputOf(name).type === "text")));
    changed();
  }

  const inputOf = (name) => inputs.find((each) => each.name === name);

  function changed() {
    const folded = changes()
      .map(([name]) => inputOf(name))
      .filter(({ advanced }) => advanced);
    summary.textContent = folded.length > 0 ? `More: ${folded.map(({ label }) => label).join(", ")}` : "More";
    for (const control of form.elements) control.setCustomValidity("");
    const [name, complaint] = check?.(values()) ?? [];
    if (name) form.elements[name].setCustomValidity(complaint);
    onChange?.(values());
  }

  function discard() {
    for (const name of Object.keys(draft.read())) delete touched[name];
    draft.clear();
    drawn = "";
    fill(restored);
    draw();
  }

  function reveal(control) {
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
  }

  const onsubmit = onePress(async () => {
    try {
      await onSubmit(values(), Object.fromEntries(changes()));
      draft.clear();
    } catch (error) {
      const [name] = Object.keys(error.fields ?? {});
      if (name === undefined) throw error;
      reveal(form.elements[name]);
      throw new Error(inOurWords(error.message, inputs));
    }
  });
  const form = h(
    "form.form",
    {
      onsubmit,
      oninput: touch,
      onrefresh: draw,
      "aria-label": title,
      onkeydown: ({ key }) => key === "Escape" && onCancel(),
    },
    h("h3", {}, options.heading ?? title),
    lead,
    fields,
    extra,
    h("div.row", {}, h("button.primary", { "data-key": "submit" }, submit), button("Back", onCancel), restored),
  );
  form.addEventListener("invalid", ({ target }) => reveal(target), true);
  draw();
  if (changes().some(([name]) => name in draft.read())) fill(restored, quiet("Discard my unsent words", discard));
  return form;
}
