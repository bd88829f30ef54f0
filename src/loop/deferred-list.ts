import { Deferred } from "#loop/deferred";

export type ListResult<T> = [success: true, value: T] | [success: false, error: Error];

/** Fires once every member has a result, with the results in the members' order. It never fails. */
export class DeferredList<T> extends Deferred<ListResult<T>[]> {
  /**
   * Watches each member from the present end of its chain. Its value goes on unchanged, and so does its
   * failure unless `consumeErrors`. With no members, the list fires at once.
   */
  constructor([...members]: Iterable<Deferred<T>>, { consumeErrors = false } = {}) {
    super();
    const results: ListResult<T>[] = [];
    // Count them all first: a member that has fired already reports during the loop.
    let waitingFor = members.length;
    if (waitingFor === 0) this.callback(results);
    for (const [index, member] of members.entries()) {
      member.addBoth((result) => {
        results[index] = result instanceof Error ? [false, result] : [true, result];
        if (--waitingFor === 0) this.callback(results);
        if (!(result instanceof Error)) return result;
        if (!consumeErrors) throw result;
      });
    }
  }
}
