import { describe, expect, it } from "vitest";
import { parseExpression } from "../../src/parser/expression.js";
import { effectOf } from "../../src/values/origins.js";
import { same, textOf } from "../../src/values/read.js";
import { openStack } from "../support/project.js";

async function evaluator(files, options?) {
  const { values, root } = await openStack(files, options);
  return (expression: string) => values.valueIn(root.module, parseExpression(expression));
}

describe("root variables", () => {
  const sources = {
    "main.tf": 'variable "v" { default = "default" }',
    "terraform.tfvars": 'v = "tfvars"',
    "terraform.tfvars.json": '{"v": "json"}',
    "a.auto.tfvars": 'v = "a"',
    "b.auto.tfvars": 'v = "b"',
  };
  const env = { TF_VAR_v: "env" };

  it.each([
    [1, "env"],
    [2, "tfvars"],
    [3, "json"],
    [5, "b"],
  ])("lets the last of %i sources win", async (count, expected) => {
    const value = await evaluator(Object.fromEntries(Object.entries(sources).slice(0, count)), { env });
    expect(textOf(value("var.v"))).toBe(expected);
  });

  it("applies flags last and in order, as text unless the type says otherwise", async () => {
    const value = await evaluator(
      { ...sources, "more.tf": 'variable "l" { type = list(string) }', "x.tfvars": 'v = "file"' },
      { variables: [{ file: "x.tfvars" }, { name: "v", value: "[1]" }, { name: "l", value: "[1]" }] },
    );
    expect([textOf(value("var.v")), textOf(value("var.l[0]"))]).toEqual(["[1]", "1"]);
  });

  it("leaves an unset one undetermined, yet the same as itself through a module", async () => {
    const value = await evaluator({
      "main.tf": 'variable "a" {}\nvariable "b" {}\nmodule "m" {\n source = "./m"\n in = var.a\n}',
      "m/main.tf": 'variable "in" {}\noutput "out" { value = "${var.in}-x" }',
    });
    expect(value("var.a").kind).toBe("opaque");
    expect(same(value("module.m.out"), value('"${var.a}-x"'))).toBe(true);
    expect(same(value("module.m.out"), value('"${var.b}-x"'))).toBe(false);
  });
});

describe("resources", () => {
  const files = {
    "main.tf": `
      variable "n" {}
      resource "kubernetes_namespace" "one" {
        metadata { name = "one" }
      }
      resource "aws_eks_cluster" "each" {
        for_each = toset(["a", "b"])
        name     = "c-\${each.key}"
      }
      resource "aws_eks_cluster" "some" {
        count = var.n
        name  = "some"
      }
      resource "aws_eks_cluster" "none" { count = 0 }`,
  };

  it.each([
    ["kubernetes_namespace.one.metadata[0].name", "one", "known"],
    ["kubernetes_namespace.one.metadata[0].uid", undefined, "unknown"],
    ["kubernetes_namespace.one.id", "one", "unknown"],
    ['aws_eks_cluster.each["b"].name', "c-b", "known"],
    ["one(aws_eks_cluster.some[*].endpoint)", undefined, expect.stringContaining("unknown")],
    ['try(aws_eks_cluster.none[0].endpoint, "else")', "else", "known"],
    ["terraform.workspace", undefined, "known"],
  ])("gives %s", async (expression, text, effect) => {
    const value = (await evaluator(files))(expression);
    expect([textOf(value), effectOf(value.origins)]).toEqual([text, effect]);
  });
});

describe("data sources that only compute", () => {
  it("renders templates and splits documents", async () => {
    const value = await evaluator({
      "main.tf": `
        data "template_file" "t" {
          template = file("t.yaml")
          vars     = { name = "x" }
        }
        data "kubectl_file_documents" "d" { content = data.template_file.t.rendered }
        data "kubectl_path_documents" "p" {
          pattern = "./*.yaml"
          vars    = { name = "web" }
        }`,
      "t.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\n---\nkind: Service",
    });
    expect(textOf(value("length(data.kubectl_file_documents.d.documents)"))).toBe("2");
    expect(textOf(value('yamldecode(data.kubectl_path_documents.p.manifests["/api/v1/pods/web"]).kind'))).toBe("Pod");
  });
});
