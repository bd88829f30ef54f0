export { isInDomains, toHostnames } from "#http/domains";
export { DownloadError, HttpResponse, Request } from "#http/messages";
export type { Callback, CallbackResult, Given, Output, RequestOptions } from "#http/messages";
export { describe, ourNameFor, toList, withDefaults, type OneOrMany } from "#http/options";
export { sourceHas } from "#http/skim";
export type { CbKwargs, DownloadErrorKind, Item, Meta } from "#http/types";
export {
  hostnameOf,
  isSameOrigin,
  normalizeEscapes,
  parseHttpUrl,
  withoutFragment,
} from "#http/url";
