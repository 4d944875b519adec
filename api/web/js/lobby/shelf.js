// This module stores the seats that this browser has at games, and each one's settings.

import { makeId } from "../drafts/store.js";

const SEAT = "devils-dice/seat/";
const SETTING = "devils-dice/setting/";

/** @type {(key: string) => Seat | null} */
export function findSeat(key) {
  return JSON.parse(localStorage.getItem(SEAT + key) ?? "null");
}

/** @param {Seat} seat */
export function saveSeat(seat) {
  localStorage.setItem(SEAT + seat.key, JSON.stringify({ ...seat, seen: Date.now() }));
}

/**
 * Removes a seat from storage, with its settings and its drafts.
 * @param {Seat} seat
 */
export function forgetSeat(seat) {
  for (const key of Object.keys(localStorage)) {
    if (key.includes(`/${seat.key}`)) localStorage.removeItem(key);
  }
}

/** @returns {Seat[]} The one that was open last comes first. */
export function listSeats() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
  const seats = keys.map((key) => findSeat(key.slice(SEAT.length))).filter((seat) => seat !== null);
  return seats.sort((a, b) => (b.seen ?? 0) - (a.seen ?? 0));
}

/**
 * A seat is one token, so opening an invitation never replaces the owner's.
 * @type {(invitation: Pick<Seat, "noun" | "id" | "token" | "isCopy">) => Seat}
 */
export function takeSeat(invitation) {
  const held = listSeats().find(({ token }) => token === invitation.token);
  const seat = held ?? { key: makeId(), begun: Date.now(), ...invitation };
  saveSeat(seat);
  return seat;
}

/** @type {(seat: Seat, name: string) => Values[string]} */
export function readSetting(seat, name) {
  return JSON.parse(localStorage.getItem(`${SETTING}${seat.key}/${name}`) ?? "null");
}

/** @type {(seat: Seat, name: string, value: unknown) => void} */
export function writeSetting(seat, name, value) {
  localStorage.setItem(`${SETTING}${seat.key}/${name}`, JSON.stringify(value));
}
