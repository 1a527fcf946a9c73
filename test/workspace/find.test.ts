import { describe, expect, test } from "vitest";
import { tree } from "./support.js";

async function foldersIn(entries, start = ".") {
  const { at, open } = tree(entries);
  const workspace = open(".", [start]);
  return (await workspace.findFolders(at(start), (name) => name.endsWith(".tf"))).map((path) =>
    workspace.display(path),
  );
}

const withFiles = (...folders) => Object.fromEntries(folders.map((folder) => [`${folder}/main.tf`, ""]));

test("paths are described relative to the real working directory", () => {
  const { at, open } = tree({
    "repo/.git": "gitdir: x",
    "repo/b.tf": "",
    "repo/a.tf": "",
    "repo/c.tf/d": "",
    in: { link: "repo" },
  });
  const workspace = open("in");
  expect([at("repo"), at("repo/c.tf/d"), at("x")].map((path) => workspace.display(path))).toEqual([
    ".",
    "c.tf/d",
    "../x",
  ]);
  expect(workspace.repositoryRootOf(at("repo/c.tf/d"))).toBe(at("repo"));
  expect(workspace.fileNames(at("repo"))).toEqual([".git", "a.tf", "b.tf"]);
  expect(workspace.fileNames(at("absent"))).toEqual([]);
  expect(["in", "in/a.tf", "in/a.tf/x"].map((name) => workspace.kindOf(at(name)))).toEqual([
    "folder",
    "file",
    "absent",
  ]);
  expect(["in", "x"].map((name) => workspace.realPath(at(name)))).toEqual([at("repo"), at("x")]);
});

describe("findFolders", () => {
  test("skips caches, but not other dot folders or odd names", async () => {
    const skipped = withFiles(".git", "a/.terraform/m", ".terragrunt-cache", "node_modules/x");
    const entries = { ...skipped, ...withFiles(".", ".infra", "a [b] (c)/*", "..."), ".gitignore": "z", "d/x.md": "" };
    expect(await foldersIn(entries)).toEqual([".", "...", ".infra", "a [b] (c)/*"]);
  });

  const repository = {
    ".git/info/exclude": "local/\n",
    ".gitignore": "\uFEFFbuild/\r\n/top\r\n*.gen.tf\r\nUPPER\r\n",
    "a/.gitignore": "!build/\nown\n",
    "generated/x.gen.tf": "",
    "inner/.git": "gitdir: x",
    ...withFiles("build", "build/deep", "top", "local", "own", "upper", "inner/build"),
    ...withFiles("a/build", "a/build/deep", "a/own", "a/top", "b/build", "b/local", "b/kept"),
  };

  test.each([
    [".", ["a/build", "a/build/deep", "a/top", "b/kept", "inner/build", "own", "upper"]],
    ["b", ["b/kept"]],
    ["build", ["build", "build/deep"]],
    ["build/deep", ["build/deep"]],
    ["generated", ["generated"]],
  ])("from %s skips what git ignores", async (start, expected) => {
    expect(await foldersIn(repository, start)).toEqual(expected);
  });

  test("follows a linked folder once, and no loop", async () => {
    const links = {
      "a/one": { link: "../b" },
      "a/two": { link: "../b" },
      "a/up": { link: ".." },
      "a/self": { link: "self" },
    };
    expect(await foldersIn({ ...withFiles("b", "c"), ...links, "b/back": { link: "../a" } }, "a")).toEqual(["b"]);
  });

  test("does not follow a link out of the repository", async () => {
    const entries = { ...withFiles("repo", "outside"), "repo/.git/HEAD": "", "repo/out": { link: "../outside" } };
    expect(await foldersIn(entries, "repo")).toEqual(["repo"]);
  });
});

describe("findFiles", () => {
  const entries = {
    "repo/.git/config": "",
    ...Object.fromEntries(
      ["a.yaml", "b.yml", ".c.yaml", "d/e.yaml", "(f).txt", "!g"].map((name) => [`repo/m [1]/${name}`, ""]),
    ),
    "repo/leaves/x.yaml": { link: "../../secret.yaml" },
    "repo/loop/a": { link: "." },
    "repo/loop/b": { link: "." },
    "secret.yaml": "",
  };

  test.each([
    ["m [1]", "*.yaml", [".c.yaml", "a.yaml"]],
    ["m [1]", "./**/[a-e].{yaml,yml}", ["a.yaml", "b.yml", "d/e.yaml"]],
    ["m [1]", "(f).*", ["(f).txt"]],
    ["m [1]", "!*", ["!g"]],
    ["m [1]", "d", []],
    ["m [1]/d", "../*.yml", ["../b.yml"]],
    ["absent", "*", []],
    [".", "../*.yaml", undefined],
    [".", "../absent.yaml", undefined],
    [".", "{..,leaves}/s*", undefined],
    [".git", "*", undefined],
    ["leaves", "*", undefined],
    ["loop", "**", undefined],
    [".", "{a,b}".repeat(40), undefined],
  ])("in %s, %s", (folder, pattern, expected) => {
    const { at, open } = tree(entries);
    expect(open("repo").findFiles(at(`repo/${folder}`), pattern)).toEqual(expected);
  });
});
