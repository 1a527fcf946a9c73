// The lab's own judgement, which needs none of its tools.
import { describe, expect, it } from "vitest";
import * as forms from "../../lab/graph/forms.js";
import { generateTree } from "../../lab/graph/generate.js";
import { ancestorsInDot } from "../../lab/graph/oracle.js";
import { errorSeen, mentions, quotedError } from "../../lab/harness/symptoms.js";

describe("errors", () => {
  it("are found across wrapped lines, with wildcards in order", () => {
    const output = 'Error: namespaces "team"\n  not found';
    expect(mentions(output, 'namespaces "..." not found')).toBe(true);
    expect(mentions(output, "not found ... namespaces")).toBe(false);
    expect(mentions(output, "Unauthorized")).toBe(false);
  });

  it("are taken from a finding with their inner quotes", () => {
    expect(quotedError('on the first apply: "namespaces "team" not found"')).toBe('namespaces "team" not found');
    expect(quotedError('on destroy: "still exists", and then "DependencyViolation"')).toBe("still exists");
    expect(quotedError("silently")).toBeUndefined();
  });
});

describe("a hang", () => {
  const symptom = { stuck: "claim.a", destroyed: ["driver.b"], error: "still exists" };
  const gone = "driver.b: Destruction complete after 0s\n";
  const waiting = "claim.a: Still destroying... [id=a, 10s elapsed]\n";

  it("is the wrong order and half a minute of waiting", () => {
    expect(errorSeen(symptom, { code: null, output: gone + waiting.repeat(3) })).toBe("still exists");
    expect(errorSeen(symptom, { code: null, output: gone + waiting.repeat(2) })).toBeUndefined();
    expect(errorSeen(symptom, { code: null, output: waiting.repeat(3) })).toBeUndefined();
  });

  it("must end in its error if it ends", () => {
    const output = gone + waiting.repeat(3);
    expect(errorSeen(symptom, { code: 1, output: `${output}Error: still exists` })).toContain("Error: still exists");
    expect(errorSeen(symptom, { code: 1, output: `${output}Error: Unauthorized` })).toBeUndefined();
  });
});

describe("the graph check", () => {
  it("follows Terraform's edges through vertices that are no resources", () => {
    const dot = String.raw`
      "[root] terraform_data.a (expand)" -> "[root] module.m.output.out (expand)"
      "[root] module.m.output.out (expand)" -> "[root] module.m.terraform_data.b (expand)"
      "[root] module.m.terraform_data.b (expand)" -> "[root] provider[\"terraform.io/builtin/terraform\"]"`;
    expect(ancestorsInDot(dot)).toEqual(
      new Map([
        ["terraform_data.a", new Set(["module.m.terraform_data.b"])],
        ["module.m.terraform_data.b", new Set()],
      ]),
    );
  });

  it("uses every form of reference in the 40 trees that CI compares", () => {
    const used = Array.from({ length: 40 }, (_, index) => [...generateTree(index + 1, false).forms]).flat();
    const all = Object.values(forms).flatMap((table) => Object.keys(table));
    expect(all.filter((form) => !used.includes(form))).toEqual([]);
  });
});
