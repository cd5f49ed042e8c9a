// The page of a collection's activity: its events as they happen, and a tree of their topics.
import { button, choice, element } from "../../lib/web/modules/parts/elements.js";
import { poll } from "./parts/polling.js";

const MAX_EVENTS = 1000;
const MAX_TOPICS_IN_ONE = 30;

/** @typedef {{topic: string[], words: string, time: string, link: string, payload: string}} FlrEvent */

const page = requireElement(document, "#activity", HTMLElement);
const filter = requireElement(page, "[type=search]", HTMLInputElement);
const pauseButton = requireElement(page, "#pause", HTMLButtonElement);
const tree = requireElement(page, ".topics", HTMLElement);
const list = requireElement(page, ".events", HTMLElement);

/** @type {{event: FlrEvent, row: HTMLElement}[]} Oldest first. */
const shown = [];
/** @type {FlrEvent[] | null} Those that have come during a pause. */
let held = null;
/** @type {string[]} */
let chosenTopic = [];
let after = "";

/** @param {string} text */
function hexDump(text) {
  const bytes = new TextEncoder().encode(text);
  const lines = [];
  for (let at = 0; at < bytes.length; at += 16) {
    const row = [...bytes.subarray(at, at + 16)];
    const digits = row.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
    const letters = row.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".")).join("");
    lines.push(`${at.toString(16).padStart(8, "0")}  ${digits.padEnd(47)}  ${letters}`);
  }
  return lines.join("\n");
}

/** @param {FlrEvent} event */
function payloadOf(event) {
  const text = element("pre");
  text.tabIndex = 0;
  const showJson = () =>
    Object.assign(text, { className: "", textContent: JSON.stringify(JSON.parse(event.payload), null, 2) });
  const showHex = () => Object.assign(text, { className: "hex", textContent: hexDump(event.payload) });
  showJson();
  const link = Object.assign(element("a", "", "Open its page"), { href: event.link });
  return [element("div", "row", choice({ JSON: showJson, Hex: showHex }), link), text];
}

/** @param {FlrEvent} event */
function rowOf(event) {
  const time = element("time", "facts", new Date(event.time).toLocaleString());
  const summary = element("summary", "", element("span", "badge", event.topic[0]), ` ${event.words} `, time);
  const details = element("details", "", summary);
  details.addEventListener("toggle", () => details.append(...payloadOf(event)), { once: true });
  return element("li", "", details);
}

/**
 * @param {string[]} inner
 * @param {string[]} outer
 */
function isWithin(inner, outer) {
  return outer.every((name, depth) => inner[depth] === name);
}

/**
 * A topic with its count. Those on the way to the chosen one show the topics below them.
 *
 * @param {string[]} topic
 * @param {FlrEvent[]} events
 * @returns {HTMLElement}
 */
function topicItem(topic, events) {
  const own = button(`${topic.at(-1) ?? tree.dataset.root} (${events.length})`, () => {
    chosenTopic = topic;
    showChosen();
  });
  own.id = `topic:${topic.join("/")}`;
  own.ariaPressed = String(isWithin(chosenTopic, topic) && topic.length === chosenTopic.length);
  const names = isWithin(chosenTopic, topic)
    ? [...new Set(events.flatMap((event) => event.topic[topic.length] ?? []))]
    : [];
  const below = names.slice(-MAX_TOPICS_IN_ONE).sort().map((name) =>
    topicItem([...topic, name], events.filter((event) => event.topic[topic.length] === name)));
  if (names.length > below.length) {
    below.push(element("li", "facts", `and ${names.length - below.length} older`));
  }
  return element("li", "", own, ...below.length > 0 ? [element("ul", "", ...below)] : []);
}

function showChosen() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const { event, row } of shown) {
    const text = `${event.topic.join("/")} ${event.words}`.toLowerCase();
    row.hidden = !isWithin(event.topic, chosenTopic) || !words.every((word) => text.includes(word));
  }
  requireElement(page, ".empty", HTMLElement).hidden = shown.some(({ row }) => !row.hidden);

  const focused = tree.contains(document.activeElement) ? document.activeElement?.id : "";
  tree.replaceChildren(element("ul", "", topicItem([], shown.map(({ event }) => event))));
  document.getElementById(focused ?? "")?.focus();
}

/** @param {FlrEvent[]} events */
function addEvents(events) {
  for (const event of events.slice(-MAX_EVENTS)) {
    const row = rowOf(event);
    list.prepend(row);
    shown.push({ event, row });
  }
  shown.splice(0, Math.max(shown.length - MAX_EVENTS, 0)).forEach(({ row }) => row.remove());
  showChosen();
}

/** @param {{events: FlrEvent[], after: number, pause: number}} reply */
function hear(reply) {
  if (held) {
    held = [...held, ...reply.events].slice(-MAX_EVENTS);
    pauseButton.textContent = held.length > 0 ? `Resume (${held.length} new)` : "Resume";
  } else if (reply.events.length > 0 || !after) {
    addEvents(reply.events);
  }
  after = `?after=${reply.after}`;
  return true;
}

filter.addEventListener("input", showChosen);
pauseButton.addEventListener("click", () => {
  addEvents(held ?? []);
  held = held ? null : [];
  pauseButton.textContent = held ? "Resume" : "Pause";
});
poll(() => page.dataset.poll + after, hear, 0);
