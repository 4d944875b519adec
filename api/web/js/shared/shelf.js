// What this browser keeps: its seats at games, and text that has not been sent yet.

import { randomKey } from "./api.js";

const SEAT = "devils-dice/seat/";
const DRAFT = "devils-dice/draft/";

export const seatAt = (key) => JSON.parse(localStorage.getItem(SEAT + key));
export const keep = (seat) => localStorage.setItem(SEAT + seat.key, JSON.stringify({ ...seat, seen: Date.now() }));
export const forget = (seat) => localStorage.removeItem(SEAT + seat.key);

export function seats() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
  return keys.map((key) => seatAt(key.slice(SEAT.length))).sort((a, b) => b.seen - a.seen);
}

// A seat is one token, so opening an invitation never replaces the owner's.
export function takeSeat(noun, id, token, more) {
  const seat = seats().find((each) => each.token === token) ?? {
    key: randomKey(),
    noun,
    id,
    token,
    begun: Date.now(),
    ...more,
  };
  keep(seat);
  return seat;
}

export function draftOf(seat, name) {
  const key = `${DRAFT}${seat.key}/${name}`;
  return {
    read: () => JSON.parse(localStorage.getItem(key)) ?? {},
    write: (values) => localStorage.setItem(key, JSON.stringify(values)),
    clear: () => localStorage.removeItem(key),
  };
}
