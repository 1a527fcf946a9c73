import { expect, it } from "vitest";
import { openStack } from "../support/project.js";

/** `off` has no instances, so only a read that looks past it to `first` is put off. */
const chain = `
resource "null_resource" "first" {}
resource "null_resource" "off" {
  count      = 0
  depends_on = [null_resource.first]
}
`;
const read = (dependency = "") => `data "http" "read" { depends_on = [${dependency}] }\n`;
const call = (argument: string) => `module "m" {\n  source = "./m"\n  ${argument}\n}\n`;

async function holdersIn(main: string, module = "") {
  const { values, root } = await openStack({ "main.tf": chain + main, "m/main.tf": module });
  const data = root.modules.flatMap(({ resources }) => [...resources.values()]).find(({ mode }) => mode === "data");
  const { effect, origins } = values.deferralOf(values.instancesOf(data)[0]);
  return [effect, origins.map(({ source }) => source.declaration.address)];
}

it.each([
  ["a local", `locals { off = null_resource.off }\n${read("local.off")}`, ""],
  ["a variable", call("off = null_resource.off"), `variable "off" {}\n${read("var.off")}`],
  [
    "a module",
    call("off = null_resource.off") + read("module.m"),
    'variable "off" {}\noutput "off" { value = var.off }',
  ],
  ["the enclosing call", call("depends_on = [null_resource.off]"), read()],
])("a read with depends_on through %s waits for all managed ancestors", async (_, main, module) => {
  expect(await holdersIn(main, module)).toEqual(["unknown", ["null_resource.first"]]);
});

it("a read that names a resource waits for that one alone", async () => {
  expect(await holdersIn(read("null_resource.off"))).toEqual(["known", []]);
  expect(await holdersIn(read("null_resource.first"))).toEqual(["unknown", ["null_resource.first"]]);
});
