// The Legion's sheet: its roster, clocks, tracks and open consequences.

import { ask, choiceInput, textInput, tickInput } from "../shared/dialogs.js";
import { h, panel, quiet, spoken, tag, titled } from "../shared/dom.js";
import { commandButton, editButton, removeButton } from "../shared/edits.js";
import { clock, pips } from "../shared/pieces.js";

export const nameOf = (game, id) => game.state.characters.find((each) => each.id === id)?.name ?? "someone";
const WORDS = ["name", "notes", "abilities", "items", "traumas"];
const FALLEN_SHOWN = 5;
const found = (game, list, id) => () => game.state[list].find((each) => each.id === id);

const isActive = ({ status }) => status === "active";

// A soldier is picked by name, from among the active and any fallen helper who is still on a sheet.
const byName = (game) => (inputs) => {
  const { characters } = game.state;
  const helpers = new Set(characters.map((each) => each.assisted_by));
  const options = characters
    .filter((each) => isActive(each) || helpers.has(each.id))
    .map(({ id, name }) => ({ value: id, label: name }));
  return inputs.map((input) =>
    ["character", "assisted_by"].includes(input.name) ? choiceInput(input.name, input.label, options) : input,
  );
};
const edit = (game, form) => game.role === "owner" && editButton(game, { label: "Edit", adapt: byName(game), ...form });
const remove = (game, what, path) => game.role === "owner" && removeButton(game, what, path);
const add = (game, label, schema, path) => edit(game, { label, schema, path, method: "POST" });
const marks = (holder, ...names) => names.filter((name) => holder[name]).map((name) => tag(`${name} ${holder[name]}`));

export function legionOf(game) {
  const { clocks, setups, tracks, time_clocks: seasons } = game.state;
  const editClock = (now) => [
    edit(game, {
      title: `Edit ${now.name}`,
      schema: "ClockEdit",
      path: `/clocks/${now.id}`,
      now: found(game, "clocks", now.id),
    }),
    " ",
    remove(game, now.name, `/clocks/${now.id}`),
  ];
  const time = () => game.state.time_clocks.reduce((sum, each) => sum + each.filled, 0);
  return [
    missionOf(game),
    panel(
      "Roster",
      rosterOf(game),
      setups.map(({ id, character, benefit }) =>
        h(
          "p.chip",
          {},
          `Setup ${id} by ${nameOf(game, character)}: ${benefit} `,
          remove(game, `setup ${id}`, `/setups/${id}`),
        ),
      ),
      add(game, "Add a character", "NewCharacter", "/characters"),
    ),
    (clocks.length > 0 || game.role === "owner") &&
      panel(
        "Clocks",
        h(
          "div.clocks",
          {},
          clocks.map((each) => clock(each, editClock(each))),
        ),
        game.role === "owner" && quiet("Add a clock", () => addClock(game)),
      ),
    panel(
      "The march",
      h(
        "dl.tracks",
        {},
        Object.entries(tracks).map(([name, value]) => h("div", {}, h("dt", {}, titled(name)), h("dd", {}, value))),
      ),
      h(
        "div.clocks.seasons",
        {},
        seasons.map((each) => clock(each, each.filled === each.segments && h("em", {}, each.omen))),
      ),
      edit(game, {
        label: "Set the tracks",
        schema: "TracksEdit",
        path: "/tracks",
        now: () => ({ ...game.state, ...game.state.tracks, time: time() }),
      }),
      game.role === "owner" && quiet("Count the stores", () => stock(game)),
    ),
  ];
}

// A long roll of the fallen is folded away.
function rosterOf(game) {
  const { characters } = game.state;
  const sheet = (each) => soldier(game, each);
  const list = (soldiers) => h("ul.plain", {}, soldiers.map(sheet));
  const fallen = characters.filter((each) => !isActive(each));
  if (fallen.length <= FALLEN_SHOWN) return list(characters);
  const summary = h("summary", {}, `The fallen (${fallen.length})`);
  return [list(characters.filter(isActive)), h("details", { "data-key": "the fallen" }, summary, list(fallen))];
}

// A secret clock is a secret card's, so it hangs on the board.
function addClock(game) {
  const inputs = [
    textInput("name", "Name", 200, { required: true }),
    { name: "segments", label: "Segments", type: "integer", min: 2, max: 12, default: 6, required: true },
    tickInput("secret", "Secret: it goes on the Board, where only you see it"),
  ];
  const onSubmit = ({ name, segments, secret }) =>
    secret
      ? game.do("POST", "dossier", { kind: "thread", name, secret, clock: { segments } })
      : game.do("POST", "clocks", { name, segments });
  return ask({ title: "Add a clock", inputs, onSubmit });
}

// A player's own soldiers. The game master's are whoever has a consequence waiting, or else the Legion's tracks.
export function vitalsOf(game) {
  const { characters, consequences, you, tracks } = game.state;
  const ids = you.characters.length > 0 ? you.characters : consequences.map((each) => each.character);
  const line = ({ name, stress, stress_boxes, trauma, trauma_boxes, harm }) =>
    h(
      "small",
      {},
      h("b", {}, name),
      ` Stress ${stress} of ${stress_boxes} · Trauma ${trauma} of ${trauma_boxes}`,
      harm.map(({ level }) => ` · Harm ${level}`),
    );
  const shown = characters.filter(({ id }) => ids.includes(id)).map(line);
  return shown.length > 0
    ? shown
    : h(
        "small",
        {},
        Object.entries(tracks)
          .map(([name, value]) => `${titled(name)} ${value}`)
          .join(" · "),
      );
}

function stock(game) {
  const inputs = [
    textInput("name", "What, such as food", 40, { required: true }),
    { name: "count", label: "How many (blank removes it)", type: "integer", min: 0 },
  ];
  return ask({
    title: "The stores",
    inputs,
    onSubmit: ({ name, count }) => game.do("PATCH", "/tracks", { stores: { [name.trim().toLowerCase()]: count } }),
  });
}

function missionOf(game) {
  const { mission, campaign_actions: actions, stores, outcome } = game.state;
  const stocked = Object.entries(stores).map(([name, count]) => tag(`${name} ${count}`));
  return (
    (mission || actions > 0 || outcome || stocked.length > 0) &&
    panel(
      mission ? "On a mission" : "Between missions",
      outcome && h("p.warning", {}, "The last clock is full: the Legion is too late."),
      mission && [
        h("b", {}, mission.goal),
        h(
          "small",
          {},
          `${mission.squad.map((id) => nameOf(game, id)).join(", ")}. They began in a ${mission.position} position.`,
        ),
      ],
      actions > 0 && h("p", {}, `Free campaign actions: ${actions}`),
      stocked.length > 0 && h("div", {}, stocked),
    )
  );
}

function soldier(game, now) {
  const { id, name, status, actions, harm, playbook, specialist, assisted_by: helper } = now;
  const path = `/characters/${id}`;
  const form = {
    label: "Edit",
    title: `Edit ${name}`,
    schema: "CharacterEdit",
    path,
    now: found(game, "characters", id),
  };
  const onlyWords = (inputs) => inputs.filter((input) => WORDS.includes(input.name));
  const heal = (wound) => commandButton(game, "Heal", "PATCH", path, { harm: harm.filter((each) => each !== wound) });
  const ratings = Object.entries(actions)
    .filter(([, dots]) => dots)
    .map(([action, dots]) => `${titled(action)} ${dots}`);
  return h(
    "li.soldier",
    {},
    h(
      "div.row",
      {},
      h(status === "active" ? "b" : "s", {}, name),
      status !== "active" && tag(status),
      game.state.you.characters.includes(id) && tag("you"),
      edit(game, form) ||
        (game.role === "player" &&
          game.state.you.characters.includes(id) &&
          editButton(game, { ...form, adapt: onlyWords })),
      remove(game, name, path),
    ),
    h("small", {}, [playbook && titled(playbook), ...ratings].filter(Boolean).join(" · ")),
    h(
      "div",
      {},
      specialist && tag(`${specialist.action}: ${specialist.used} of ${specialist.rating} used`),
      now.footing && tag(`${now.footing} footing`),
      Object.entries(now.xp).map(([track, xp]) => xp > 0 && tag(`${xp} ${track} xp`)),
      now.healing.map((ticks, level) => ticks > 0 && tag(`healing harm ${level + 1}: ${ticks}`)),
    ),
    now.notes && h("small", {}, now.notes),
    ["abilities", "items", "traumas"].map(
      (list) => now[list].length > 0 && h("small", {}, h("b", {}, `${titled(list)}: `), now[list].join("; ")),
    ),
    h("div.rating", {}, h("small", {}, "Stress"), pips("stress", now.stress, now.stress_boxes)),
    h("div.rating.resonance", {}, h("small", {}, "Trauma"), pips("trauma", now.trauma, now.trauma_boxes)),
    h(
      "div",
      {},
      marks(now, "threat", "armor", "corruption", "blight"),
      helper && tag(`helped by ${nameOf(game, helper)}`),
    ),
    harm.map((wound) =>
      h(
        "p.chip.foe",
        {},
        `Harm ${wound.level}${wound.text && ": "}${wound.text} `,
        game.role === "owner" && heal(wound),
      ),
    ),
  );
}

export function consequencesOf(game) {
  const line = (now) =>
    h(
      "li",
      {},
      h("b", {}, `${now.id}. ${nameOf(game, now.character)} `),
      marks(now, "harm", "severity", "corruption"),
      now.resisted && tag("resisted"),
      h("small", {}, now.text ?? now.options.map(spoken).join(", ")),
      edit(game, {
        title: `Edit consequence ${now.id}`,
        schema: "ConsequenceEdit",
        path: `/consequences/${now.id}`,
        now: found(game, "consequences", now.id),
      }),
    );
  const { consequences } = game.state;
  return (
    consequences.length > 0 &&
    h("section.panel.looming", {}, h("h2", {}, "Open consequences"), h("ul.plain", {}, consequences.map(line)))
  );
}
