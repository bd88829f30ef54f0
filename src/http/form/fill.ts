// Lays a spider's fields over those of a form, as a person would fill it in.
import { controlsOf, isSubmitButton, typeOf } from "#html/form/controls";
import { entriesOf, nameOf, valueOf, type Entry } from "#html/form/entries";
import type { Element } from "#html/tree";
import { toEntries, type Field } from "#http/form/fields";
import type { Found } from "#http/form/find";
import type { PlainValue } from "#http/options";

/** What is sent, and by which submit button. */
export type Filled = { entries: Entry[]; button: Element | undefined };

/** Each name that the spider has given, with all its values. */
type Given = Map<string, PlainValue[]>;

export function fillIn(found: Found, fields: Field[], encoding: string): Filled {
  const controls = controlsOf(found.form);
  const given = groupByName(fields);
  const button = found.button ?? namedButton(controls, given) ?? controls.find(isSubmitButton);
  const checked = checkboxChoices(controls, given);

  // For a checkbox or a button, true and false are no values. They say whether it sends its own.
  for (const name of checked.keys()) given.delete(name);
  for (const name of controls.filter(isSubmitButton).map(nameOf)) {
    const choice = onlyValueOf(given, name);
    if (choice === true) given.delete(name);
    if (choice === false) given.set(name, []);
  }

  const own = entriesOf(controls, { button, checked, encoding });
  return { entries: layOver(own, given).map(withFormNewlines), button };
}

function groupByName(fields: Field[]): Given {
  const given: Given = new Map();
  for (const { name, values } of fields) {
    const all = given.get(name) ?? [];
    for (const value of values) all.push(value);
    given.set(name, all);
  }
  return given;
}

function onlyValueOf(given: Given, name: string): PlainValue | undefined {
  const values = given.get(name);
  return values?.length === 1 ? values[0] : undefined;
}

/** The names of the checkboxes that are given as true or false. */
function checkboxChoices(controls: Element[], given: Given): Map<string, boolean> {
  const choices = new Map<string, boolean>();
  for (const checkbox of controls.filter((control) => typeOf(control) === "checkbox")) {
    const choice = onlyValueOf(given, nameOf(checkbox));
    if (typeof choice === "boolean") choices.set(nameOf(checkbox), choice);
  }
  return choices;
}

/** The submit button that the fields name. Of several with that name, the one with that value. */
function namedButton(controls: Element[], given: Given): Element | undefined {
  const valueFor = (control: Element): PlainValue => onlyValueOf(given, nameOf(control)) ?? false;
  const named = controls.filter((control) => valueFor(control) !== false);
  const buttons = named.filter(isSubmitButton);
  const exact = buttons.find((button) => valueOf(button) === String(valueFor(button)));
  // A name that another kind of control has too is meant for that one.
  const otherNames = new Set(named.filter((control) => !isSubmitButton(control)).map(nameOf));
  return exact ?? buttons.find((button) => !otherNames.has(nameOf(button)));
}

/** A given name takes the place of the form's first entry of that name, or else goes last. */
function layOver(own: Iterable<Entry>, given: Given): Entry[] {
  const unplaced = new Map(given);
  const groups: Entry[][] = [];
  for (const entry of own) {
    const { name } = entry;
    const values = unplaced.get(name);
    unplaced.delete(name);
    if (values !== undefined) groups.push(inPlaceOf(entry, values));
    else if (!given.has(name)) groups.push([entry]);
  }
  for (const [name, values] of unplaced) groups.push(toEntries({ name, values }));
  return groups.flat();
}

/** A file input that is given "" is still a file input, with no file chosen. */
function inPlaceOf(own: Entry, values: PlainValue[]): Entry[] {
  const entries = toEntries({ name: own.name, values });
  return entries.map((entry) => (entry.value === own.value ? own : entry));
}

/** A form sends every line break as CR LF. */
function withFormNewlines(entry: Entry): Entry {
  const name = entry.name.replace(/\r\n?|\n/g, "\r\n");
  const value = entry.value.replace(/\r\n?|\n/g, "\r\n");
  return { ...entry, name, value };
}
