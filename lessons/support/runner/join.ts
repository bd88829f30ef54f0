// Makes one file of an exercise's several finished files, as a learner would have written it.
import { parse } from "../syntax.ts";

/**
 * For each module, the names that are imported from it, and whether each is only a type. A default
 * import is there as `default as Name`.
 */
type Imports = Map<string, Map<string, boolean>>;

const DEFAULT = "default as ";

/** The `#` name by which a file of src is imported. */
const importNameOf = (path: string): string => path.replace(/^src\/(.*)\.ts$/, "#$1");

/** Adds the source's imports to `imports`, and gives the rest of it. */
function takeImports(path: string, source: string, imports: Imports): string {
  let rest = "";
  let position = 0;
  for (const { moduleRequest, entries, start, end } of parse(source).module.staticImports) {
    const names = imports.get(moduleRequest.value) ?? new Map<string, boolean>();
    imports.set(moduleRequest.value, names);
    for (const { importName, localName, isType } of entries) {
      const isDefault = importName.kind === "Default";
      if (!isDefault && importName.name !== localName.value) {
        throw new Error(`${path} cannot be joined: ${localName.value} is not a plain import.`);
      }
      const name = isDefault ? `${DEFAULT}${localName.value}` : localName.value;
      const isValueElsewhere = names.get(name) === false;
      names.set(name, isType && !isValueElsewhere);
    }
    rest += source.slice(position, start).trimEnd();
    position = end;
  }
  return (rest + source.slice(position)).trim();
}

function writeImport(module: string, names: Map<string, boolean>): string {
  const list = [...names].map(([name, isType]) => (isType ? `type ${name}` : name));
  const clause = list.join(", ");
  const isOnlyDefault = list.length === 1 && clause.startsWith(DEFAULT);
  if (isOnlyDefault) return `import ${clause.slice(DEFAULT.length)} from "${module}";`;
  return `import { ${clause} } from "${module}";`;
}

/** Their imports are merged, but for those of each other, and their code follows in order. */
export function joinFiles(paths: string[], read: (path: string) => string): string {
  if (paths.length === 1) return paths.map(read).join("");
  const imports: Imports = new Map();
  const bodies = paths.map((path) => takeImports(path, read(path), imports));
  for (const path of paths) imports.delete(importNameOf(path));
  const lines = [...imports].map(([module, names]) => writeImport(module, names));
  return `${[lines.join("\n"), ...bodies].join("\n\n").trim()}\n`;
}
