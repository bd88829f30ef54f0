import { escapeAttribute, escapeText } from "entities/escape";
import type { Attribute } from "#html/attributes";
import { RAW_TEXT, VOID } from "#html/build/rules";
import { walk, type Element } from "#html/tree";

/** The element as markup: HTML as HTML, and XML as XML. */
export function write(start: Element): string {
  let markup = "";
  let isRawText = false;
  // What a table only implies is left out, as the page left it out.
  const hasTags = (element: Element): boolean =>
    element === start || element.standing !== "implied";

  walk(start, {
    enter(node) {
      if (node.kind === "comment") {
        markup += node.markup;
      } else if (node.kind === "text") {
        markup += isRawText ? node.data : writeText(node.data);
      } else if (hasTags(node)) {
        markup += startTagOf(node);
        isRawText = !node.isXml && RAW_TEXT.has(node.name);
      }
    },
    leave(element) {
      if (hasTags(element)) markup += endTagOf(element);
      isRawText = false;
    },
  });
  return markup;

  function writeText(text: string): string {
    return start.isXml ? escapeXml(text, /[&<>\r]/g) : escapeText(text);
  }
}

function startTagOf(element: Element): string {
  const attributes = element.distinctAttributes();
  if (!element.isXml) return `<${element.name}${attributes.map(writeHtmlAttribute).join("")}>`;
  const ending = element.lastChild === undefined ? "/>" : ">";
  return `<${element.spelling}${attributes.map(writeXmlAttribute).join("")}${ending}`;
}

function endTagOf(element: Element): string {
  if (element.isXml) return element.lastChild === undefined ? "" : `</${element.spelling}>`;
  return VOID.has(element.name) ? "" : `</${element.name}>`;
}

function writeHtmlAttribute({ name, value }: Attribute): string {
  return value === "" ? ` ${name}` : ` ${name}="${escapeAttribute(value)}"`;
}

function writeXmlAttribute({ spelling, value }: Attribute): string {
  return ` ${spelling}="${escapeXml(value, /[&<>"]/g)}"`;
}

const XML_ESCAPES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\r": "&#13;",
};

/** The library's escapes do not suit: XML has no `&nbsp;`, and `é` should stay readable. */
function escapeXml(text: string, unsafe: RegExp): string {
  return text.replace(unsafe, (character) => XML_ESCAPES[character] ?? character);
}
