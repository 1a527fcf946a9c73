const quoted = (...texts: string[]): string[] => texts.map((text) => JSON.stringify(text));

/** What fills a place where an expression stops growing. The awkward ones are there on purpose. */
export const leaves: Record<string, readonly string[]> = {
  string: quoted("", "a", "a", "b", "ab", "a-b", "B a_c", "1", "10", "true", " a\n", "x\ny", "é", "e\u0301", "ß", "😀", "<a>", "aab"),
  number: ["0", "1", "1", "2", "3", "-1", "-2", "7", "10", "0.5", "0.1", "-2.5", "1e3", "1000000", "9007199254740991"],
  bool: ["true", "false"],
  strings: ["[]", '["a"]', '["b", "a"]', '["a", "", "a"]', 'tolist(["a", "b"])'],
  list: ["[]", "[1]", '[1, "a"]', "[2, 1, 2]", "[true, false]", "[[1], []]", "[null, 1]", "[{ a = 1 }, { a = 2 }]", "tolist([1, 2])", '["a"]'],
  set: ["toset([])", 'toset(["b", "a", "B"])', "toset([10, 9])", 'toset(["a"])'],
  map: ["{}", "{ a = 1 }", '{ b = "x", a = 1 }', "{ a = null }", "{ a = [1], b = [] }", "{ a = { b = true } }", 'tomap({ a = "x" })', "tomap({ b = 1 })"],
  any: ["null", "null", "tostring(null)", "tonumber(null)"],
  index: ["0", "0", "1", "2"],
  key: quoted("a", "a", "b", "c", "1"),
  word: quoted("a", "b", "ab", "-", "a-"),
  numeral: quoted("1", "01", "-1.50", "1e2", ".5", "1.", "+1", " 1", "0x10", "1_0", "Inf", "-0", "12345678901234567890", "0.10000000000000001"),
  path: quoted("", ".", "/", "a", "a/", "a/b.txt", "/a/../b/", "../a//b", "./a/./b", "~/x", "//a", "/.."),
  file: quoted("files/a.txt", "./files/sub/b.yaml", "files/absent", "files"),
  glob: quoted("*", "*.txt", "**", "**/*.yaml", "sub/*", "{a,b}.*", "?.txt", "none"),
  base64: quoted("YQ==", "YQ", "YWI=\n", "/w==", "", "Y Q=", "YR=="),
  verb: quoted("%s", "%d", "%v", "%q", "%t", "%5s|", "%-4s|", "%03d", "%05s", "%3d", "%-3d|", "%f", "%#v", "%s%s", "none", "%"),
  pattern: quoted(
    ...["a", "a*", "^a", "b$", "[a-b]+", "(a)(b)?", "(?P<x>a)(?P<y>.)", "\\d+", "\\s", ".", "a|b", "(?i)b", "(?m)^y", "(?s)x.y"],
    ...["\\w+?", "[^-]*", "", "\\b", "(a*)?b", "(a|ab)(b?)", "(a+)+", "a{2}", "[[:alpha:]]", "(", "\\-", "[\\s_]", "(a)|(b)"],
  ),
  replacement: quoted("", "x", "$1", "$1x", "[$0]", "$x", "$$", "$"),
  json: quoted('{"a": [1, null, "x"]}', "1.50", "12345678901234567890", '"\\u00e9"', "[1,]", "", " true ", '{"__proto__": 1}', "1e2", "-0", "01"),
  yaml: quoted(
    ...["a", "yes", "No", "y", "on", "~", "", "1", "010", "0x1F", "0o7", "1_000", "1e3", "1.50", "1.2.3", "+1", ".5", "10Gi", "1:30", "-"],
    ...["2001-01-01", "'1'", "[a, 1]", "{a: 1, yes: 2}", "a: 1\na: 2", "a: &x [1]\nb: *x", "b: 1\n<<: {b: 2, c: 3}", "<<: {b: 2}\nb: 1"],
    ...["|\n  a\n  b\n", ">-\n  a\n  b", "!!str 1", "a\n---\nb", "---\na: 1\n---\n", "# none", "a: [", "1: a", "tRue", ".inf", "="],
  ),
};

export const files: Record<string, string> = {
  "files/a.txt": "plain ${text}\n",
  "files/.hidden.txt": "",
  "files/sub/b.yaml": "a: é\n",
  "files/page.tpl": "name: ${name}\n%{ for item in items ~}\n- ${item}\n%{ endfor ~}\n%{ if flag }on%{ endif }",
  "files/lone.tpl": "${a}",
};

/** Typed variables, each with values that fit its type. */
export const variables: readonly { sort: string; type: string; values: readonly string[] }[] = [
  { sort: "string", type: "string", values: ['"a"', '""', "1", "true", '"a-b\\n"'] },
  { sort: "string", type: "string", values: ['"b"', "null", '"a"'] },
  { sort: "word", type: "string", values: ['"a"', '"b"'] },
  { sort: "key", type: "string", values: ['"a"', '"c"'] },
  { sort: "number", type: "number", values: ["1", '"2"', "0"] },
  { sort: "index", type: "number", values: ["0", "1"] },
  { sort: "bool", type: "bool", values: ["true", "false", '"true"'] },
  { sort: "strings", type: "list(string)", values: ["[]", '["a", 1]', '["a"]'] },
  { sort: "list", type: "list(any)", values: ['[1, "a"]', "[]", "[2, 1]"] },
  { sort: "list", type: "tuple([string, number])", values: ['[1, "2"]'] },
  { sort: "list", type: 'list(object({ a = optional(string, "d") }))', values: ["[{}, { a = 1 }, { a = null }]", "[]"] },
  { sort: "set", type: "set(string)", values: ['["b", "a", "b"]', "[]", "[10, 9]"] },
  { sort: "map", type: "map(string)", values: ["{ a = 1 }", "{}", '{ b = "x", c = null }'] },
  { sort: "map", type: "map(any)", values: ['{ a = 1, b = "x" }', "{ a = 1 }"] },
  { sort: "map", type: "object({ a = optional(object({ b = optional(number, 1) }), {}), b = optional(bool) })", values: ["{}", '{ a = { b = "2" }, b = true }'] },
  { sort: "any", type: "any", values: ["null", "1", '"a"', "[1]", "{ a = 1 }"] },
];
