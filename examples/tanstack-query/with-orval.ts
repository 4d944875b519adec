// Uses the client that orval generates. In React, call its hooks, such as useFaceDanger. To run it:
//
//   curl http://127.0.0.1:8000/openapi.json -o openapi.json
//   npm install && npm run generate && npm run build
//   node dist/with-orval.js

import { MutationObserver, QueryClient } from "@tanstack/react-query";
import {
  addSessionNote,
  createSession,
  endFight,
  getFaceDangerMutationOptions,
  getGetSessionLogInfiniteQueryOptions,
} from "./generated/orval";

const queries = new QueryClient();
const created = await createSession({ dice: { d6: [6, 6, 6, 6, 6, 6, 6, 6] } });
if (created.status !== 201) throw new Error(created.data.detail);
const { id } = created.data.session;
const fetch = { headers: { Authorization: `Bearer ${created.data.token}` } };

const faceDanger = new MutationObserver(queries, getFaceDangerMutationOptions({ fetch }));
const answer = await faceDanger.mutate({ id, data: { dice: { d6: [6, 2, 1] } } });
if (answer.status !== 200) throw new Error(answer.data.detail);
const refused = await endFight(id, {}, fetch);
if (refused.status === 200) throw new Error("There was no fight to end.");

for (let number = 1; number <= 7; number += 1) await addSessionNote(id, { text: `Note ${number}` }, fetch);
const logQuery = getGetSessionLogInfiniteQueryOptions(id, { order: "desc", limit: 2 }, { fetch });
const log = await queries.fetchInfiniteQuery({
  ...logQuery,
  initialPageParam: 0,
  getNextPageParam: (page) => (page.status === 200 ? page.data.next_cursor : null),
  pages: 100,
});

const seqs = log.pages.flatMap((page) => (page.status === 200 ? page.data.items.map((entry) => entry.seq) : []));
console.log(JSON.stringify({ outcome: answer.data.entry.roll?.outcome, refusal: refused.data.code, seqs }));
