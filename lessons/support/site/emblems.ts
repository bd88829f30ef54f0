// The line drawing on each book's cover, by its slug: an SVG path that keeps within 45 of (0, 0).

function circle(x: number, y: number, radius: number): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}

const waves = (y: number): string => `M-42 ${y}q7 -6 14 0t14 0t14 0t14 0t14 0t14 0`;

export const EMBLEMS: Record<string, string> = {
  // A sealed letter.
  emma: `M-38 -25h76v50h-76zL-7 1M38 -25L7 1M-38 25L-14 -5M38 25L14 -5${circle(0, 5, 8)}`,
  // A bat.
  dracula:
    "M0 -6h3l4 -9l1 13q14 0 18 -16q16 10 18 32q-10 -8 -18 3q-14 -8 -26 12" +
    "q-12 -20 -26 -12q-8 -11 -18 -3q2 -22 18 -32q4 16 18 16l1 -13l4 9z",
  // A pagoda.
  xiyouji:
    "M0 -44v10M-22 -20q14 0 22 -14q8 14 22 14zM-12 -20q0 14 -19 20h62q-19 -6 -19 -20" +
    "M-18 0q0 14 -22 20h80q-22 -6 -22 -20M-22 20v18h44v-18M-6 38v-10h12v10",
  // A wheel.
  kim: `${circle(0, 0, 36)}${circle(0, 0, 29)}${circle(0, 0, 7)}M0 7v22M0 -7v-22M7 0h22M-7 0h-22M5 5l15 15M-5 5l-15 15M5 -5l15 -15M-5 -5l-15 -15`,
  // A seedling in a pot.
  candide: "M-20 12h40l-6 28h-28zM0 12v-28q0 -24 28 -24q0 24 -28 24M0 -2q0 -22 -26 -22q0 22 26 22",
  // A pithead.
  germinal: `${circle(-6, -24, 16)}M-40 40h80M-24 40L-6 -24L12 40M-6 -24L34 40M-15 8h18L-24 40M-15 8L12 40`,
  // A prism.
  opticks: "M0 -32L32 26h-64zM-44 4L-15 -5L17 -1L44 -8M17 -1L44 2M17 -1L44 12",
  // A branching tree.
  origin: `M0 40v-22L-22 -4L-34 -24M-22 -4L-12 -32M0 18L20 -4L34 -24M20 -4L12 -32${circle(-36, -28, 4)}${circle(-11, -36, 4)}${circle(11, -36, 4)}${circle(36, -28, 4)}`,
  // A candle.
  candle: "M-9 32v-38h18v38M0 -6v-7q-16 -8 0 -30q16 22 0 30M-28 32h56q-4 9 -14 9h-28q-10 0 -14 -9",
  // Cells under a lens.
  micrographia: `${circle(-8, -8, 30)}M14 14l24 24M-8 -20l10 6v12l-10 6l-10 -6v-12zv-10M2 -2l9 5M-18 -2l-9 5`,
  // A triangle in a curved space.
  hypothesis: `${circle(0, 0, 38)}M0 -38Q4 -2 33 19Q0 4 -33 19Q-4 -2 0 -38`,
  // Three sets.
  thought: circle(0, -14, 24) + circle(-15, 12, 24) + circle(15, 12, 24),
  // A tortoise.
  beagle:
    "M-36 12a30 34 0 0 1 60 0zM-28 12v12h10v-12M6 12v12h10v-12M22 0q6 -2 8 -12q12 -6 14 6q-10 2 -20 18" +
    "M-20 12l5 -18h18l5 18M-15 -6l-7 -10M3 -6l7 -10",
  // Mount Fuji.
  japan: `M-44 30Q-20 14 -9 -18h18Q20 14 44 30zM-16 -1l9 6l7 -8l7 8l9 -6${circle(30, -28, 9)}`,
  // A horseshoe.
  donkey: "M-28 -34h17q-20 52 11 54q31 -2 11 -54h17v7h-3q24 60 -25 63q-49 -3 -25 -63h-3z",
  // A sloop.
  alone: `M2 20v-62q24 22 28 54h-28M-4 -32L-30 12h26zM-34 20h68l-10 11h-48z${waves(39)}`,
  // The sun over a desert, and a cactus.
  roughing: `M-40 38h80M-11 38v-24q-20 0 -20 -18v-12a4 4 0 0 1 8 0v12q0 9 12 9v-36a6 6 0 0 1 12 0v46q12 0 12 -9v-8a4 4 0 0 1 8 0v8q0 18 -20 18v14${circle(30, -28, 8)}`,
  // A fish.
  africa: `M-38 -10q28 -34 60 0l16 -14v28l-16 -14q-32 34 -60 0M-14 -22q8 12 0 24${circle(-25, -12, 1)}${waves(24)}${waves(36)}`,
};
