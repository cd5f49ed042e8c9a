// The browser's own players of sound and video.

/**
 * Waits until the version's player knows its file. Throws if it cannot play that.
 *
 * @param {import("./versions.js").Version} version
 */
export async function readyPlayer(version) {
  const player = requireElement(version.figure, "audio, video", HTMLMediaElement);
  if (player.readyState === player.HAVE_NOTHING && !player.error) {
    await new Promise((settle) => (player.onloadedmetadata = player.onerror = settle));
  }
  if (player.error) {
    await version.explainFailure();
  }
  return player;
}

/** @param {number} seconds */
export function durationInWords(seconds) {
  const whole = Math.round(seconds);
  return seconds < 60 ? `${seconds.toFixed(2)} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}
