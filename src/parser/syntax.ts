/** Offsets into the text that was parsed, in UTF-16 code units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export type Expression = (
  | { readonly kind: "literal"; readonly value: string | number | boolean | null }
  /** Always yields a string. A lone `"${x}"` is parsed as `x`, and plain text as a literal. */
  | { readonly kind: "template"; readonly parts: readonly Expression[] }
  /** `%{ for }`: the concatenation of what `items` yields. `%{ if }` is a conditional. */
  | { readonly kind: "template-join"; readonly items: Expression }
  | { readonly kind: "identifier"; readonly name: string }
  | { readonly kind: "attribute"; readonly target: Expression; readonly name: string }
  /** `a[b]`, and the legacy `a.0`. */
  | { readonly kind: "index"; readonly target: Expression; readonly key: Expression }
  /** `each` is applied to every element of `target`, for which it holds a `splat-item`. */
  | { readonly kind: "splat"; readonly target: Expression; readonly each: Expression }
  | { readonly kind: "splat-item" }
  /** Kept because it ends a reference: `(module.x).y` waits for the whole module. */
  | { readonly kind: "parentheses"; readonly inner: Expression }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[]; readonly expandLast: boolean }
  /** A list, or the nested blocks of one type. */
  | { readonly kind: "tuple"; readonly items: readonly (Expression | DynamicBlocks)[] }
  /** An object, or the body of a nested block. A bare key is a string literal. */
  | { readonly kind: "object"; readonly items: readonly ObjectItem[] }
  | {
      readonly kind: "conditional";
      readonly condition: Expression;
      readonly whenTrue: Expression;
      readonly whenFalse: Expression;
    }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: "unary"; readonly operator: "!" | "-"; readonly operand: Expression }
  | ForExpression
  /** Text that is no expression, or a number that a double can't hold. Its value is undetermined. */
  | { readonly kind: "invalid"; readonly text: string }
) & { readonly span?: Span };

export interface ObjectItem {
  readonly key: Expression;
  readonly value: Expression;
}

export interface ForExpression {
  readonly kind: "for";
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
  /** Present when the result is an object. */
  readonly key?: Expression;
  readonly value: Expression;
  readonly condition?: Expression;
  readonly grouped: boolean;
}

/** A `dynamic` block: one `content` per element, with `iterator` bound to `{ key, value }`. */
export interface DynamicBlocks {
  readonly kind: "dynamic";
  readonly collection: Expression;
  readonly iterator: string;
  readonly content: Expression;
}
