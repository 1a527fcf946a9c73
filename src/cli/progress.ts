import { isTerminal, type Host } from "./host.js";

const quietMilliseconds = 2000;
const redrawMilliseconds = 100;
const eraseLine = "\r\u001b[K";

/** Runs `work`, and shows its progress on a terminal's stderr once it has taken long enough to wonder. */
export async function withProgress<T>(
  { stderr, env }: Host,
  work: (onProgress: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  // The work rarely yields to the event loop, so a timer would not fire.
  const firstDraw = performance.now() + quietMilliseconds;
  let nextDraw = firstDraw;
  try {
    return await work((done, total) => {
      if (performance.now() < nextDraw || !isTerminal(stderr, env)) return;
      nextDraw = performance.now() + redrawMilliseconds;
      stderr.write(`${eraseLine}Linting: ${done} of ${total}`);
    });
  } finally {
    if (nextDraw !== firstDraw) stderr.write(eraseLine);
  }
}
