// Runs each test file in a process of its own, and passes only on proof that all its tests passed.
// Arguments narrow the run to the files whose path holds one of them: `npm test -- conformance`.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, relative } from "node:path";

const FILE_DEADLINE = Number(process.env.TEST_FILE_DEADLINE ?? 300_000);
const folder = process.env.TEST_FOLDER ?? import.meta.dirname;
const filters = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts") && !name.includes("node_modules"))
  .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)))
  .sort()
  .map((name) => join(folder, name));

function runFile(file) {
  const env = { ...process.env, NO_COLOR: "1" };
  const options = { env, timeout: FILE_DEADLINE, killSignal: "SIGKILL", maxBuffer: 2 ** 26 };
  return new Promise((resolve) => {
    execFile(process.execPath, ["--import", "tsx/esm", file], options, (error, stdout, stderr) => {
      const count = (label) => Number(stdout.match(`\\n  ${label}: +(\\d+)`)?.[1] ?? 0);
      const [total, passed] = [count("Total"), count("Passed")];
      const hang = error?.killed ? `Did not exit within ${FILE_DEADLINE} ms\n` : "";
      const isSkipped = total === 0 && /^Skipped: /m.test(stdout);
      const ok = !error && (total > 0 || isSkipped) && passed === total;
      resolve({ ok, total, passed, output: stdout + stderr + hang });
    });
  });
}

const totals = { passed: 0, failed: 0 };
async function work(queue) {
  for (const file of queue) {
    const started = performance.now();
    const { ok, total, passed, output } = await runFile(file);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    totals.passed += passed;
    if (!ok) totals.failed += Math.max(1, total - passed);
    console.log(`${ok ? "ok  " : "FAIL"} ${relative(".", file)}  ${passed}/${total}  ${seconds} s`);
    if (!ok) console.log(output);
    else for (const line of output.match(/^Skipped: .*/gm) ?? []) console.log(`     ${line}`);
  }
}

// One more worker than cores, because many tests spend their time waiting.
const queue = files.values();
await Promise.all(Array.from({ length: availableParallelism() + 1 }, () => work(queue)));
console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed === 0 && files.length > 0 ? 0 : 1;
