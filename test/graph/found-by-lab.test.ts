// Each case is one on which `npm run lab:graph` found Terraform and OpenTofu to disagree with us.
import { describe, expect, it } from "vitest";
import { ourAnswers } from "../../lab/graph/ours.js";
import { makeProject } from "../support/cli.js";

const validated = `
  resource "terraform_data" "checked" {}
  resource "terraform_data" "user" { input = var.name }
  variable "name" {
    validation {
      condition     = var.name != terraform_data.checked.id
      error_message = "No."
    }
  }`;

describe("what uses a variable waits for what the variable's validation refers to", () => {
  it("in a root", async () => {
    const answers = await ourAnswers(makeProject({ "main.tf": validated }));
    expect(answers.get("terraform_data.user")?.get("terraform_data.checked")).toBe("yes");
    expect(answers.get("terraform_data.checked")?.get("terraform_data.user")).toBe("no");
  });

  it("in a child module", async () => {
    const call = 'module "child" {\n source = "./child"\n name = "a"\n}';
    const answers = await ourAnswers(makeProject({ "main.tf": call, "child/main.tf": validated }));
    expect(answers.get("module.child.terraform_data.user")?.get("module.child.terraform_data.checked")).toBe("yes");
  });
});
