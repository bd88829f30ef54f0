// The value of the setting `redis`. It may hold a password, so messages use only its other parts.

const DEFAULT_PORT = "6379";
const DATABASE = /^\/?(\d*)$/;
const LABEL = /^#?([\w.-]*)$/;

export interface RedisAddress {
  /** All that the client needs, login included. Never show it. */
  url: string;
  /** The host and port, such as "127.0.0.1:6379". */
  server: string;
  /** What follows the "#", which tells two crawls by one spider apart. "" if there is none. */
  label: string;
  /** The start of a redis-cli command for the same database, with no password. */
  cli: string;
  /** The text with any password blanked, for an error that a server or a library worded. */
  redact(text: string): string;
}

/** Undefined unless the text is a redis:// or rediss:// URL. */
export function parseRedisUrl(text: string): RedisAddress | undefined {
  const url = URL.parse(text);
  if (url === null || !/^rediss?:$/.test(url.protocol) || url.hostname === "") return undefined;
  // A password with a raw "/", "?" or "#" is read as a port and one of these parts.
  const database = DATABASE.exec(url.pathname)?.[1];
  const label = LABEL.exec(url.hash)?.[1];
  if (database === undefined || label === undefined || url.search !== "") return undefined;
  const password = decodeOrUndefined(url.password);
  if (password === undefined || decodeOrUndefined(url.username) === undefined) return undefined;

  url.hash = "";
  return {
    url: url.href,
    server: `${url.hostname}:${url.port || DEFAULT_PORT}`,
    label,
    cli: cliCommandFor(url, database),
    redact: (message) => (password === "" ? message : message.replaceAll(password, "…")),
  };
}

function cliCommandFor(url: URL, database: string): string {
  const hostWithoutBrackets = url.hostname.replace(/^\[|\]$/g, "");
  const words = ["redis-cli", "-h", hostWithoutBrackets, "-p", url.port || DEFAULT_PORT];
  if (database !== "") words.push("-n", database);
  if (url.protocol === "rediss:") words.push("--tls");
  // A user name with no password may well be a password that lacks its colon.
  if (url.username !== "" && url.password !== "") words.push("--user", url.username);
  if (url.password !== "") words.push("--askpass");
  return words.join(" ");
}

function decodeOrUndefined(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
