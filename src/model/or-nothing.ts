/** For calls that throw on input that is merely unusable, such as a selector that this browser does not know. */
export function orNothing<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
