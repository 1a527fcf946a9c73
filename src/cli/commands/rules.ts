import type { Display } from "../../report/context.js";
import { toJson } from "../../report/json.js";
import { wrap } from "../../report/layout.js";
import { gradeStyle } from "../../report/text/style.js";
import { rules } from "../../rules/index.js";
import type { RuleMetadata } from "../../rules/metadata.js";
import { displayOf, exitCodes, type ExitCode, type Host } from "../host.js";

export function rulesCommand(format: "text" | "json", { stdout, env }: Host): ExitCode {
  stdout.write(format === "json" ? toJson({ version: 1, rules: rules.map(metadataOf) }) : list(displayOf(stdout, env)));
  return exitCodes.passed;
}

function metadataOf({ id, severity, phase, fixable, summary, description, remedy }: RuleMetadata): RuleMetadata {
  return { id, severity, phase, fixable, summary, description, remedy };
}

function list({ chalk, width }: Display): string {
  const lines = rules.flatMap(({ id, severity, phase, fixable, summary }) => [
    `${chalk.bold(id)} (${gradeStyle(chalk, severity)(severity)}, ${phase}${fixable ? ", fixable" : ""})`,
    ...wrap(summary, width - 4).map((line) => `    ${line}`),
  ]);
  return `${lines.join("\n")}\n\n${chalk.dim("For the reasons behind a rule: tf-k8s-lint explain RULE")}\n`;
}
