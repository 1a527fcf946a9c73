import { Agent, request } from "node:https";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";

export interface Metadata {
  readonly name: string;
  readonly namespace?: string;
  readonly uid: string;
  readonly creationTimestamp: string;
  readonly deletionTimestamp?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly finalizers?: readonly string[];
}

export interface KubernetesObject {
  readonly metadata: Metadata;
}

export interface Credentials {
  readonly host: string;
  readonly token: string;
  readonly ca: string;
}

/** A client for the API server. An object that is missing, or there already, is no error: controllers try again. */
export class Api {
  private readonly agent: Agent;

  constructor(private readonly credentials: Credentials) {
    this.agent = new Agent({ ca: credentials.ca, keepAlive: true });
  }

  async get<T = KubernetesObject>(path: string): Promise<T | undefined> {
    const answer = await this.send("GET", path);
    return answer === undefined ? undefined : (JSON.parse(answer) as T);
  }

  async list<T = KubernetesObject>(path: string): Promise<readonly T[]> {
    return (await this.get<{ items: T[] }>(path))?.items ?? [];
  }

  async has(path: string): Promise<boolean> {
    return (await this.send("GET", path)) !== undefined;
  }

  async create(path: string, object: object): Promise<void> {
    await this.send("POST", path, object);
  }

  async patch(path: string, changes: object): Promise<void> {
    await this.send("PATCH", path, changes);
  }

  async delete(path: string): Promise<void> {
    await this.send("DELETE", path);
  }

  private async send(method: string, path: string, body?: object): Promise<string | undefined> {
    const headers = {
      authorization: `Bearer ${this.credentials.token}`,
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.credentials.host + path, { method, headers, agent: this.agent }, resolve)
        .on("error", reject)
        .end(body && JSON.stringify(body));
    });
    const answer = await text(response);
    const status = response.statusCode ?? 0;
    if (status === 404 || status === 409) return undefined;
    if (status >= 300) throw new Error(`${method} ${path} gave ${status}: ${answer}`);
    return answer;
  }
}

/** The path of a namespaced object, where `group` is such as `/api/v1`. */
export function pathOf(group: string, plural: string, { namespace = "default", name }: Metadata): string {
  return `${group}/namespaces/${namespace}/${plural}/${name}`;
}
