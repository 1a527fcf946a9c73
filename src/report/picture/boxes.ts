/** What a picture looks like in every format. */
import type { Box } from "../../engine/picture/picture.js";
import type { Kind } from "../../engine/picture/roles.js";
import { printable } from "../escape.js";
import { count } from "../wording.js";

/** Light fills under dark text, so that they read on a dark page too. */
export const colours: Readonly<Record<Kind, { readonly fill: string; readonly stroke: string }>> = {
  cluster: { fill: "#dbeafe", stroke: "#2563eb" },
  provider: { fill: "#ede9fe", stroke: "#7c3aed" },
  driver: { fill: "#dcfce7", stroke: "#16a34a" },
  storage: { fill: "#fef9c3", stroke: "#ca8a04" },
  gate: { fill: "#ffedd5", stroke: "#ea580c" },
  other: { fill: "#f8fafc", stroke: "#94a3b8" },
};
export const textColour = "#0f172a";
export const missingColour = "#dc2626";
export const frameColour = "#94a3b8";

export const emptyPicture = "Nothing in this root concerns Kubernetes";

const longestLine = 44;
const mostAddresses = 3;

export function headingOf(box: Box): string {
  if (box.count === 0) return `${box.noun}, switched off`;
  return box.count === 1 ? box.noun : count(box.count, box.noun);
}

export function linesOf({ addresses }: Box): string[] {
  const shown = addresses.length > mostAddresses ? addresses.slice(0, mostAddresses - 1) : addresses;
  const more = shown.length < addresses.length ? [`and ${count(addresses.length - shown.length, "more block")}`] : [];
  return [...shown.map(printable).flatMap(broken), ...more];
}

/** Breaks a long address after the name of a module, where the dot shows that it goes on. */
function broken(address: string): string[] {
  const lines: string[] = [];
  for (const part of address.match(/module\.[^.]*\.|.+/g) ?? []) {
    const last = lines.pop() ?? "";
    lines.push(...(last === "" || last.length + part.length <= longestLine ? [last + part] : [last, part]));
  }
  return lines;
}
