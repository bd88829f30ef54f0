// The generated parts of the docs. Each stands between `<!-- kind arguments -->` and `<!-- end -->`.
import { readFileSync } from "node:fs";
import { dirname, posix } from "node:path";
import { listEdits } from "../../lessons/support/edits.ts";
import { stagesOf } from "../../lessons/support/rules.ts";
import { COURSE, howToRun, loadTask, rulesOf } from "../../lessons/support/runner/course.ts";
import { LESSONS, numberOf } from "./docs.ts";
import { loadExperiment, runExperiment } from "./experiments.ts";
import { listing } from "./listings.ts";
import { drawMap } from "./map.ts";
import { missingProgramOf } from "./needs.ts";
import { outputOf } from "./outputs.ts";

export const BLOCK = /^<!-- (?!end)(\w+) ?([^\n]*?) -->\n(.*?)^<!-- end -->$/gms;

const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const linkTo = (path, doc) => `[\`${path}\`](${posix.relative(dirname(doc), path)})`;
const titleOf = (path) => readFileSync(path, "utf8").match(/^# (.*)/)[1];
const paragraphs = (...texts) => texts.filter(Boolean).join("\n\n");

function diffOf(edits) {
  const marked = (mark, text) =>
    text === ""
      ? []
      : text
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => `${mark} ${line}`.trimEnd());
  const hunks = listEdits(edits).map(([from, to]) => [...marked("-", from), ...marked("+", to)]);
  return fenced("diff", hunks.map((lines) => lines.join("\n")).join("\n…\n"));
}

function listStage(stage, index, rules) {
  const lines = rules
    .filter((rule) => rule.stage === stage)
    .map(({ number, isHarder, words }) => `${number}. ${isHarder ? "*(harder)* " : ""}${words}`);
  return paragraphs(`**Stage ${index + 1}: ${stage}**`, lines.join("\n"));
}

const KINDS = {
  listing: ([path, ...selectors], doc) =>
    `From ${linkTo(path, doc)}:\n\n${fenced("ts", listing(path, selectors))}`,
  code: ([path, ...selectors]) => fenced("ts", listing(path, selectors)),
  output: async ([name, part]) => fenced("text", await outputOf(name, part)),
  timeline: async ([name, part]) =>
    fenced("text", (await outputOf(name, part)).split("\n\n").at(-1)),

  map(parts, doc) {
    const number = numberOf(doc);
    return fenced("mermaid", drawMap(parts, number && Number(number)));
  },

  async try([number, name], doc) {
    const experiment = await loadExperiment(number, name);
    const { program, file, edit, part, answer } = experiment;
    const command = `\`npx tsx ${program}\``;
    const output = fenced("text", await runExperiment(experiment));
    const steps = edit
      ? [
          `In ${linkTo(file, doc)}:`,
          diffOf(edit),
          `Run ${command}. Afterwards, \`git restore ${file}\` undoes the change.`,
        ]
      : [`Read ${linkTo(program, doc)}, and then run ${command}.`];
    const summary = part === undefined ? "What it prints" : `What part ${part} prints`;
    const opening = `<details>\n<summary>${summary}</summary>`;
    return paragraphs(...steps, opening, output, answer, "</details>");
  },

  async claim([number, name]) {
    return fenced("text", await runExperiment(await loadExperiment(number, name)));
  },

  async exercise([number]) {
    const task = await loadTask(number);
    const rules = rulesOf(task);
    const hasHarder = rules.some((rule) => rule.isHarder);
    return paragraphs(
      fenced("sh", `npm run exercise ${number}`),
      `That lays out \`lessons/work/${number}.ts\`. Run it again to check your work against these ` +
        "rules. Take them a stage at a time." +
        (hasHarder ? " Those marked *harder* are not needed to move on." : ""),
      ...stagesOf(rules).map((stage, index) => listStage(stage, index, rules)),
      `Stuck? \`npm run exercise hint ${number}\`. Done? ${howToRun(task)}`,
    );
  },

  neighbours(_arguments, doc) {
    const link = (path) => `[${titleOf(path)}](${posix.basename(path)})`;
    const [before, after] = [-1, 1].map((step) => LESSONS[LESSONS.indexOf(doc) + step]);
    const projects = "[Projects to try next](appendix/projects.md) →";
    let onward = [after ? `${link(after)} →` : projects];
    if (after && numberOf(doc) === COURSE.at(-1)) onward = [projects, `Optional: ${link(after)} →`];
    return [before && `← ${link(before)}`, "[Syllabus](README.md)", ...onward]
      .filter(Boolean)
      .join(" · ");
  },

  async picture() {
    const { pictureBlock } = await import("./picture.ts");
    return pictureBlock();
  },

  async benchmark([table]) {
    const tables = await import("../bench/table.ts");
    return tables[table](tables.readResults());
  },
};

const RUNS_A_PROGRAM = ["output", "timeline", "try", "claim"];

/** The doc's text with every generated block made afresh, but for output that cannot be had here. */
export async function refreshed(doc) {
  const text = readFileSync(doc, "utf8");
  const kept = missingProgramOf(doc) ? RUNS_A_PROGRAM : [];
  const bodies = [];
  for (const [, kind, given, body] of text.matchAll(BLOCK)) {
    try {
      if (!Object.hasOwn(KINDS, kind)) throw new Error("There is no such kind of block");
      if (/^<!-- \w+.* -->$/m.test(body)) throw new Error("It has no <!-- end -->");
      if (kept.includes(kind)) bodies.push(body.trimEnd());
      else bodies.push(await KINDS[kind](given.match(/'.*?'\.\.'.*?'|\S+/g) ?? [], doc));
    } catch (cause) {
      throw new Error(`${doc}, <!-- ${kind} ${given} -->: ${cause.message}`, { cause });
    }
  }
  return text.replace(BLOCK, (block) => `${block.split("\n")[0]}\n${bodies.shift()}\n<!-- end -->`);
}
