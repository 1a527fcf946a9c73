import type { BinaryOperator } from "../../src/parser/syntax.js";

/**
 * The forms that expressions are grown from. `<sort>` is a place for an expression of that sort, and `«ours|theirs»`
 * is for what the Terraform at hand can't run: 0.11's functions and a provider's. `⟦a, b⟧` is `try(a, b)`.
 */
export type Sort = "string" | "number" | "bool" | "strings" | "list" | "set" | "map" | "any";

type Forms = Partial<Record<Sort, readonly string[]>>;

export const functionForms: Record<string, Forms> = {
  abs: { number: ["abs(<number>)"] },
  abspath: { string: ["abspath(<path>)"] },
  alltrue: { bool: ["alltrue([<bool>, <bool>])", "alltrue(<list>)"] },
  anytrue: { bool: ["anytrue([<bool>, <bool>])", "anytrue(<list>)"] },
  base64decode: { string: ["base64decode(base64encode(<string>))", "base64decode(<base64>)"] },
  base64encode: { string: ["base64encode(<string>)"] },
  basename: { string: ["basename(<path>)"] },
  can: { bool: ["can(<any>)", "can(<map>.a)", "can(<list>[1])"] },
  ceil: { number: ["ceil(<number>)"] },
  chomp: { string: ["chomp(<string>)", 'chomp("${<string>}\\r\\n\\n")'] },
  coalesce: {
    string: ["coalesce(<string>, <string>)", "coalesce(null, <string>, <number>)"],
    any: ["coalesce(<any>, <any>)", "coalesce(<list>, <list>)", "coalesce(<map>, <map>)"],
  },
  coalescelist: { list: ["coalescelist(<list>, <list>)", "coalescelist([], <list>)"] },
  compact: { strings: ["compact(<strings>)", "compact([<string>, null, <number>])"] },
  concat: {
    strings: ["concat(<strings>, <strings>)"],
    list: ["concat(<list>, <list>)", "concat([<list>, <list>]...)"],
  },
  contains: { bool: ["contains(<strings>, <string>)", "contains(<list>, <any>)", "contains(<set>, <string>)"] },
  dirname: { string: ["dirname(<path>)"] },
  distinct: { strings: ["distinct(<strings>)"], list: ["distinct(<list>)"] },
  element: { string: ["element(<strings>, <index>)"], any: ["element(<list>, <number>)"] },
  endswith: { bool: ["endswith(<string>, <string>)"] },
  file: { string: ["file(<file>)"] },
  filebase64: { string: ["filebase64(<file>)"] },
  fileexists: { bool: ["fileexists(<file>)"] },
  fileset: { set: ['fileset("files", <glob>)'] },
  flatten: { list: ["flatten(<list>)", "flatten([<list>, [<any>, <set>]])"] },
  floor: { number: ["floor(<number>)"] },
  format: {
    string: [
      'format("%s-%d", <string>, <number>)',
      "format(<verb>, <any>)",
      "format(<verb>, <number>)",
      "format(<verb>, <string>)",
      'format("%[2]s%%%[1]v", <any>, <string>)',
    ],
  },
  formatlist: {
    strings: ['formatlist("%s=%v", <strings>, <any>)', "formatlist(<verb>, <list>)", 'formatlist("%s", <set>)'],
  },
  indent: { string: ["indent(<index>, <string>)"] },
  index: { number: ["index(<strings>, <string>)", 'index([<any>, 1, "a"], <any>)'] },
  join: { string: ["join(<string>, <strings>)", 'join(",", <set>, <list>)'] },
  jsondecode: {
    any: [
      "jsondecode(jsonencode(<any>))",
      "jsondecode(<json>)",
      'jsondecode("{\\"a\\": ${jsonencode(<any>)}, \\"b\\": [\\"x${<word>}\\"]}")',
    ],
  },
  jsonencode: { string: ["jsonencode(<any>)"] },
  keys: { strings: ["keys(<map>)"] },
  length: { number: ["length(<list>)", "length(<map>)", "length(<set>)", "length(<string>)"] },
  list: { list: ["«list(|tolist([»<string>, <any>«)|])»"] },
  lookup: { any: ["lookup(<map>, <key>, <any>)", "lookup(<map>, <key>)", "lookup(<map>, <key>, null)"] },
  lower: { string: ["lower(<string>)"] },
  map: { map: ['«map("a",|tomap({a =» <string>, «"b",|b =» <number>«)|})»'] },
  max: { number: ["max(<number>, <number>)", "max(<list>...)"] },
  merge: {
    map: ["merge(<map>, <map>)", "merge(<map>, null, <any>)", "merge([for x in <strings> : { (x) = <any> }]...)"],
  },
  min: { number: ["min(<number>, <number>, <number>)"] },
  nonsensitive: { any: ["nonsensitive(sensitive(<any>))"] },
  one: { any: ["one(<list>)", "one(<set>)", "one([<any>])"] },
  pathexpand: { string: ["pathexpand(<path>)"] },
  "provider::kubernetes::manifest_decode": {
    map: ['«provider::kubernetes::manifest_decode|yamldecode»("apiVersion: v1\\nkind: X\\na: x${<word>}")'],
  },
  "provider::kubernetes::manifest_decode_multi": {
    list: [
      '«provider::kubernetes::manifest_decode_multi(|[for text in split("---", »"kind: X\\n---\\nkind: x${<word>}"«)|) : yamldecode(text)]»',
    ],
  },
  range: { list: ["range(<index>)", "range(<number>, <number>)", "range(<index>, <number>, <number>)"] },
  regex: { any: ["regex(<pattern>, <string>)"] },
  regexall: { list: ["regexall(<pattern>, <string>)"] },
  replace: {
    string: [
      "replace(<string>, <string>, <string>)",
      'replace(<string>, "/${<pattern>}/", <replacement>)',
      'replace("a-${<string>}-b", <word>, <string>)',
    ],
  },
  reverse: { list: ["reverse(<list>)", "reverse(<set>)"] },
  sensitive: { string: ["nonsensitive(sensitive(<string>))"] },
  setintersection: { set: ["setintersection(<set>, <strings>)", "setintersection(<list>, <list>)"] },
  setproduct: { list: ["setproduct(<strings>, <list>)"], set: ["setproduct(<set>, <strings>)"] },
  setsubtract: { set: ["setsubtract(<set>, <strings>)", "setsubtract(<list>, <list>)"] },
  setunion: { set: ["setunion(<set>, <strings>)", "setunion(<list>, <list>)"] },
  slice: { list: ["slice(<list>, <index>, <index>)", "slice(<strings>, 0, 1)"] },
  sort: { strings: ["sort(<strings>)", "sort(<set>)", "sort(<list>)"] },
  split: { strings: ["split(<string>, <string>)", 'split("-", <string>)'] },
  startswith: { bool: ["startswith(<string>, <string>)"] },
  strcontains: { bool: ["strcontains(<string>, <string>)"] },
  substr: { string: ["substr(<string>, <number>, <number>)", "substr(<string>, <index>, <index>)"] },
  sum: { number: ["sum([<number>, <number>])", "sum(<list>)"] },
  templatefile: {
    string: ['templatefile("files/page.tpl", { name = <string>, items = <strings>, flag = <bool> })'],
    any: ['templatefile("files/lone.tpl", <map>)'],
  },
  templatestring: { string: ["templatestring(local.template, { name = <string> })"] },
  title: { string: ["title(<string>)"] },
  tobool: { bool: ["tobool(<bool>)", "tobool(<string>)"] },
  tolist: { strings: ["tolist(<strings>)"], list: ["tolist(<list>)", "tolist(<set>)"] },
  tomap: { map: ["tomap(<map>)"] },
  tonumber: { number: ["tonumber(<string>)", "tonumber(<numeral>)"] },
  toset: { set: ["toset(<strings>)", "toset(<list>)", "toset([{ a = <string> }, { a = <word> }])"] },
  tostring: { string: ["tostring(<number>)", "tostring(<any>)"] },
  trim: { string: ["trim(<string>, <string>)"] },
  trimprefix: { string: ["trimprefix(<string>, <string>)"] },
  trimspace: { string: ["trimspace(<string>)", 'trimspace(" ${<string>} x ${<string>}\\n")'] },
  trimsuffix: { string: ["trimsuffix(<string>, <string>)"] },
  try: {
    string: ["⟦<string>, <string>⟧"],
    any: ["⟦<map>.a, <any>⟧", "⟦<list>[1], <any>⟧", "⟦<any>, <any>⟧"],
  },
  upper: { string: ["upper(<string>)"] },
  values: { list: ["values(<map>)"] },
  yamldecode: {
    any: ["yamldecode(<yaml>)", 'yamldecode("a: ${<yaml>}")'],
    map: [
      'yamldecode("a: x${<word>}\\nb:\\n  - \\"${<word>}\\"\\n%{ if <bool> }c: 1\\n%{ endif }")',
      'yamldecode("a:\\n  ${indent(2, yamlencode(<map>))}\\nb: 1")',
    ],
  },
  yamlencode: { any: ["yamldecode(yamlencode(<any>))"], string: ["yamlencode(<any>)"] },
  zipmap: { map: ["zipmap(<strings>, <list>)", "zipmap([<key>, <key>], [<any>, <any>])"] },
};

const ofNumbers = (operator: string): string[] => [`(<number> ${operator} <number>)`];
const ofAlike = (operator: string): string[] =>
  ["any", "string", "list", "map"].map((sort) => `(<${sort}> ${operator} <${sort}>)`);

export const operatorForms: Record<BinaryOperator | "!" | "negate", Forms> = {
  "+": { number: ofNumbers("+") },
  "-": { number: ofNumbers("-") },
  "*": { number: ofNumbers("*") },
  "/": { number: ofNumbers("/") },
  "%": { number: ofNumbers("%") },
  "<": { bool: ofNumbers("<") },
  "<=": { bool: ofNumbers("<=") },
  ">": { bool: [...ofNumbers(">"), "(length(<list>) > 0)"] },
  ">=": { bool: ofNumbers(">=") },
  "==": { bool: [...ofAlike("=="), "(<list> == [])", '(<list> == tolist(["a"]))'] },
  "!=": { bool: [...ofAlike("!="), "(<any> != null)", '(<string> != "")'] },
  "&&": { bool: ["(<bool> && <bool>)"] },
  "||": { bool: ["(<bool> || <bool>)"] },
  "!": { bool: ["(!<bool>)"] },
  negate: { number: ["(-<number>)"] },
};

export const syntaxForms: Record<string, Forms> = {
  conditional: {
    string: ["(<bool> ? <string> : <string>)", "(<bool> ? <number> : <string>)"],
    number: ["(<bool> ? <number> : <number>)"],
    list: ["(<bool> ? <list> : <list>)", "(<bool> ? <list> : [])", "(<bool> ? <list> : <set>)"],
    map: ["(<bool> ? <map> : <map>)", "(<bool> ? <map> : {})", "(<bool> ? { a = <any> } : { a = <any> })"],
    any: ["(<bool> ? <any> : <any>)", "(<bool> ? <any> : null)"],
  },
  template: {
    string: [
      '"${<string>}-${<number>}"',
      '"a${<bool>}"',
      '"%{ if <bool> }${<string>}%{ else }b%{ endif }"',
      '"%{ for i, x in <strings> ~} ${i}=${x}, %{~ endfor }"',
    ],
  },
  tuple: {
    strings: ["[<string>, <string>]", "[<string>]"],
    list: ["[<any>, <any>]", "[<number>, <string>]", "[<map>, <map>]", "[<list>, <list>]"],
  },
  object: {
    map: ["{ a = <any>, b = <any> }", "{ a = <string>, (<key>) = <string> }", "{ b = <number>, c = <string> }"],
  },
  traversal: { any: ["<map>.a", "<map>[<key>]", "<list>[<index>]", "<list>[<number>]"], string: ["<strings>[0]"] },
  splat: { list: ["[<map>, <map>][*].a", "(<any>)[*]", "<list>.*.a", "<set>[*]"] },
  for: {
    strings: ["[for x in <strings> : upper(x)]", "[for k, v in <map> : k if <bool>]", '[for k, v in <set> : "${k}"]'],
    list: ["[for i, x in <list> : [i, x]]", "[for x in <map> : x if x != <any>]"],
    map: [
      "{ for x in <strings> : x => <any> }",
      "{ for k, v in <map> : k => v if k != <key> }",
      "{ for i, x in <strings> : x => i... }",
    ],
  },
};
