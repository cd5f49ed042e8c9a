// Asks the dashboard for news, at the pace that it sets. A page that is not on the screen asks nothing.

const PAUSE_AFTER_FAILURE = 5000;

/** @param {string} text An empty one hides the note. */
export function showLiveNote(text) {
  const note = requireElement(document, ".live-note", HTMLElement);
  note.textContent = text;
  note.hidden = !text;
}

/** @param {number} milliseconds */
async function rest(milliseconds) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  while (document.hidden) {
    await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
  }
}

/**
 * @template {{pause: number}} Reply
 * @param {() => string} address
 * @param {(reply: Reply) => Promise<boolean> | boolean} take Returns whether to go on.
 * @param {number} pause Before the first time.
 */
export async function poll(address, take, pause) {
  for (;;) {
    await rest(pause);
    pause = PAUSE_AFTER_FAILURE;
    try {
      const response = await fetch(address());
      if ([401, 403, 404].includes(response.status)) {
        showLiveNote("This page no longer updates itself: your login or your access has ended. Load it again.");
        return;
      }
      /** @type {Reply} */
      const reply = await response.json();
      showLiveNote("");
      if (!await take(reply)) {
        return;
      }
      pause = reply.pause;
    } catch {
      showLiveNote("The server does not answer, so this page may be out of date. Trying again…");
    }
  }
}
