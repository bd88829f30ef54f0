// Where a form is sent, and how.
import { labelToName } from "@exodus/bytes/encoding.js";
import { Headers, type HeadersInit } from "node-fetch";
import type { Element } from "#html/tree";
import { asQuery, encodeForm } from "#http/form/encode";
import { readFields, type Fields } from "#http/form/fields";
import { fillIn } from "#http/form/fill";
import { findForm, type FormPage } from "#http/form/find";
import { describe } from "#http/options";
import { isSameOrigin } from "#http/url";

export interface Submission {
  url: string;
  method: string;
  headers: Headers;
  body?: string | Uint8Array;
}

/** Those of a Request's options that bear on a submission. */
type Wishes = { method?: string; headers?: HeadersInit; body?: unknown };

const EXAMPLE = `submit("form", { user: "ann" }, { callback })`;
/** A page in one of these sends its forms in UTF-8. */
const UNFIT_ENCODINGS = ["UTF-16LE", "UTF-16BE", "replacement"];

/** What a browser would send. The spider's own `method` and `headers` win. */
export function submissionOf(
  page: FormPage,
  formQuery: string,
  fields: Fields,
  wishes: Wishes,
): Submission {
  if (wishes.body !== undefined) {
    throw new TypeError(`submit makes the body itself. Give the fields, as in ${EXAMPLE}.`);
  }
  const found = findForm(page, formQuery);
  const encoding = encodingFor(found.form, page.encoding);
  const { entries, button } = fillIn(found, readFields(fields, EXAMPLE), encoding);

  /** The button's `formaction` wins over the form's `action`, and so on. */
  function setting(name: string): string {
    return button?.attribute(`form${name}`) ?? found.form.attribute(name) ?? "";
  }

  const url = targetOf(setting("action"), page);
  const method = wishes.method?.toUpperCase() ?? methodOf(setting("method"), page);
  const headers = new Headers(wishes.headers);
  if (method === "GET" || method === "HEAD") {
    url.search = `?${asQuery(entries, encoding)}`;
    return { url: url.href, method, headers };
  }

  const enctype = setting("enctype").toLowerCase();
  const { type, body } = encodeForm(entries, enctype, encoding);
  if (!headers.has("content-type")) headers.set("content-type", type);
  // Some sites take a form only with this. Another site is told no more than the Referer tells it.
  const needsOrigin = isSameOrigin(url.href, page.url) && !headers.has("origin");
  if (needsOrigin) headers.set("origin", url.origin);

  // Where only the button asks for a POST, Chromium labels a query string as plain text.
  const isGetForm = found.form.attribute("method")?.toUpperCase() !== "POST";
  const isMislabelled = enctype === "text/plain" && isGetForm && wishes.method === undefined;
  return {
    url: url.href,
    method,
    headers,
    body: isMislabelled ? asQuery(entries, encoding) : body,
  };
}

/** The first known encoding in `accept-charset`, or else the page's. */
function encodingFor(form: Element, pageEncoding: string): string {
  const labels = form.attribute("accept-charset")?.split(/[\s,]+/) ?? [];
  const names = [...labels, pageEncoding].map((label) => labelToName(label));
  const encoding = names.find((name) => name !== null) ?? "UTF-8";
  return UNFIT_ENCODINGS.includes(encoding) ? "UTF-8" : encoding;
}

/** With no action, a form goes to its own page, whatever `<base>` says. */
function targetOf(action: string, page: FormPage): URL {
  const url = action.trim() === "" ? new URL(page.url) : page.resolve(action);
  if (url !== undefined) return url;
  const problem = `The form on ${page.url} goes to ${describe(action)}, which is no http(s) URL.`;
  throw new Error(`${problem} If a script sends it, write follow(url, { form: fields }).`);
}

function methodOf(written: string, page: FormPage): string {
  const method = written.toUpperCase();
  if (method !== "DIALOG") return method === "POST" ? "POST" : "GET";
  const problem = `The form on ${page.url} only closes a dialog, and a browser sends nothing.`;
  throw new Error(`${problem} To send it anyway, give the option method: "POST".`);
}
