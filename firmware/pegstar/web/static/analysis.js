// The best moves of whichever position a replay shows.

import { post, Refusal } from "./api.js";
import { button, card, note } from "./controls.js";
import { fill, html } from "./dom.js";
import { gradeBadge } from "./review.js";
import { t } from "./words.js";

const RESTED = 300; // ms on one position before it is asked about
const AGAIN = 3000;

export class Analysis {
  element = html("div");
  /** @type {Candidate | undefined} The one that the board draws. */
  picked;
  #path;
  #left;
  #redraw;
  #asked = "";
  #asking = new AbortController();
  /** @type {Candidate[] | string | undefined} The moves, or why there are none yet. */
  #ranked;

  /**
   * @param {string} path
   * @param {AbortSignal} left
   * @param {{analysing: boolean}} place Which outlasts a change of language.
   * @param {() => void} redraw
   */
  constructor(path, left, place, redraw) {
    this.#path = path;
    this.#left = left;
    this.place = place;
    this.#redraw = redraw;
    left.addEventListener("abort", () => this.#asking.abort());
  }

  /**
   * @param {Game} game
   * @param {number} count
   */
  follow(game, count) {
    const { analysing } = this.place;
    const over = game.over && count === game.length;
    const wanted = JSON.stringify([
      analysing,
      over,
      game.key,
      game.moves.slice(0, count).map(({ text }) => text),
    ]);
    if (wanted === this.#asked) return;
    this.#asking.abort();
    [this.#asked, this.#asking] = [wanted, new AbortController()];
    this.#ranked = this.picked = undefined;
    if (over) return fill(this.element);
    this.#draw();
    if (analysing) this.#ask(count, this.#asking.signal, RESTED);
  }

  /**
   * @param {number} after
   * @param {AbortSignal} signal
   * @param {number} pause
   */
  async #ask(after, signal, pause) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (signal.aborted || this.#left.aborted) return;
    const answer = await post(`${this.#path}/analysis`, { after }, signal).catch((error) => error);
    if (signal.aborted) return;
    this.#ranked = answer instanceof Refusal ? answer.message : answer;
    if (answer instanceof Refusal) this.#ask(after, signal, AGAIN);
    this.#pick(Array.isArray(answer) ? answer[0] : undefined);
  }

  /** @param {Candidate | undefined} candidate */
  #pick(candidate) {
    this.picked = candidate;
    this.#draw();
    this.#redraw();
  }

  #draw() {
    const toggle = () => {
      this.place.analysing = !this.place.analysing;
      this.#redraw();
    };
    if (!this.place.analysing)
      return fill(this.element, button("analyse", t("Rank the moves here"), toggle));
    const ranked = this.#ranked;
    const rows = Array.isArray(ranked) ? ranked.map((one, index) => this.#row(one, index)) : [];
    fill(
      this.element,
      card(
        t("The best moves here"),
        note(
          typeof ranked === "string"
            ? ranked
            : t("Each with the moves that it gives away, and the play that is expected next."),
        ),
        ranked
          ? html("ol", { class: "ranked" }, rows)
          : html("progress", { "aria-label": t("The best moves here") }),
        button("analyse", t("Hide"), toggle),
      ),
    );
  }

  /**
   * @param {Candidate} one
   * @param {number} index
   */
  #row(one, index) {
    const attributes = {
      id: `candidate-${index}`,
      type: "button",
      "aria-pressed": String(one === this.picked),
      click: () => this.#pick(one),
    };
    const cost = one.lost.toLocaleString(document.documentElement.lang, {
      minimumFractionDigits: 1,
    });
    return html(
      "li",
      {},
      html(
        "button",
        attributes,
        html("span", { class: "notation" }, one.move.text),
        gradeBadge(one.grade, cost),
        html("span", { class: "note" }, one.line.join("  ")),
      ),
    );
  }
}
