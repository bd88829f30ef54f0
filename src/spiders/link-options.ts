import { withDefaults, type OneOrMany } from "#http";

/** A pattern is a RegExp, or a string that is the source of one. */
export type Patterns = OneOrMany<RegExp | string>;

/** What a LinkExtractor can be told. Every option but `unique` is one value or a list. */
export interface LinkOptions {
  /** These two are searched for in the absolute URL. */
  allow: Patterns;
  deny: Patterns;
  /** Hosts, each with its subdomains. */
  allowDomains: OneOrMany;
  denyDomains: OneOrMany;
  /** Such as "pdf". By default, those of pictures, archives and other files without links. */
  denyExtensions: OneOrMany;
  /** Searched for in the link's text. */
  restrictText: Patterns;
  /** Queries for the parts of the page to look in. With none, it is the whole page. */
  restrictCss: OneOrMany;
  /** The elements that are links. By default, "a" and "area". */
  tags: OneOrMany;
  /** Their attributes that hold an address. By default, "href". */
  attrs: OneOrMany;
  /** True, the default, keeps only the first wanted link to each URL. */
  unique: boolean;
}

/** Archives, pictures, sound, video, office files and programs: nothing that holds links. */
const NOT_PAGES = `7z 7zip bz2 rar tar tar.gz xz zip ai bmp cdr drw eps gif ico jpeg jpg mng
  pct png ps psp pst svg tif tiff webp aac aiff au mid mp3 ogg ra wav wma 3gp asf asx avi flv m4a
  m4v mov mp4 mpg qt rm swf webm wmv doc docb docm docx dotm dotx odg odp ods odt pdf potm potx pps
  ppt pptm pptx xls xlsm xlsx xltm xltx apk bat bin cpl css dmg exe hta iso jar js msi msp py rb rss
  sh`.split(/\s+/);

const DEFAULTS: LinkOptions = {
  allow: [],
  deny: [],
  allowDomains: [],
  denyDomains: [],
  denyExtensions: NOT_PAGES,
  restrictText: [],
  restrictCss: [],
  tags: ["a", "area"],
  attrs: "href",
  unique: true,
};

const OPTIONS = new WeakMap<object, LinkOptions>();

/**
 * Fills in the options that were left out, and throws if one is unknown. `optionsOf` then knows
 * them as the `owner`'s.
 */
export function readLinkOptions(given: Partial<LinkOptions>, owner?: object): LinkOptions {
  if (typeof given !== "object" || given instanceof RegExp) {
    throw new TypeError("A LinkExtractor takes options: new LinkExtractor({ allow: /pattern/ })");
  }
  const options = withDefaults("LinkExtractor option", DEFAULTS, given);
  if (owner !== undefined) OPTIONS.set(owner, options);
  return options;
}

/** What an extractor was told, so that a replay can say which option left a link out. */
export function optionsOf(extractor: object): Readonly<LinkOptions> | undefined {
  return OPTIONS.get(extractor);
}
