import { createRequire } from "node:module";

/** All that we use of the library, which has no types of its own. */
type Culori = { formatHex(color: string): string | undefined };

const BLACK = "#000000";
/** The library takes `abc` for `#abc`, and a browser does not. */
const BARE_HEX = /^[\da-f]+$/;

/** A CSS colour, such as `red` or `rgb(255 0 0)`, as `#rrggbb`. Black stands in for a bad one. */
export function colorOf(written: string): string {
  // Chromium allows spaces around any colour but a name.
  const color = (/[#(]/.test(written) ? written.trim() : written).toLowerCase();
  if (BARE_HEX.test(color)) return BLACK;
  // Few forms have a colour, so only those load the library.
  const { formatHex }: Culori = createRequire(import.meta.url)("culori");
  try {
    return formatHex(color) ?? BLACK;
  } catch {
    // It throws on some bad colours, such as `rgb(1px 2 3)`.
    return BLACK;
  }
}
