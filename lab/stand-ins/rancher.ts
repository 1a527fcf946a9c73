import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import type { KubernetesObject } from "../harness/api.js";
import { secondsSince, serve, type Reply, type Request, type StandIn } from "./stand-in.js";

interface Secret extends KubernetesObject {
  readonly data: { readonly bootstrapPassword: string };
}

type Resource = Readonly<Record<string, unknown>>;

const unauthorized: Reply = { status: 401, body: { type: "error", status: "401", code: "Unauthorized" } };
const notFound: Reply = { status: 404, body: { type: "error", status: "404", code: "NotFound" } };

/**
 * As much of Rancher's API as the provider needs for a bootstrap and for settings. It can be reached `routeSeconds`
 * after its chart is installed, the time that DNS, the ingress and a certificate take. The chart sets the first password.
 */
export function rancher(routeSeconds = 0): StandIn {
  return {
    name: "Rancher server",
    run({ api, ports }, stop) {
      const server = new Rancher();
      return serve(createServer(), ports.rancher, stop, async (request) => {
        const secret = await api.get<Secret>("/api/v1/namespaces/default/secrets/bootstrap-secret");
        if (!secret || secondsSince(secret.metadata.creationTimestamp) < routeSeconds) return { status: 503, body: "" };
        return server.answer(request, atob(secret.data.bootstrapPassword));
      });
    },
  };
}

class Rancher {
  private password: unknown;
  private readonly types = ["cluster", "setting", "token", "user"];
  /** By path. */
  private readonly resources = new Map<string, Resource>([
    ["/v3/users/admin", { id: "admin", username: "admin" }],
    ...Object.entries({
      "k8s-version": "",
      "server-url": "",
      "server-version": "v2.13.0",
      "ui-default-landing": "",
    }).map(([id, value]) => [`/v3/settings/${id}`, { id, name: id, value }] as const),
  ]);

  answer(request: Request, firstPassword: string): Reply {
    const { url, body } = request;
    if (url.pathname === "/ping") return { body: "pong" };
    if (url.searchParams.get("action") === "login") {
      return body.password === (this.password ?? firstPassword) ? { body: this.newToken() } : unauthorized;
    }
    const id = /^Bearer (.+):secret$/.exec(request.authorization)?.[1];
    if (!this.resources.has(`/v3/tokens/${id}`)) return unauthorized;
    if (url.pathname === "/v3") return this.schemas(url.origin);
    return this.answerUser(request, `/v3/tokens/${id}`);
  }

  private answerUser({ method, url, body }: Request, ownToken: string): Reply {
    const path = url.pathname;
    const show = (at: string): Reply & { body: object } => {
      const self = url.origin + at;
      const actions = { setpassword: `${self}?action=setpassword` };
      return { body: { ...this.resources.get(at), current: at === ownToken, links: { self }, actions } };
    };
    if (path === "/v3/users") return { body: { data: [show("/v3/users/admin").body] } };
    if (path === "/v3/tokens") return { body: this.newToken() };
    if (path === "/v3/settings") {
      const created = `${path}/${String(body.name)}`;
      this.resources.set(created, { ...body, id: body.name, creatorId: "admin" });
      return show(created);
    }
    if (!this.resources.has(path)) return notFound;
    if (url.searchParams.get("action") === "setpassword") this.password = body.newPassword;
    if (method === "PUT") this.resources.set(path, { ...this.resources.get(path), ...body });
    if (method === "DELETE") this.resources.delete(path);
    return show(path);
  }

  private newToken(): Resource {
    const id = randomUUID();
    const token = { type: "token", id, token: `${id}:secret` };
    this.resources.set(`/v3/tokens/${id}`, token);
    return token;
  }

  private schemas(origin: string): Reply {
    const data = this.types.map((id) => ({
      id,
      links: { collection: `${origin}/v3/${id}s` },
      collectionMethods: ["GET", "POST"],
      resourceMethods: ["GET", "PUT", "DELETE"],
    }));
    return { headers: { "x-api-schemas": `${origin}/v3` }, body: { data } };
  }
}
