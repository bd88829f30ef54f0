// `npm run site`: the practice site, for a browser or a spider of your own. An argument sets the port.
import { serveSite } from "./practice.ts";

const port = process.argv[2] ?? "8000";
try {
  const site = await serveSite(Number(port));
  console.log(`Lantern Books is at ${site}/ until you press Ctrl-C.`);
  console.log(`What is wrong with it on purpose is listed at ${site}/faults`);
  // The server alone does not keep a program running.
  setInterval(() => {}, 2 ** 30);
} catch (error) {
  console.error(
    `Cannot serve on port ${port} (${(error as NodeJS.ErrnoException).code}). Try: npm run site -- 8001`,
  );
  process.exitCode = 1;
}
