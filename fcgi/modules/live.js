// Keeps a page up to date. When something has changed on the server, the page asks for itself again,
// and takes over what differs. What the user has typed, opened or zoomed stays as it is.
import morphdom from "morphdom";
import { poll, showLiveNote } from "./parts/polling.js";

const content = requireElement(document, "[data-edition]", HTMLElement);

/** @type {Set<Element>} */
const formsInUse = new Set();
content.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form) {
    formsInUse.add(form);
  }
});

// A button that moves between press and release gets no click, or another button gets it.
let isPressing = false;
addEventListener("pointerdown", () => (isPressing = true));
addEventListener("pointerup", () => (isPressing = false));
addEventListener("pointercancel", () => (isPressing = false));

/** @param {Node} node */
function holdsTypedText(node) {
  return [...formsInUse].some((form) => node.contains(form));
}

/**
 * Pairs each form, and each row that has one, with its own new version, wherever that has moved.
 *
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) {
    return undefined;
  }
  const action = (node.matches("li") ? node.querySelector("form") : node)?.getAttribute("action");
  return node.getAttribute("id") ?? (action ? `${node.tagName} ${action}` : undefined);
}

/** @param {HTMLElement} fresh */
function takeOver(fresh) {
  const focused = document.activeElement;
  morphdom(content, fresh, {
    getNodeKey: keyOf,
    onBeforeNodeDiscarded: (node) => !holdsTypedText(node),
    onBeforeElUpdated(old, next) {
      if (old instanceof HTMLDetailsElement) {
        next.toggleAttribute("open", old.open);
      }
      return !formsInUse.has(old) && !old.matches("flr-viewer") && !old.isEqualNode(next);
    },
  });
  // An element loses the focus when it is moved.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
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
  if (!(fresh instanceof HTMLElement) || isPressing) {
    return true;
  }
  if (fresh.dataset.basis !== content.dataset.basis) {
    showLiveNote("This review's changes are no longer those shown here. Load the page again to see them.");
    return false;
  }
  takeOver(fresh);
  return true;
}

// The form that starts a discussion is placed by a script, and sending it loads the page anyway.
if (!document.getElementById("discuss")) {
  poll(() => `${content.dataset.poll}?seen=${content.dataset.edition}`, refreshIfChanged, 1000);
}
