/**
 * `yield allAtOnce(list)` gives the same outputs as `yield* list`, because `iterateOutputs` spreads a
 * yielded list. It is quicker, since each member is spared a turn in one async generator.
 */
export function allAtOnce<T>(list: Iterable<T>): Iterable<T> {
  return list;
}
