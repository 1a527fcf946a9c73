import type { Display } from "./context.js";
import { hang, widthOf, wrap } from "./layout.js";

/** A fenced code block, or else lines up to an empty line or a fence. */
const block = /^```.*\n[^]*?^```$|(?:^(?!```).+\n?)+/gm;
const listMarker = /^ *(?:[-*]|\d+\.) /;
const widestProse = 100;

/** The Markdown of our own pages, for a terminal: headings, paragraphs, lists, tables and code. */
export function renderMarkdown(markdown: string, display: Display): string {
  const source = markdown.replaceAll("\r\n", "\n").replace(/<!--[^]*?-->/g, "");
  const blocks = source.match(block) ?? [];
  return `${blocks.map((text) => renderBlock(text.trimEnd(), display).join("\n")).join("\n\n")}\n`;
}

function renderBlock(text: string, { chalk, width }: Display): string[] {
  const lines = text.split("\n");
  if (text.startsWith("```")) return lines.slice(1, -1).map((line) => line && `    ${chalk.green(line)}`);
  if (text.startsWith("|")) return table(lines);
  if (text.startsWith("#")) {
    const title = plain(text.replace(/^#+ /, ""));
    const underline = (text.startsWith("##") ? "-" : "=").repeat(widthOf(title));
    return [chalk.bold(title), chalk.dim(underline)];
  }
  const items = text.split(/\n(?= *(?:[-*]|\d+\.) )/);
  return items.flatMap((item) => {
    const marker = listMarker.exec(item)?.[0] ?? "";
    const prose = plain(item.slice(marker.length).replace(/\n */g, " "));
    return hang(marker, marker.length, wrap(prose, Math.min(width, widestProse) - marker.length));
  });
}

function table(lines: readonly string[]): string[] {
  const rows = lines
    .filter((line) => !/^[|:\s-]+$/.test(line))
    .map((line) => line.split(/(?<!\\)\|/).slice(1, -1))
    .map((cells) => cells.map((cell) => plain(cell.trim().replaceAll("\\|", "|"))));
  const columnWidth = (column: number): number => Math.max(...rows.map((cells) => widthOf(cells[column] ?? "")));
  return rows.map((cells) => `  ${cells.map((cell, column) => cell.padEnd(columnWidth(column))).join("  ")}`.trimEnd());
}

/** Drops emphasis and the targets of links between pages. Code spans keep their backticks and their text. */
function plain(text: string): string {
  return text.replace(
    /`[^`]*`|\*\*(.+?)\*\*|\[([^\]]+)\]\(([^)]+)\)/g,
    (code, strong?: string, label?: string, target?: string) =>
      target?.startsWith("http") ? `${label ?? ""} <${target}>` : (strong ?? label ?? code),
  );
}
