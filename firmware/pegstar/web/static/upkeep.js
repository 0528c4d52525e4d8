// The Board tab's cards for a board with no terminal: its Wi-Fi, its power, and its fault report.

import { get } from "./api.js";
import { agreed, button, card, field, note, toast } from "./controls.js";
import { html, refill } from "./dom.js";
import { icon } from "./icons.js";
import { change, pair } from "./pair.js";
import { said, t } from "./words.js";

const EVERY = 2500;

/**
 * @param {AbortSignal} left
 * @returns {[HTMLElement, HTMLElement]} The Wi-Fi card, and the other one.
 */
export function upkeepCards(left) {
  const [wifi, help] = [html("div"), html("div")];

  async function refresh() {
    /** @type {Upkeep | null} */
    const upkeep = await get("upkeep").catch(() => null); // the banner tells of a lost connection
    if (!upkeep) return;
    wifi.hidden = !upkeep.wifi;
    refill(wifi, upkeep.wifi, () => [upkeep.wifi && wifiCard(upkeep.wifi, refresh)]);
    refill(help, [upkeep.paired, upkeep.power], () => [helpCard(upkeep)]);
  }

  async function follow() {
    await refresh();
    if (!left.aborted) setTimeout(follow, EVERY);
  }

  wifi.hidden = true;
  follow();
  addEventListener("paired", refresh, { signal: left });
  return [wifi, help];
}

/**
 * @param {WifiStatus} wifi
 * @param {() => unknown} refresh
 */
function wifiCard(wifi, refresh) {
  const { state, network: name = "", networks = [], failure, hotspot, address = "" } = wifi;
  const where = {
    online: name ? t("The board is on {name}.", { name }) : t("The board is on your network."),
    hotspot: t("The board is on its own hotspot. Everything works here too."),
    joining: name
      ? t("The board is joining {name}.", { name })
      : t("The board is joining a network."),
    offline: t("The board is on no network."),
  }[state];
  const lines = [html("p", { role: "status", class: "network" }, where)];
  if (state === "joining") {
    const next = t("Put this phone on that network too, and open:");
    const otherwise = t("If it fails, the board comes back here within two minutes, and says why.");
    const link = html("p", {}, html("a", { href: address, class: "address" }, address));
    return card(t("Wi-Fi"), lines, address ? [note(next), link, note(otherwise)] : []);
  }
  const choose = async () => (await change("wifi/scan")) && refresh();
  const rows = networks
    .filter((one) => one.name !== name)
    .map((one, index) => {
      const join = button(`join-${index}`, t("Join"), () => ask(one, refresh), { kind: "small" });
      return html(
        "li",
        {},
        html("span", { class: "network" }, bars(one), html("bdi", {}, one.name)),
        join,
      );
    });
  const trouble = failure && html("li", {}, icon("warning"), html("span", {}, said(failure)));
  return card(
    t("Wi-Fi"),
    lines,
    trouble && html("ul", { class: "findings", role: "alert" }, trouble),
    rows.length > 0 && html("ul", { class: "rows" }, rows),
    html(
      "div",
      { class: "actions" },
      !(hotspot && state === "hotspot") && button("scan", t("Find networks"), choose),
      hotspot && button("other-network", t("Type a name"), () => ask(null, refresh)),
    ),
    hotspot && note(t("Its hotspot is {name}, with the password {password}", { ...hotspot })),
  );
}

/** @param {Network} network */
function bars({ strength }) {
  const label = t("Signal: {strength}%", { strength });
  const steps = [0, 25, 50, 75].map((least) => html("i", { class: strength > least && "lit" }));
  return html("span", { class: "bars", role: "img", "aria-label": label }, steps);
}

/**
 * Ask for a network's password or, with none chosen, for its name as well.
 * @param {Network | null} network
 * @param {() => unknown} refresh
 */
function ask(network, refresh) {
  // The password is shown, as a slip in it costs a minute.
  const plain = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const name = html("input", { ...plain, id: "network", required: true, value: network?.name });
  const password = html("input", { ...plain, id: "password", autocorrect: "off" });
  const verdict = html("p", { role: "alert", class: "verdict" });

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const form = { name: network?.name ?? name.value, password: password.value };
    const refused = (/** @type {unknown} */ error) => {
      verdict.textContent = error instanceof Error ? error.message : String(error);
    };
    if (!(await change("wifi/join", form, refused))) return;
    dialog.close();
    refresh();
  }

  const title = network ? t("Join {name}", { name: network.name }) : t("Join a network");
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-labelledby": "joining", class: "question", close: () => dialog.remove() },
    html(
      "form",
      { class: "stack", submit },
      html("h2", { id: "joining" }, title),
      !network && field(t("Name of the network"), name),
      network?.security !== "open" && field(t("Password"), password),
      verdict,
      html(
        "div",
        { class: "actions" },
        button("no", t("Cancel"), () => dialog.close()),
        html("button", { type: "submit", class: "button primary" }, t("Join")),
      ),
    ),
  );
  document.body.appendChild(dialog).showModal();
}

/** @param {Upkeep} upkeep */
function helpCard({ paired, power }) {
  async function download() {
    if (paired || (await pair())) html("a", { href: "api/report", download: true }).click();
  }

  async function restart() {
    const question = t(
      "Restart the board? The game is kept. If you need a fault report, download it first.",
    );
    if (!(await agreed(question, t("Restart")))) return;
    if (await change("power", { restart: true })) toast(t("The board is back in about a minute"));
  }

  async function switchOff() {
    const question = t("Switch the board off? To start it again, pull its plug and put it back.");
    if (await agreed(question, t("Switch off"))) change("power", { restart: false });
  }

  const buttons = [
    button("restart", t("Restart"), restart),
    button("off", t("Switch off"), switchOff),
  ];
  return card(
    t("If something is wrong"),
    note(t("The report shows whoever built the board what it saw. It has no names or passwords.")),
    html("div", { class: "actions" }, button("report", t("Download a fault report"), download)),
    power && html("div", { class: "actions" }, buttons),
  );
}
