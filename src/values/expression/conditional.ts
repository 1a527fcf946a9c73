import type { Expression } from "../../parser/syntax.js";
import { weaken, withOrigins, effectOf } from "../origins.js";
import { containsError, identityOf } from "../summary.js";
import { failure, undetermined, type Value } from "../value.js";
import { either } from "./alternatives.js";
import { delegating, noteChoice, noteDoubt, outsideTrial, type Context } from "./context.js";
import { booleanIn, toOperand, untypedNull } from "./primitives.js";
import { unifyAll, unifyWith } from "./unify.js";

export function evaluateCondition(expression: Expression, context: Context): Value {
  const condition = toOperand(context.evaluate(expression, context), "boolean");
  noteChoice(context, condition);
  return condition;
}

export function evaluateConditional(expression: Extract<Expression, { kind: "conditional" }>, context: Context): Value {
  const condition = evaluateCondition(expression.condition, context);
  if (condition.kind === "error") return failure(condition.origins);
  const truth = booleanIn(condition);
  if (truth === undefined) {
    const branches = [expression.whenTrue, expression.whenFalse].map((branch) => context.evaluate(branch, context));
    const result = either(identityOf(condition), unifyAll(branches));
    // With an unknown condition Terraform puts off the errors of both branches.
    const deferred = result.kind === "error" && effectOf(condition.origins) !== "known";
    return withOrigins(deferred ? undetermined(weaken(result.origins)) : result, condition.origins);
  }
  const [taken, untaken] = truth
    ? [expression.whenTrue, expression.whenFalse]
    : [expression.whenFalse, expression.whenTrue];
  const value = context.evaluate(taken, context);
  let other: Value | undefined;
  const otherBranch = (): Value[] => [(other ??= typeOfUntaken(untaken, context))];
  if (context.trial && value.kind !== "error" && !certainlyUnify(value, otherBranch())) noteDoubt(context);
  return withOrigins(unifyWith(value, otherBranch), condition.origins);
}

function certainlyUnify(value: Value, others: readonly Value[]): boolean {
  return !unifyAll([value, ...others]).some(containsError);
}

/** The branch that is not taken still gives the result its type, so `true ? 1 : "a"` is a string. */
function typeOfUntaken(branch: Expression, context: Context): Value {
  const environment = { ...delegating(context.environment), noteChoice: () => undefined };
  const value = context.evaluate(branch, { ...outsideTrial(context), environment });
  if (value.kind !== "error") return value;
  return branch.kind === "attribute" || branch.kind === "index" || branch.kind === "call"
    ? untypedNull
    : undetermined();
}
