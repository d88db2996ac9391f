import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { type Block, type Inline, readBlocks } from "./markdown";
import "./writing.css";

/** What someone wrote, formatted. No part of it is ever read as HTML. */
export function Prose({ text }: { text: string }) {
  const content = useMemo(() => readBlocks(text).map(draw), [text]);
  return <div class="prose">{content}</div>;
}

function draw(node: Block | Inline): ComponentChild {
  return typeof node === "string" ? node : h(node.tag, null, node.children.map(draw));
}
