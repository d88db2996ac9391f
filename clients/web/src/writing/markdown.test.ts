import { expect, test } from "vitest";
import { type Block, type Inline, readBlocks } from "./markdown";

function outline(nodes: (Block | Inline)[]): string {
  return nodes
    .map((node) => (typeof node === "string" ? node : `${node.tag}(${outline(node.children)})`))
    .join("");
}

test.each([
  ["One\ntwo\n\n\nThree", "p(One\ntwo)p(Three)"],
  ["**bold**, *it* and _это_", "p(strong(bold), em(it) and em(это))"],
  ["***both***", "p(em(strong(both)))"],
  ["**bold *and it***", "p(strong(bold em(and it)))"],
  ["¿*Qué*? «**¡Alto!**»", "p(¿em(Qué)? «strong(¡Alto!)»)"],
  ["> Halt!\n>\n> > Who?\nShe ran.", "blockquote(p(Halt!)blockquote(p(Who?)))p(She ran.)"],
  ["*I swing [[2d6*2]]*", "p(em(I swing code([[2d6*2]])))"],
  ["\\*sigh\\* \\> ¯\\o/¯", "p(*sigh* > ¯\\o/¯)"],
])("%j is formatted", (text, expected) => {
  expect(outline(readBlocks(text))).toBe(expected);
});

test.each([
  "2*3*4 and snake_case_name",
  "a * b * c, **open",
  "* * *",
  "<b onclick=x>hi</b>",
  "[a link](javascript:alert(1)) ![a picture](x.png)",
  "# A heading",
])("%j stays as it was typed", (text) => {
  expect(outline(readBlocks(text))).toBe(`p(${text})`);
});

test("no post can nest deeply", () => {
  const depth = (nodes: (Block | Inline)[]): number =>
    Math.max(0, ...nodes.map((node) => (typeof node === "string" ? 0 : 1 + depth(node.children))));
  const emphatic = `${"*a ".repeat(2500)}${"a* ".repeat(2500)}`;
  for (const text of [">".repeat(16_000), emphatic, `${"*".repeat(8000)}a${"*".repeat(8000)}`]) {
    expect(depth(readBlocks(text))).toBeLessThan(20);
  }
});
