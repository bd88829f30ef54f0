// Why a job cannot go on, and what to do about it.
import { toError } from "#loop";
import { StoreError } from "#stores/store";

export function anotherJob(folder: string, difference: string): StoreError {
  const advice = "Name another folder, or delete this one to begin afresh.";
  return new StoreError(`${folder} holds another job: ${difference}. ${advice}`);
}

export function damaged(folder: string, how: string): StoreError {
  const advice = "Restore it from a copy, or delete it to begin afresh.";
  return new StoreError(`The job in ${folder} is damaged: ${how}. ${advice}`);
}

/** What went wrong with the disk or the database, in a user's words. */
export function explainFailure(folder: string, thrown: unknown): StoreError {
  if (thrown instanceof StoreError) return thrown;
  const outer = toError(thrown);
  // The library wraps the reason why it could not open.
  const error: NodeJS.ErrnoException = outer.cause instanceof Error ? outer.cause : outer;
  if (error.code === "LEVEL_CORRUPTION") return damaged(folder, error.message);
  if (error.code === "LEVEL_LOCKED") {
    const advice = "Wait for that one to end, or name another folder.";
    return new StoreError(`The job in ${folder} is in use by another crawl. ${advice}`);
  }
  const isFull = /no space left|quota exceeded|file too large/i.test(error.message);
  const problem = isFull ? `the disk is full (${error.message})` : error.message;
  const fix = isFull ? "make room" : "mend that";
  const advice = `Nothing is lost: ${fix}, and run it again.`;
  return new StoreError(`Cannot keep the job in ${folder}: ${problem}. ${advice}`);
}
