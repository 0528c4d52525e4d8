// Changing things. The first time, that takes pairing: naming the holes that the board blinks.

import { post, Refusal } from "./api.js";
import { Board } from "./board.js";
import { button, note, toast } from "./controls.js";
import { fill, html } from "./dom.js";
import { sceneOf } from "./drawing.js";
import { about, state } from "./shared.js";
import { said, t } from "./words.js";

const [UNPAIRED, WRONG_HOLES] = [401, 422];
const DEVICES = /iPhone|iPad|Android|Windows|Mac|CrOS|Linux(?!; Android)/;

/**
 * Ask the board for a change, pairing first if need be. A refusal or a remark is shown.
 * @param {string} path
 * @param {object} body
 * @param {(error: unknown) => void} refused
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function change(path, body = {}, refused = toast) {
  try {
    const { remark } = await post(path, body);
    if (remark) toast(said(remark));
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.status === UNPAIRED) {
      return (await pair()) && change(path, body, refused);
    }
    refused(error);
    return false;
  }
}

/** @returns {Promise<boolean>} Whether this phone is now paired. */
export function pair() {
  if (document.querySelector("dialog")) return Promise.resolve(false);
  const board = new Board();
  const status = html("p", { role: "status", class: "verdict" });
  const again = html("div", { class: "actions" });
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-labelledby": "pairing" },
    html("h2", { id: "pairing" }, t("Pair this phone")),
    button("cancel", t("Cancel"), () => dialog.close(), { picture: "close", kind: "round" }),
    note(t("Three holes are blinking white on the real board. Tap the same three here.")),
    board.element,
    status,
    again,
  );
  /** @type {Hole[]} */
  let holes = [];
  let timer = 0;

  /** @param {boolean} blinking */
  function draw(blinking) {
    const scene = sceneOf(state.position, state.settings.players);
    const pegs = Object.fromEntries(state.sensed.map((hole) => [hole, scene.pegs[hole] ?? "grey"]));
    const marks = [{ holes, kind: "picked", label: t("chosen") }];
    board.draw({ pegs, marks }, blinking ? tap : undefined);
    fill(again, !blinking && button("again", t("Blink again"), blink, { kind: "primary" }));
  }

  /** @param {unknown} error */
  function fail(error) {
    holes = [];
    status.textContent = error instanceof Error ? error.message : String(error);
    draw(error instanceof Refusal && error.status === WRONG_HOLES);
    again.querySelector("button")?.focus();
  }

  function blink() {
    post("blink").then(({ seconds }) => {
      clearTimeout(timer);
      timer = setTimeout(fail, 1000 * seconds, t("The holes have stopped blinking. Start again"));
      count();
    }, fail);
  }

  function count() {
    status.textContent = t("{count} of {all} chosen", { count: holes.length, all: about.blinking });
    draw(true);
  }

  /** @param {Hole} hole */
  function tap(hole) {
    if (holes.length === about.blinking) return;
    holes = holes.includes(hole) ? holes.filter((other) => other !== hole) : [...holes, hole];
    count();
    if (holes.length < about.blinking) return;
    const name = navigator.userAgent.match(DEVICES)?.[0];
    post("pairings", { holes, name }).then(() => dialog.close("paired"), fail);
  }

  board.draw({ pegs: {} });
  document.body.appendChild(dialog).showModal();
  blink();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      clearTimeout(timer);
      dialog.remove();
      if (dialog.returnValue) dispatchEvent(new Event("paired"));
      resolve(Boolean(dialog.returnValue));
    });
  });
}
