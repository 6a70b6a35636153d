// The text of a structured result, and the way back. It follows crates/hosts/src/text.rs.

import { isRecord } from "./verdict.ts";

/** Keys whose strings give the structure or hold binary data. */
const NOT_TEXT = ["type", "mode", "role", "mimeType", "mime_type", "filePath", "base64"];
const BINARY_KINDS: unknown[] = ["image", "audio", "base64"];
/** Keys that hold a result's main text, the likeliest first. */
const MAIN = ["stdout", "text", "result", "content", "output", "stderr"];

/** One string of a result. */
interface Piece {
  key: string;
  text: string;
  /** Whether it may be a fixed word of the result's schema, such as `completed`. */
  mayBeKeyword: boolean;
  put: (text: string) => void;
}

/** The text in `shape`, each piece on lines of its own. */
export function textOf(shape: unknown): string {
  return pieces([shape])
    .map((piece) => piece.text)
    .filter(Boolean)
    .join("\n");
}

/**
 * `shape` with `text` in place of all its own. Claude Code shows the original if the replacement breaks the tool's schema,
 * so the pieces that `text` still has stay where they are.
 */
export function withText(shape: unknown, text: string): unknown {
  const root = [structuredClone(shape)];
  const changed = pieces(root).filter((piece) => piece.text);
  if (changed.length === 0) return withOnly(shape, text);
  for (let first; changed.length > 1 && (first = changed[0]) && text.startsWith(`${first.text}\n`); changed.shift()) {
    text = text.slice(first.text.length + 1);
  }
  for (let last; changed.length > 1 && (last = changed.at(-1)) && text.endsWith(`\n${last.text}`); changed.pop()) {
    text = text.slice(0, -last.text.length - 1);
  }
  const lines = text.split("\n");
  const count = (piece: Piece) => piece.text.split("\n").length;
  if (changed.reduce((sum, piece) => sum + count(piece), 0) === lines.length) {
    for (const piece of changed) piece.put(lines.splice(0, count(piece)).join("\n"));
  } else {
    fillMain(changed.filter((piece) => !(piece.mayBeKeyword && lines.includes(piece.text))), text);
  }
  return root[0];
}

/** `shape` with `text`, and of its own text only the words that its schema may demand. */
export function withOnly(shape: unknown, text: string): unknown {
  const root = [structuredClone(shape)];
  fillMain(pieces(root).filter((piece) => !piece.mayBeKeyword), text);
  return root[0];
}

function fillMain(all: Piece[], text: string): void {
  for (const piece of all) piece.put("");
  all.toSorted((a, b) => rank(a.key) - rank(b.key))[0]?.put(text);
}

function rank(key: string): number {
  return MAIN.includes(key) ? MAIN.indexOf(key) : MAIN.length;
}

function pieces(holder: unknown, outerKey = ""): Piece[] {
  if (typeof holder !== "object" || holder === null) return [];
  const isList = Array.isArray(holder);
  const isBinary = isRecord(holder) && BINARY_KINDS.includes(holder.type);
  const places = Object.keys(holder).filter((key) => !NOT_TEXT.includes(key) && !(isBinary && key === "data"));
  return (isList ? places : places.sort().sort((a, b) => rank(a) - rank(b))).flatMap((place) => {
    const text: unknown = Reflect.get(holder, place);
    const key = isList ? outerKey : place;
    if (typeof text !== "string") return pieces(text, key);
    const mayBeKeyword = !isList && !MAIN.includes(key) && /^[\w/-]{1,32}$/.test(text);
    return { key, text, mayBeKeyword, put: (other: string) => void Reflect.set(holder, place, other) };
  });
}
