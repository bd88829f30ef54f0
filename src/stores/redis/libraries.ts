// BullMQ and ioredis are large, so they are installed only by those who want them.
import { StoreError } from "#stores/store";

const INSTALL = "npm install bullmq@6 ioredis@6";

/** Rejects with the install command if either library is missing. */
export async function requireLibraries(): Promise<void> {
  try {
    await import("ioredis");
    await import("bullmq");
  } catch (thrown) {
    if (Object(thrown).code !== "ERR_MODULE_NOT_FOUND") throw thrown;
    throw new StoreError(`The setting redis needs two more packages. Install them: ${INSTALL}`);
  }
}
