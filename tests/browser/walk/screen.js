// Describes what a person can see and reach on the page. Given a button's description, it returns that button instead.
(wanted) => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const seen = (selector, within) => all(selector, within).filter((element) => element.checkVisibility());
  const dialog = all("dialog[open]").at(-1);
  const ZONES = ["dialog", ".unsent", ".composer", ".menu", "nav", ".story", ".sheet"];
  const zoneOf = (element) => ZONES.find((zone) => element.closest(zone))?.replace(".", "") ?? "page";

  const wordsOf = (item) => seen(".narration", item).map((words) => words.textContent);

  function fieldOf(control) {
    const field = { name: control.name, is_invalid: !control.validity.valid };
    if (control.matches("fieldset")) {
      const boxes = all("input", control);
      const ticked = boxes.filter((box) => box.checked);
      return { ...field, kind: "set", value: ticked.map((box) => box.value), options: boxes.map((box) => box.value) };
    }
    if (control.matches("select")) {
      return { ...field, kind: "select", value: control.value, options: [...control.options].map(({ value }) => value) };
    }
    if (control.type === "checkbox") return { ...field, kind: "tick", value: control.checked };
    if (control.type === "number") {
      const least = Number(control.min || 0);
      const most = Math.min(Number(control.max || 4), least + 4);
      const options = Array.from({ length: most - least + 1 }, (_, place) => String(least + place));
      return { ...field, kind: "number", value: control.value, options };
    }
    return { ...field, kind: "text", value: control.value };
  }

  function formOf(form, place) {
    const controls = all("fieldset[name], input[name], select[name], textarea[name]", form).filter(
      (control) => !control.parentElement.closest("fieldset[name], [hidden]") && !control.matches(":disabled, [readonly], [hidden]"),
    );
    return {
      place,
      zone: zoneOf(form),
      title: form.getAttribute("aria-label") ?? "",
      is_seen: form.checkVisibility(),
      is_in_reach: !dialog || dialog.contains(form),
      is_changed: seen(".changed", form).length > 0,
      fields: controls.map(fieldOf),
    };
  }

  const pressable = seen("button:enabled, summary", dialog ?? document.querySelector("main"));
  const counts = new Map();
  const buttons = pressable.map((element) => {
    const zone = zoneOf(element);
    const label = element.getAttribute("aria-label") ?? (element.querySelector("strong") ?? element).textContent.trim();
    const nth = counts.get(zone + label) ?? 0;
    counts.set(zone + label, nth + 1);
    return {
      zone,
      label,
      nth,
      is_fold: element.matches("summary"),
      is_submit: element.matches("form button.primary"),
      outtake: element.closest("li.undone")?.textContent ?? "",
      seq: Number(element.closest("li.undone")?.dataset.seq ?? 0),
    };
  });
  if (wanted) {
    return pressable[buttons.findIndex((each) => ["zone", "label", "nth"].every((key) => each[key] === wanted[key]))];
  }
  return JSON.stringify({
    forms: all(".composer, form:not(.composer *)").map(formOf),
    buttons,
    drafts: seen(".unsent li.draft").map(wordsOf),
    waiting: seen(".unsent li.waiting").map(wordsOf),
    dialog: dialog?.textContent ?? null,
    is_busy: document.body.matches(".busy"),
    has_unanswered: seen(".unsent li").some((item) => item.textContent.includes("may not have been sent")),
    is_audience_unfolded: document.querySelector(".composer details[open]") !== null,
    is_drawn: document.querySelector("nav") !== null,
    text: [document.documentElement.outerHTML, ...all("input, textarea").map(({ value }) => value)].join("\n"),
  });
};
