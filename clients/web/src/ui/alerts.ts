/** Sound and vibration, which are all that a page on plain http has to get attention with. */
import { sound } from "../storage";

const ALERTS = {
  turn: { notes: [523, 784], buzz: [60] },
  peng: { notes: [880, 1175, 880, 1175], buzz: [120, 60, 120, 60, 200] },
  chat: { notes: [988], buzz: [] },
  end: { notes: [523, 659, 784, 1047], buzz: [200] },
};
const NOTE_SECONDS = 0.11;

let audio: AudioContext | undefined;

// A browser allows neither before the first touch or key.
for (const gesture of ["pointerup", "keyup"]) {
  addEventListener(gesture, () => {
    if (!sound.peek() || !navigator.userActivation.hasBeenActive) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export function ring(kind: keyof typeof ALERTS): void {
  const context = audio;
  if (!context || !sound.peek()) return;
  const { notes, buzz } = ALERTS[kind];
  if (buzz.length) navigator.vibrate?.(buzz);
  if (context.state !== "running") return;
  notes.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  });
}
