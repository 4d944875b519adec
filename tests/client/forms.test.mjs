// From a form's flat values to an action's body, and back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bodyOf, create, open, Refusal, valuesOf } from "../../api/client/client.js";
import { closeAfter, SERVER } from "./support.mjs";

/** Returns a campaign with one attempt, and the action that judges it again. */
async function judgeAnAttempt(context) {
  const game = closeAfter(context, await create(SERVER, "band-of-blades"));
  await game.play("add-character", { name: "Vey" });
  await game.play("add-clock", { name: "The gate", segments: 4 });
  await game.play("declare", { character: 1, action: "skirmish", goal: "Hold" });
  await game.play("judge", { attempt: 1, clock: 1, position: "desperate", "against.threat": 2, "against.scale": 1 });
  return { game, action: game.state.next.find(({ id }) => id === "judge:1") };
}

test("flat strings make a body, and a refusal names each input", async (context) => {
  const made = closeAfter(context, await create(SERVER, "band-of-blades"));
  const game = closeAfter(context, await open(SERVER, { id: made.id, token: made.token }));
  for (const name of ["Vey", "Osk"]) await game.play("add-character", { name, "actions.skirmish": "2", threat: "" });
  const values = { character: "1", "members.character": ["2"], action: "skirmish", "against.threat": "3" };
  await assert.rejects(game.play("teamwork", { ...values, "against.threat": "many" }), (error) => {
    assert.deepEqual(
      [error instanceof Refusal, error.status, Object.keys(error.fields)],
      [true, 422, ["against.threat"]],
    );
    return true;
  });
  const { request } = await game.play("teamwork", values);
  assert.deepEqual([request.against.threat, request.members[0].character], [3, 2]);
});

test("an empty value clears what the body holds, and an absent one keeps it", async (context) => {
  const { game, action } = await judgeAnAttempt(context);
  const form = new FormData();
  form.set("clock", "");
  for (const values of [{ clock: null }, { clock: "" }, { clock: [] }, form]) {
    assert.ok(!("clock" in bodyOf(action, values)));
  }
  assert.deepEqual(bodyOf(action, { clock: undefined, attempt: null }), action.body);
  assert.deepEqual(bodyOf(action, { "against.threat": "" }).against, { scale: 1 });
  assert.ok(!("against" in bodyOf(action, { "against.threat": "", "against.scale": null })));
  assert.equal(action.body.clock, 1);
  await game.play("judge:1", { clock: null });
  const values = valuesOf(game.state.next.find(({ id }) => id === "judge:1"));
  assert.equal(values.clock, null);
  assert.equal(values.position, "desperate");
});

test("a form opens on the body's values, and then on the defaults", async (context) => {
  const { action } = await judgeAnAttempt(context);
  const values = valuesOf({ ...action, body: { against: { threat: 0 }, potency: true } });
  assert.deepEqual(
    Object.keys(values),
    action.inputs.map(({ name }) => name),
  );
  assert.equal(values["against.threat"], 0);
  assert.equal(values.potency, true);
  assert.equal(values.clock, 1);
  assert.equal(values.ignore_harm, null);
});

test("a list of objects is read, replaced and cleared as a list of values", () => {
  const input = { name: "members.character", type: "choice", multiple: true, default: null };
  const action = { body: { members: [{ character: 2 }, { character: 3 }] }, inputs: [input] };
  assert.deepEqual(valuesOf(action), { "members.character": [2, 3] });
  assert.deepEqual(bodyOf(action, { "members.character": [4] }), { members: [{ character: 4 }] });
  assert.deepEqual(bodyOf(action, { "members.character": [] }), {});
});
