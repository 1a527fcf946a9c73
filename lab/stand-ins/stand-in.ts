import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Cluster } from "../harness/control-plane.js";

/** Something of ours in the place of a real thing. */
export interface StandIn {
  /** What it stands for, as the docs name it. */
  readonly name: string;
  /** Runs until `stop` aborts. Absent when the stand-in is part of the configuration. */
  readonly run?: (cluster: Cluster, stop: AbortSignal) => Promise<unknown>;
}

export const terraformDataCluster: StandIn = { name: "cluster (`terraform_data`)" };

export function chart(name: string): StandIn {
  return { name: `${name} chart` };
}

export async function withStandIns<T>(
  standIns: readonly StandIn[],
  cluster: Cluster,
  use: () => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const running = standIns.map(async ({ run }) => run?.(cluster, controller.signal));
  const using = use().finally(() => controller.abort());
  // Nothing may be left running when the first error is thrown.
  await Promise.allSettled([...running, using]);
  await Promise.all(running);
  return using;
}

/** A controller's loop. */
export async function reconcile(stop: AbortSignal, step: () => Promise<void>): Promise<void> {
  while (!stop.aborted) {
    await step();
    await sleep(400);
  }
}

export function secondsSince(timestamp: string): number {
  return (Date.now() - Date.parse(timestamp)) / 1000;
}

export interface Request {
  readonly method: string;
  readonly url: URL;
  readonly authorization: string;
  readonly body: Readonly<Record<string, unknown>>;
}

export interface Reply {
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body: string | object;
}

/** Answers JSON requests on loopback. */
export async function serve(
  server: Server,
  port: number,
  stop: AbortSignal,
  answer: (request: Request) => Reply | Promise<Reply>,
): Promise<void> {
  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const sent = await text(request);
    const { status, headers, body } = await answer({
      method: request.method ?? "",
      url: new URL(request.url ?? "", `http://127.0.0.1:${port}`),
      authorization: request.headers.authorization ?? "",
      body: sent.startsWith("{") ? (JSON.parse(sent) as Request["body"]) : {},
    });
    response.writeHead(status ?? 200, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  };
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    respond(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
  });
  stop.addEventListener("abort", () => server.close().closeAllConnections());
  await once(server.listen(port, "127.0.0.1"), "close");
}
