// The guide is a few lines for someone who knows neither game.

import { drawFoldedPanel, h } from "../ui/dom.js";

const STEPS = {
  session: [
    "You are Kassandra King, an occult fixer. You have lost your soul to the Devil, and you are telling him how.",
    "Take a job with Sign a Contract. Picture what she does next, and pick the move that fits.",
    "Her sheet sets the dice, and the highest counts: 6 succeeds, 4 or 5 has a cost, and less fails. The buttons then show what is due.",
    "Write what happened, put people and leads on the Board, and ask the Devil or an oracle when you don't know.",
    "When you know why she made the deal, end the story.",
  ],
  campaign: [
    "One person is the game master. They add the soldiers, and invite a player for each under Table.",
    "A player declares an action and its goal. The game master judges how dangerous it is, and how much it can do.",
    "Others may offer a bargain or join in. The player sees the stakes, and rolls: 6 succeeds, 4 or 5 has a cost, and less fails.",
    "A cost is a consequence. Resist it with stress or armor, and then suffer what is left.",
    "An engagement starts a mission, and a debrief ends it. Between missions, the Legion rests and recruits.",
  ],
};

/** @type {(noun: Noun, isOpen?: boolean) => HTMLElement} */
export function drawGuide(noun, isOpen = false) {
  const steps = STEPS[noun].map((step) => h("li", {}, step));
  return drawFoldedPanel("How to play", isOpen, h("ol.steps", {}, steps));
}
