import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/report/markdown.js";
import { context } from "./support.js";

test("a page reads as plain text", () => {
  const page = `# \`some-rule\`

A **bold** claim about \`a[*](b)\`, wrapped
by hand, with [a link](other.md).

## Bad
<!-- for the tests -->
\`\`\`hcl
# a comment

a = "**b**"
\`\`\`

- one item that is long enough to need a second line
- two

| When | Grade |
| --- | --- |
| \`a\\|b\` always | error |
`;
  expect(renderMarkdown(page, context({ width: 40 }).display)).toMatchInlineSnapshot(`
    "\`some-rule\`
    ===========

    A bold claim about \`a[*](b)\`, wrapped by
    hand, with a link.

    Bad
    ---

        # a comment

        a = "**b**"

    - one item that is long enough to need a
      second line
    - two

      When          Grade
      \`a|b\` always  error
    "
  `);
});
