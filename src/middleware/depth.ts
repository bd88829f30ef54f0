import type { Gate } from "#middleware/chain";

/** Counts the links from a start page, and turns away a request past the limit. */
export function depth(depthLimit: number): Gate {
  return ({ meta }, parent) => {
    // A redirect has no parent, and keeps the depth that it was copied with.
    meta.depth = parent ? (parent.meta.depth ?? 0) + 1 : (meta.depth ?? 0);
    return meta.depth > depthLimit ? "depth" : undefined;
  };
}
