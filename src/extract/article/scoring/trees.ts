/** A leaf's value, or a feature, the value up to which a row goes left, and the two branches. */
export type Tree = number | [feature: number, threshold: number, left: Tree, right: Tree];

/** The leaves' values are whole hundredths, which keeps the model's file small. */
export const LEAF_UNIT = 0.01;

export function leafOf(tree: Tree, row: ArrayLike<number>): number {
  while (typeof tree !== 'number') tree = (row[tree[0]] ?? 0) <= tree[1] ? tree[2] : tree[3];
  return tree;
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The probability that boosted trees give a row of features. */
export function predict(trees: Tree[], row: ArrayLike<number>): number {
  let sum = 0;
  for (const tree of trees) sum += leafOf(tree, row);
  return logistic(sum * LEAF_UNIT);
}
