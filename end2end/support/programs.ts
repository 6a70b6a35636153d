import { resolve } from "node:path";

/** The path of one of the project's programs. */
export function binary(name: string): string {
  return resolve(import.meta.dirname, "../..", process.env.COUNTERSIGN_BIN ?? "target/debug", name);
}

/** Sends a request with a bearer token, and fails unless it succeeds. */
export async function request<Answer>(method: string, url: string, token: string, body?: unknown): Promise<Answer> {
  const isText = typeof body === "string";
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": isText ? "application/yaml" : "application/json" },
    body: isText || body === undefined ? body : JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url} gave ${response.status}: ${text}`);
  return JSON.parse(text || "null") as Answer;
}
