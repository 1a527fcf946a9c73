import type { CauseId } from "./causes.js";

/** What Terraform was doing to a resource. */
export type Action = "create" | "update" | "destroy" | "read" | "refresh";

/**
 * Words from an error, in which `...` stands for a name or a short clause.
 * Case, line breaks and the style of quotes don't matter.
 */
export type Phrase = string;

/** What a log can show beside the error itself. Each field is a list of alternatives, and all fields must hold. */
export interface Circumstances {
  /** How the type of the resource that failed begins. */
  readonly types?: readonly string[];
  readonly actions?: readonly Action[];
  /** In the same error. */
  readonly phrases?: readonly Phrase[];
  /** Anywhere in the log, letter for letter. */
  readonly logWords?: readonly string[];
}

export interface Candidate {
  readonly cause: CauseId;
  /** The cause is dropped if the log shows other circumstances, and kept if it shows none. */
  readonly onlyIf?: Pick<Circumstances, "types" | "actions">;
  /** The cause goes before those without such evidence. */
  readonly likelyIf?: Circumstances & { readonly because: string };
}

export interface KnownError {
  readonly id: string;
  /** What happened, in our words, since the log's own may hold secrets. */
  readonly title: string;
  readonly phrases: readonly Phrase[];
  /** Set for words that other providers use too, with other meanings: how the types that we know them of begin. */
  readonly types?: readonly string[];
  /** Set for words so common that they count only on a line that speaks of an error. */
  readonly vague?: true;
  /** The likeliest first. */
  readonly candidates: readonly Candidate[];
}

/** How the types of resources that talk to a cluster begin. */
export const clusterClients = ["kubernetes_", "helm_", "kubectl_", "kustomization", "flux_", "argocd_", "carvel_"];

/** How a log shows that it comes from a Mac. */
export const macWords = ["darwin", "macOS", "macos", "MacOS", "Mac OS"];
