// A result as a model gets it: text, or a list of blocks of text, images and files.

import { isRecord } from "./verdict.ts";

const MEDIA: unknown[] = ["image", "image_url", "audio", "video", "file"];

function isMedia(block: unknown): boolean {
  return isRecord(block) && MEDIA.includes(block.type) && !("text" in block);
}

function blockText(block: unknown): string {
  const text = isRecord(block) && block.type === "text" ? (block.text ?? block) : block;
  return typeof text === "string" ? text : JSON.stringify(text);
}

export function contentText(content: string | unknown[]): string {
  if (typeof content === "string") return content;
  return content
    .filter((block) => !isMedia(block))
    .map(blockText)
    .join("\n");
}

/** `content` with `text` for all its text. Its images and files stay. */
export function withContentText<Block>(content: string | Block[], text: string): string | (Block | { type: "text"; text: string })[] {
  const media = typeof content === "string" ? [] : content.filter(isMedia);
  return media.length > 0 ? [{ type: "text", text }, ...media] : text;
}
