// The SDK's authorization server on loopback, with an MCP server behind it that takes only its tokens.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import type { OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { shelf } from "./shelf-server.ts";

export const ROBOT = { id: "robot", secret: "the robot's secret" };
type Request = IncomingMessage & { body?: unknown };

/** The SDK's example, with refresh tokens that work once. */
class Provider extends DemoInMemoryAuthProvider {
  readonly access = new Set<string>();
  readonly refresh = new Set<string>();
  /** The grant of each token that was issued. */
  readonly grants: string[] = [];
  lifetime = 3600;

  issue(grant: string): OAuthTokens {
    const [access_token, refresh_token] = [randomUUID(), randomUUID()];
    this.access.add(access_token);
    this.refresh.add(refresh_token);
    this.grants.push(grant);
    return { access_token, token_type: "bearer", expires_in: this.lifetime, ...(grant !== "client" && { refresh_token }) };
  }

  override async exchangeAuthorizationCode(...code: Parameters<DemoInMemoryAuthProvider["exchangeAuthorizationCode"]>): Promise<OAuthTokens> {
    await super.exchangeAuthorizationCode(...code);
    return this.issue("code");
  }

  override async exchangeRefreshToken(_: unknown, token: string): Promise<OAuthTokens> {
    if (!this.refresh.delete(token)) throw new InvalidGrantError("it was used, or revoked");
    return this.issue("refresh");
  }

  override async verifyAccessToken(token: string) {
    if (!this.access.has(token)) throw new InvalidTokenError("it was revoked");
    return { token, clientId: "any", scopes: [], expiresAt: Date.now() / 1000 + 3600 };
  }
}

export async function startOAuthServer(): Promise<{ url: URL; provider: Provider; stop: () => void }> {
  const app = createMcpExpressApp();
  const http = createServer(app);
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`);
  const provider = new Provider((resource) => resource?.href === url.href);

  // The SDK's server has no grant for a client's own credentials.
  app.post("/token", async (request: Request, response: ServerResponse, next: () => void) => {
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    request.body = form;
    if (form.grant_type !== "client_credentials") return next();
    const isRobot = form.client_id === ROBOT.id && form.client_secret === ROBOT.secret && form.resource === url.href;
    response.writeHead(isRobot ? 200 : 401, { "content-type": "application/json" });
    response.end(JSON.stringify(isRobot ? provider.issue("client") : { error: "invalid_client" }));
  });
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(url.origin), resourceServerUrl: url, scopesSupported: ["shelf"] }));
  const handle = toNodeHandler(createMcpHandler(shelf));
  const bearer = requireBearerAuth({ verifier: provider, resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(url) });
  app.all("/mcp", bearer, (request: Request, response: ServerResponse) => handle(request, response, request.body));
  return { url, provider, stop: () => http.close().closeAllConnections() };
}
