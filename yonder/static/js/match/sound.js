// Short tones, made on the spot: [frequency, start, length] in hertz and seconds.

import { byId } from "../lib/dom.js";

const TUNES = {
  move: [
    [210, 0, 0.07],
    [105, 0, 0.1],
  ],
  notice: [
    [660, 0, 0.15],
    [880, 0.1, 0.25],
  ],
  end: [
    [392, 0, 0.3],
    [494, 0.12, 0.3],
    [587, 0.24, 0.6],
  ],
};

const toggle = byId("sound");
/** @type {AudioContext | undefined} */
let audio;
let silentAfter = 0; // by its clock

const isOn = () => localStorage.getItem("sound") !== "off";

function label() {
  toggle.textContent = isOn() ? "Sound on" : "Sound off";
}

/** Safari starts sound only within a tap or a key press, and stops it again for a call or a locked screen. */
function wake() {
  if (!isOn() || navigator.userActivation?.isActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // the next tap tries again
}

for (const name of ["pointerup", "touchend", "click", "keydown"])
  addEventListener(name, wake, { capture: true });

toggle.onclick = () => {
  localStorage.setItem("sound", isOn() ? "off" : "on");
  label();
  wake();
  play("move");
};
label();

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  // Browsers allow no sound before the first tap or key.
  if (!isOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  // Tones that wait for the sound to be woken would all come at once.
  if (audio.state !== "running" && audio.currentTime < silentAfter) return;
  for (const [frequency, delay, length] of TUNES[tune]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
    silentAfter = start + length;
  }
}
