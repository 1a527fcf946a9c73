import type { Exit } from "./processes.js";

/** Terraform exits with an error that contains this text, in which `...` stands for anything. */
interface ErrorSymptom {
  readonly error: string;
}

/** Terraform is still destroying `stuck` after 30 s, having destroyed exactly `destroyed`. It gives `error` in the end. */
interface HangSymptom extends ErrorSymptom {
  readonly stuck: string;
  readonly destroyed: readonly string[];
}

/** Terraform reports success, but the API server has nothing at this path. */
interface LossSymptom {
  readonly missing: string;
}

export type Symptom = ErrorSymptom | HangSymptom | LossSymptom;

/** What Terraform printed or, for a hang that we cut short, would print. Undefined unless the symptom is as described. */
export function errorSeen(symptom: Symptom, { code, output }: Pick<Exit, "code" | "output">): string | undefined {
  if ("missing" in symptom) return code === 0 ? "" : undefined;
  if ("stuck" in symptom) {
    const destroyed = [...output.matchAll(/^(\S+): Destruction complete/gm)].map(([, address]) => address);
    const sameOrder = destroyed.sort().join() === symptom.destroyed.toSorted().join();
    if (!sameOrder || !isStuck(symptom, output)) return undefined;
    if (code === null) return symptom.error;
  }
  return mentions(output, symptom.error) ? output : undefined;
}

/** Terraform reports on a slow resource every ten seconds. */
export function isStuck(symptom: Symptom, output: string): boolean {
  return "stuck" in symptom && output.split(`${symptom.stuck}: Still destroying...`).length > 3;
}

/** Whether Terraform's output, whose lines are wrapped, contains the message. `...` in it stands for anything. */
export function mentions(output: string, message: string): boolean {
  const text = oneLine(output);
  let from = 0;
  for (const part of oneLine(message).split("...")) {
    const index = text.indexOf(part.trim(), from);
    if (index < 0) return false;
    from = index + part.trim().length;
  }
  return true;
}

/** The first error that a finding's `failure` quotes, which may itself hold quotes. */
export function quotedError(failure: string): string | undefined {
  return /"(.+?)"(?:$|, )/.exec(failure)?.[1];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
