// Draws a sound's waveform above its player. Two versions share one scale of time.
import { element, remark } from "./parts/elements.js";
import { durationInWords, readyPlayer } from "./parts/players.js";
import { loadVersions } from "./parts/versions.js";
import { countOf } from "./parts/words.js";

// The whole sound is decoded in memory, at this many samples a second.
const SAMPLE_RATE = 32_000;
const MAX_SECONDS = 15 * 60;
const MAX_SOUND_BYTES = 200 << 20;
const COLUMNS = 1600;
const ROWS = 224;

/** @param {import("./parts/versions.js").Version} version */
async function loadSound(version) {
  const player = await readyPlayer(version);
  if (player.duration > MAX_SECONDS || version.bytes > MAX_SOUND_BYTES) {
    player.before(remark("This sound is too long for a waveform."));
    return { player, sound: null };
  }
  const bytes = await (await version.fetch(MAX_SOUND_BYTES)).arrayBuffer();
  const sound = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes);
  version.describe(durationInWords(sound.duration), countOf(sound.numberOfChannels, "channel"));
  return { player, sound };
}

/**
 * Draws each channel in a lane of its own.
 *
 * @param {CanvasRenderingContext2D} drawing
 * @param {AudioBuffer} sound
 * @param {number} seconds What the whole width stands for.
 */
function drawWaveform(drawing, sound, seconds) {
  const samplesPerColumn = (seconds * SAMPLE_RATE) / COLUMNS;
  const half = ROWS / sound.numberOfChannels / 2;
  for (let channel = 0; channel < sound.numberOfChannels; channel += 1) {
    const samples = sound.getChannelData(channel);
    const middle = (2 * channel + 1) * half;
    for (let column = 0; column < COLUMNS && column * samplesPerColumn < samples.length; column += 1) {
      let lowest = 0;
      let highest = 0;
      const first = Math.floor(column * samplesPerColumn);
      for (const sample of samples.subarray(first, first + Math.ceil(samplesPerColumn))) {
        lowest = Math.min(lowest, sample);
        highest = Math.max(highest, sample);
      }
      drawing.fillRect(column, middle - highest * half, 1, Math.max((highest - lowest) * half, 1));
    }
  }
}

/**
 * @param {HTMLMediaElement} player
 * @param {AudioBuffer} sound
 * @param {number} seconds
 */
function addTrack(player, sound, seconds) {
  const canvas = element("canvas", "waveform");
  Object.assign(canvas, { width: COLUMNS, height: ROWS, role: "img", ariaLabel: "Waveform" });
  const playhead = element("div", "playhead");
  const track = element("div", "track", canvas, playhead);
  player.before(track);

  const drawing = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  drawing.fillStyle = getComputedStyle(track).color;
  drawWaveform(drawing, sound, seconds);
  canvas.addEventListener("click", ({ offsetX }) => {
    player.currentTime = (offsetX / canvas.clientWidth) * seconds;
  });
  player.addEventListener("timeupdate", () => {
    playhead.style.left = `${Math.min(player.currentTime / seconds, 0.998) * 100}%`;
  });
}

/** @param {HTMLElement} viewer */
export async function show(viewer) {
  const loaded = await loadVersions(viewer, loadSound);
  const seconds = Math.max(...loaded.map(({ sound }) => sound?.duration ?? 0));
  for (const { player, sound } of loaded) {
    if (sound) {
      addTrack(player, sound, seconds);
    }
  }
}
