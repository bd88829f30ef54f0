// A loop that never gives way stops every timer of its thread. Another thread can still notice it, and can
// interrupt it through the inspector, which shows where it is.
import { Worker } from "node:worker_threads";

/** It counts processor time, so that a slow or busy computer is not taken for a busy loop. */
const WATCHDOG = `
  const { parentPort, workerData: limit } = require("node:worker_threads");
  let lastBeat = process.cpuUsage();
  parentPort.on("message", () => (lastBeat = process.cpuUsage()));
  const timer = setInterval(() => {
    if (process.cpuUsage(lastBeat).user < limit * 1000) return;
    clearInterval(timer);
    const session = new (require("node:inspector").Session)();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: "onBusyLoop()" }, () => process.kill(process.pid, "SIGKILL"));
  }, 100);
`;

/** If this thread computes for `limit` ms without a break, calls `report` with its stack and ends the process. */
export function guardAgainstBusyLoop(limit: number, report: (error: Error) => void): void {
  function onBusyLoop(): void {
    report(
      new Error(
        `The code ran for ${limit} ms without letting anything else run. Does a loop never end, or never yield to Node?`,
      ),
    );
  }
  Object.assign(globalThis, { onBusyLoop });
  const watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: limit });
  watchdog.unref();
  setInterval(() => watchdog.postMessage("beat"), 100).unref();
}
