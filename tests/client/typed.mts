// Compiled against the packed library, outside the checkout. It prints the contract's task.
import { create, open, Refusal } from "devils-dice-client";

declare const process: { argv: [string, string, string] };
const url = process.argv[2];
const game = await create(url, "devils-dice", { title: "Velvet" });
const entry = await game.play("sign-a-contract", { task: "Find her" }, { note: "The phone rings." });
await game.note("She had my walk.", { follows: entry.seq });
await game.redo().catch((error: unknown) => error instanceof Refusal && error.code);
const again = await open(url, { id: game.id, token: game.token });
// @ts-expect-error: a session has no soldiers
game.state.characters;
console.log(game.state.contracts[0]?.task, again.passages[0]?.after[0]?.text);
game.close();
again.close();
