import type { Declaration } from "../terraform/model.js";
import type { ObjectValue } from "./value.js";

/** One of the things that a block declares once `count` and `for_each` are applied, in it and in the calls above it. */
export interface Instance<D extends Declaration = Declaration> {
  readonly kind: "instance";
  readonly declaration: D;
  /** With instance keys; `[*]` stands for keys that we can't tell. */
  readonly address: string;
  /** The arguments and nested blocks as written, each evaluated when it is first read. */
  readonly config: ObjectValue;
}
