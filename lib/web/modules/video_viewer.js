// Adds a video's measures to its player, and plays two versions together.
import { button, element } from "./parts/elements.js";
import { durationInWords, readyPlayer } from "./parts/players.js";
import { loadVersions } from "./parts/versions.js";

/** @param {HTMLElement} viewer */
export async function show(viewer) {
  const videos = await loadVersions(viewer, async (version) => {
    const player = /** @type {HTMLVideoElement} */ (await readyPlayer(version));
    const length = Number.isFinite(player.duration) ? [durationInWords(player.duration)] : [];
    version.describe(`${player.videoWidth} × ${player.videoHeight}`, ...length);
    return { player };
  });
  if (videos.length < 2) {
    return;
  }
  const [before, after] = videos.map(({ player }) => player);
  const playBoth = () => {
    after.currentTime = before.currentTime = after.ended ? 0 : after.currentTime;
    before.muted = true;
    // Pausing before it has started is no failure.
    Promise.allSettled([before.play(), after.play()]);
  };
  const pauseBoth = () => [before, after].forEach((player) => player.pause());
  viewer.prepend(element("div", "row tools", button("Play both", playBoth), button("Pause both", pauseBoth)));
}
