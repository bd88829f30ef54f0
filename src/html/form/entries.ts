// What a form sends: the standard's "entry list", for a browser that runs no script.
import { group } from "#html/build/rules";
import { nearest } from "#html/css/lookups";
import { has, isDisabled, isSubmitButton, typeOf } from "#html/form/controls";
import { inputValueOf } from "#html/form/input-value";
import { chosenValuesOf } from "#html/form/select";
import type { Element } from "#html/tree";

/** `isFile` marks a file input, whose value is "" since no file is chosen. */
export type Entry = { name: string; value: string; isFile?: boolean };

/** How a form is sent. */
export interface Sending {
  /** The submit button that is pressed, if there is one. */
  button: Element | undefined;
  /** The checkboxes that the user has checked or cleared, by name. */
  checked: ReadonlyMap<string, boolean>;
  /** Such as "UTF-8". */
  encoding: string;
}

/** The types of control that heed `dirname`. */
const WITH_DIRECTION = group("email hidden password search submit tel text textarea url");
const RIGHT_TO_LEFT_START = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** The names and values that these controls of one form send, in order. */
export function* entriesOf(controls: Element[], sending: Sending): Generator<Entry> {
  const radios = checkedRadios(controls);

  function takesPart(control: Element): boolean {
    const type = typeOf(control);
    const choice = type === "checkbox" ? sending.checked.get(nameOf(control)) : undefined;
    if (choice !== undefined) return choice;
    if (isDisabled(control)) return false;
    if (type === "checkbox") return has(control, "checked");
    if (type === "radio") return radios.get(nameOf(control)) === control;
    if (isSubmitButton(control)) return control === sending.button;
    return type !== "button" && type !== "reset";
  }

  for (const control of controls.filter(takesPart)) yield* entriesFor(control, sending.encoding);
}

export function nameOf(control: Element): string {
  return control.attribute("name") ?? "";
}

/** The radio button that is checked, for each name. If the page checks several, it is the last. */
function checkedRadios(controls: Element[]): Map<string, Element> {
  const checked = controls.filter((one) => typeOf(one) === "radio" && has(one, "checked"));
  return new Map(checked.map((radio) => [nameOf(radio), radio]));
}

function entriesFor(control: Element, encoding: string): Entry[] {
  const name = nameOf(control);
  const type = typeOf(control);
  if (type === "image") return placeOfClick(name);
  if (name === "") return [];
  if (type === "file") return [{ name, value: "", isFile: true }];
  if (type === "hidden" && name.toLowerCase() === "_charset_") return [{ name, value: encoding }];
  if (control.name === "select") return chosenValuesOf(control).map((value) => ({ name, value }));

  const value = valueOf(control);
  const directionName = control.attribute("dirname");
  if (!directionName || !WITH_DIRECTION.has(type)) return [{ name, value }];
  const direction = { name: directionName, value: directionOf(control, value) };
  return type === "submit" ? [direction, { name, value }] : [{ name, value }, direction];
}

/** An image button sends where it was clicked. Pressed by a key, that is its corner. */
function placeOfClick(name: string): Entry[] {
  const prefix = name === "" ? "" : `${name}.`;
  return ["x", "y"].map((axis) => ({ name: prefix + axis, value: "0" }));
}

export function valueOf(control: Element): string {
  if (control.name === "input") return inputValueOf(control);
  if (control.name === "button") return control.attribute("value") ?? "";
  // In HTML, a newline right after <textarea> only lays out the source.
  return control.isXml ? control.text : control.text.replace(/^\n/, "");
}

/** Chromium sends it as it is written, so `RTL` stays in upper case. */
function ownDirectionOf(element: Element): string | undefined {
  const written = element.attribute("dir") ?? "";
  if (/^(ltr|rtl|auto)$/i.test(written)) return written;
  return typeOf(element) === "tel" ? "ltr" : undefined;
}

const directedAround = nearest(
  (element) => element.parent,
  (element) => ownDirectionOf(element) !== undefined,
);

/** Which way the control's text runs: "ltr" or "rtl". With "auto", the first letter decides. */
function directionOf(control: Element, value: string): string {
  const directed = ownDirectionOf(control) === undefined ? directedAround(control) : control;
  if (directed === undefined) return "ltr";
  const direction = ownDirectionOf(directed) ?? "ltr";
  if (direction.toLowerCase() !== "auto") return direction;
  const text = directed === control ? value : directed.text;
  return RIGHT_TO_LEFT_START.test(text) ? "rtl" : "ltr";
}
