// A hundred kills at seeded moments. `npm run soak:kills -- SEED` tries other moments.
import { proveKills } from "./kills.ts";

const KILLS = 100;
let total = 0;
for (let seed = Number(process.argv[2] ?? 1); total < KILLS; seed += 1) {
  const toStdout = seed % 3 === 0;
  const starts = seed % 2 === 0 ? "generator" : "list";
  const { killed, mostRefetched } = await proveKills({
    seed,
    kills: 20,
    pages: 600,
    toStdout,
    starts,
  });
  total += killed;
  const job = `Seed ${seed}, starts from a ${starts}, to ${toStdout ? "stdout" : "three files"}`;
  console.log(`${job}: ${killed} kills, none of which cost more than ${mostRefetched} pages`);
}
console.log(`After ${total} kills, every output held every item exactly once.`);
