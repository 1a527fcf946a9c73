import { parseExpression } from "../../src/parser/expression.js";
import { evaluate } from "../../src/values/expression/evaluate.js";
import { entriesOf, itemsOf } from "../../src/values/members.js";
import { deepOrigins } from "../../src/values/summary.js";
import { object, once, opaque, scalar } from "../../src/values/value.js";

const sources = new Map();

export function origin(name, effect = "known") {
  if (!sources.has(name)) sources.set(name, { kind: "variable", name, sensitive: false });
  return { source: sources.get(name), effect, via: [] };
}

const names = (valueOf) => object([], { rest: valueOf });

/**
 * `unknown.x` is unknown until apply, `var.x` is unset, and `known.x` is "x"; each has an origin named x.
 * `cluster` is a block whose count we can't tell.
 */
export function environmentWith({ locals = {}, files = {}, choices = [] } = {}) {
  const values = new Map(
    Object.entries(locals).map(([name, text]) => [name, once(() => evaluate(parseExpression(text), environment))]),
  );
  const unknown = names((name) => opaque(`unknown.${name}`, [origin(name, "unknown")]));
  const top = {
    unknown,
    var: names((name) => opaque(`var.${name}`, [origin(name)])),
    known: names((name) => scalar(name, [origin(name)])),
    local: names((name) => values.get(name)()),
    cluster: { ...opaque("cluster[*]"), element: () => object([["name", scalar("main")]], { rest: unknown.rest }) },
  };
  const environment = {
    resolve: (name) => top[name] ?? raise(`${name} was evaluated`),
    readFile: (path) => files[path],
    findFiles: () => Object.keys(files),
    noteChoice: (chooser) => choices.push(...chooser.origins.map(({ source }) => source.name)),
  };
  return environment;
}

function raise(message) {
  throw new Error(message);
}

export function valueOf(text, world = {}) {
  return evaluate(parseExpression(text), environmentWith(world));
}

/** Plain data, with "?" for what is opaque, "!" for an error and "..." for members that can't be listed. */
export function plain(value) {
  if (value.kind === "scalar") return value.value;
  if (value.kind === "list") return [...itemsOf(value).map(plain), ...(value.open ? ["..."] : [])];
  if (value.kind === "error") return "!";
  if (value.kind === "opaque")
    return (value.parts ?? [value]).map((part) => (typeof part === "string" ? part : "?")).join("");
  return Object.fromEntries([
    ...entriesOf(value).map(([key, field]) => [key, plain(field)]),
    ...(value.rest ? [["...", "?"]] : []),
  ]);
}

export function effects(value) {
  return Object.fromEntries(deepOrigins(value).map(({ source, effect }) => [source.name, effect]));
}
