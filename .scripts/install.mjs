// Runs before each npm command that a newcomer might try first, so that it works on a bare clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function isMissing([folder, { version, optional }]) {
  if (folder === "" || optional) return false;
  const manifest = `${folder}/package.json`;
  return !existsSync(manifest) || readJson(manifest).version !== version;
}

if (Object.entries(readJson("package-lock.json").packages).some(isMissing)) {
  console.error("Installing dependencies…");
  const install = [process.env.npm_execpath, "ci", "--include=dev", "--ignore-scripts"];
  // Its output goes to stderr, because the command that follows may write data to stdout.
  const { status } = spawnSync(process.execPath, install, { stdio: ["ignore", 2, 2] });
  process.exitCode = status ?? 1;
}
