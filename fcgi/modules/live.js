// Keeps a page up to date. When something has changed on the server, the page asks for itself again,
// and takes over what differs. What the user has typed, opened or zoomed stays as it is.
//
// The page's content has two marks from make_live(). `edition` changes with every write to the
// server. `basis` names what the user's decisions on this page rest on, which must not change unseen.
import morphdom from "morphdom";
import { poll, showLiveNote } from "./parts/polling.js";

// The time that a person needs to notice that a button has moved.
const REACTION_MILLISECONDS = 700;

const content = requireElement(document, "[data-edition]", HTMLElement);

/** @type {Set<Element>} The buttons that the last update has moved or added, for a moment. */
let movedButtons = new Set();

/** @param {Node} node */
function hasBeenFilledIn(node) {
  if (node instanceof HTMLInputElement && ["checkbox", "radio"].includes(node.type)) {
    return node.checked !== node.defaultChecked;
  }
  const isField = node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement;
  return isField && node.value !== node.defaultValue;
}

/** @param {Node} node */
function holdsTypedText(node) {
  const fields = node instanceof Element ? [node, ...node.querySelectorAll("input, textarea")] : [];
  return fields.some(hasBeenFilledIn);
}

/**
 * Pairs each form, and each row or panel that has one, with its own new version, wherever that is.
 *
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) {
    return undefined;
  }
  const form = node.matches("li, details.panel") ? node.querySelector("form") : node;
  const action = form?.getAttribute("action");
  const name = form?.querySelector("[name=form]")?.getAttribute("value");
  return node.getAttribute("id") ?? (action ? `${node.tagName} ${action} ${name}` : undefined);
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} next
 */
function mayUpdate(old, next) {
  if (old instanceof HTMLDetailsElement) {
    next.toggleAttribute("open", old.open);
  }
  // An open menu, such as that which breaks a lock, stays about what the user saw when opening it.
  return !old.matches("flr-viewer, .menu[open]") && !hasBeenFilledIn(old) && !old.isEqualNode(next);
}

/**
 * Of what is gone on the server, only a form with typed text stays, so that this can be copied.
 *
 * @param {Node} node
 */
function mayDiscard(node) {
  if (!(node instanceof Element) || !holdsTypedText(node)) {
    return true;
  }
  node.querySelectorAll("li").forEach((row) => holdsTypedText(row) || row.remove());
  node.querySelectorAll("button").forEach((button) => (button.disabled = true));
  node.classList.add("outdated");
  return false;
}

function placesOfButtons() {
  const buttons = [...content.querySelectorAll("button")];
  return new Map(buttons.map((button) => [button, button.getBoundingClientRect().top]));
}

/** @param {HTMLElement} fresh */
function takeOver(fresh) {
  const focused = document.activeElement;
  const places = placesOfButtons();
  morphdom(content, fresh, {
    getNodeKey: keyOf,
    onBeforeNodeDiscarded: mayDiscard,
    onBeforeElUpdated: mayUpdate,
  });

  // An element loses the focus when it is moved.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
  const moved = [...placesOfButtons()].filter(([button, top]) => places.get(button) !== top);
  movedButtons = new Set(moved.map(([button]) => button));
  setTimeout(() => movedButtons.clear(), REACTION_MILLISECONDS);
  document.dispatchEvent(new Event("flr-refreshed"));
}

/** @param {{edition: string, pause: number}} reply */
async function refreshIfChanged({ edition }) {
  if (edition === content.dataset.edition) {
    return true;
  }
  const response = await fetch(location.href, { headers: { "Flr-Refresh": "1" } });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("[data-edition]");
  if (!(fresh instanceof HTMLElement)) {
    throw new Error("the page could not be had");
  }
  if (fresh.dataset.basis !== content.dataset.basis) {
    showLiveNote("This review's changes are no longer those shown here. Load the page again to see them.");
    return false;
  }
  takeOver(fresh);
  return true;
}

// A click on a button that has only just come under the pointer was aimed at something else.
content.addEventListener("click", (click) => {
  if (click.detail > 0 && click.target instanceof Element && movedButtons.has(click.target)) {
    click.preventDefault();
    showLiveNote("The page changed just as you clicked, so nothing was done. Choose again.");
  }
}, true);

// While a discussion is being started, the page stays still, since a script has placed that form.
if (!document.getElementById("discuss")) {
  poll(() => `${content.dataset.poll}?seen=${content.dataset.edition}`, refreshIfChanged, 1000);
}
