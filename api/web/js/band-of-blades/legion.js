// The Legion's sheet: its roster, clocks, tracks and open consequences.

import { ask, textInput } from "../shared/dialogs.js";
import { h, panel, quiet, spoken, tag, titled } from "../shared/dom.js";
import { commandButton, editButton, removeButton } from "../shared/edits.js";
import { clock, pips } from "../shared/pieces.js";

export const nameOf = (game, id) => game.state.characters.find((each) => each.id === id)?.name ?? "someone";
const edit = (game, form) => game.role === "owner" && editButton(game, { label: "Edit", ...form });
const remove = (game, what, path) => game.role === "owner" && removeButton(game, what, path);
const add = (game, label, schema, path) => edit(game, { label, schema, path, method: "POST" });
const marks = (holder, ...names) => names.filter((name) => holder[name]).map((name) => tag(`${name} ${holder[name]}`));

export function legionOf(game) {
  const { characters, clocks, setups, tracks, time_clocks: seasons } = game.state;
  const editClock = (now) => [
    edit(game, { title: `Edit ${now.name}`, schema: "ClockEdit", path: `/clocks/${now.id}`, now }),
    " ",
    remove(game, now.name, `/clocks/${now.id}`),
  ];
  const time = seasons.reduce((sum, each) => sum + each.filled, 0);
  return [
    missionOf(game),
    panel(
      "Roster",
      h(
        "ul.plain",
        {},
        characters.map((each) => soldier(game, each)),
      ),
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
        add(game, "Add a clock", "NewClock", "/clocks"),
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
        now: { ...game.state, ...tracks, time },
      }),
      game.role === "owner" && quiet("Count the stores", () => stock(game)),
    ),
  ];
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
      edit(game, { title: `Edit ${name}`, schema: "CharacterEdit", path, now }),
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
        now,
      }),
    );
  const { consequences } = game.state;
  return (
    consequences.length > 0 &&
    h("section.panel.looming", {}, h("h2", {}, "Open consequences"), h("ul.plain", {}, consequences.map(line)))
  );
}
