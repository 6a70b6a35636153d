// Single requests to the server. Only this module sees the token.

import { parseObject, Unjudged } from "./verdict.ts";

const PASSING_STATUSES = [408, 429, 502, 503, 504];

/** A failure after which the same request may be sent again. */
export class Unavailable extends Error {
  readonly retryAfterMs: number;

  constructor(cause: string, retryAfterMs = 0) {
    super(cause);
    this.retryAfterMs = retryAfterMs;
  }
}

export class Server {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.#url = url.trim().replace(/\/+$/, "");
    this.#token = token.trim();
    // Neither value is quoted in an error: the two may have been swapped.
    if (!/^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/i.test(this.#url)) {
      throw new TypeError("Give `url` or set COUNTERSIGN_URL, as http(s)://HOST[:PORT].");
    }
    if (!/^[!-~]+$/.test(this.#token)) throw new TypeError("Give `token` or set COUNTERSIGN_TOKEN, to an agent's token.");
  }

  isSameAgent(other: Server): boolean {
    return this.#url === other.#url && this.#token === other.#token;
  }

  async post(path: string, body: string, timeoutMs: number, signal?: AbortSignal): Promise<string> {
    const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
    let response: Response, text: string;
    try {
      response = await fetch(this.#url + path, {
        method: "POST",
        headers: { authorization: `Bearer ${this.#token}`, "content-type": "application/json" },
        body,
        redirect: "manual",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      text = await response.text();
    } catch (error) {
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
      throw new Unavailable(this.#masked(`${this.#url} cannot be reached (${String(cause)})`));
    }
    if (response.ok) return text;
    const detail = parseObject(text)?.detail;
    const cause = this.#masked(`the server answered ${response.status}${typeof detail === "string" ? `: ${detail}` : ""}`);
    if (!PASSING_STATUSES.includes(response.status)) throw new Unjudged(cause);
    throw new Unavailable(cause, milliseconds(response.headers.get("retry-after") ?? ""));
  }

  #masked(text: string): string {
    return text.replaceAll(this.#token, "[REDACTED]");
  }
}

function milliseconds(retryAfter: string): number {
  return /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now() || 0;
}
