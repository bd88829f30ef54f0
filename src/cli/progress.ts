import type { Crawler } from "#crawler";

const ERASE_LINE = "\r\x1b[K";

/** Keeps a live line at the foot of the terminal, if stderr is one. The function that it gives removes the line. */
export function showProgress({ stats, engine: { scheduler, slots } }: Crawler): () => void {
  const { stdout, stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return () => {};
  const [began, draw] = [performance.now(), stderr.write.bind(stderr)];
  let isDrawn = false;
  const erase = (): void => void (isDrawn &&= !draw(ERASE_LINE));
  // Logs and items share the terminal, and each must find the line gone.
  for (const stream of [stdout, stderr].filter(({ isTTY }) => isTTY)) {
    const write = stream.write.bind(stream);
    stream.write = (...details: unknown[]) => (erase(), Reflect.apply(write, stream, details));
  }
  const timer = setInterval(() => {
    const rate = ((1000 * stats.responses) / (performance.now() - began)).toFixed(1);
    const engine = `queue ${scheduler.size}  slots ${slots.downloads.size}/${slots.size}`;
    const line = `pages ${stats.responses} (${rate}/s)  ${engine}  items ${stats.items}  errors ${stats.errors}`;
    draw(ERASE_LINE + line.slice(0, (stderr.columns || 80) - 1));
    isDrawn = true;
  }, 100);
  return () => (clearInterval(timer), erase());
}
