// Everything that is wrong with Lantern Books on purpose, and the page that says so.
import { layout, link } from "./layout.ts";

export interface Fault {
  name: string;
  /** Where to meet it. */
  href: string;
  /** In HTML. */
  description: string;
  /** The number of each lesson that uses it, or "recipes" for the recipe that logs in. */
  usedBy: string[];
}

export const FAULTS: Fault[] = [
  {
    name: "A dead link",
    href: "/book/eothen",
    description:
      "<i>Eothen</i> has been sold. The travel shelf still lists it, with no price and no " +
      "cover, and its page answers 404.",
    usedBy: ["03", "04", "05", "06", "10", "12", "17", "21"],
  },
  {
    name: "An old address",
    href: "/book/twain",
    description: "The travel shelf's link to <i>Roughing It</i> answers 301, with its new address.",
    usedBy: ["14", "18"],
  },
  {
    name: "A flaky page",
    href: "/book/candle",
    description:
      "It answers 503 at the first try, and works at the next. Your browser's tries are counted " +
      "apart from your spider's. The count starts again when a crawl asks for robots.txt, or " +
      "starts from the home page, the science shelf or sitemap.xml.",
    usedBy: ["14", "18", "19", "21", "22"],
  },
  {
    name: "A cookie wall",
    href: "/book/opticks",
    description: "It sets a cookie and redirects to itself, until the cookie is sent back.",
    usedBy: ["14", "18", "19", "22"],
  },
  {
    name: "A page in GBK",
    href: "/book/xiyouji",
    description: "It is not in UTF-8, and only its own <code>&lt;meta&gt;</code> says so.",
    usedBy: ["06", "18"],
  },
  {
    name: "A slow page",
    href: "/book/dracula",
    description: "It takes 240 ms, which is about three times as long as any other book.",
    usedBy: ["05", "10"],
  },
  {
    name: "A forbidden page",
    href: "/staff",
    description: "The home page links to it, and robots.txt tells crawlers to leave it alone.",
    usedBy: ["15"],
  },
  {
    name: "Awkward links",
    href: "/news",
    description:
      "A <code>&lt;base&gt;</code> changes where its links lead. One is there twice, one is a " +
      "PDF, and one is an email address that nobody reads.",
    usedBy: ["06", "16"],
  },
  {
    name: "A host that does not exist",
    href: "http://binders.invalid/",
    description: "The news page links to our bookbinder, who is off the site and cannot be found.",
    usedBy: ["16"],
  },
  {
    name: "Pages without end",
    href: "/review/1",
    description:
      "There is a review for every number, and all say the same. No shelf links to them.",
    usedBy: ["01", "05", "08", "09", "13", "15", "21", "23"],
  },
  {
    name: "A failure that says 200",
    href: "/login",
    description: "A wrong password gets the form again, with the status of a success.",
    usedBy: ["recipes"],
  },
];

function usersOf({ usedBy }: Fault): string {
  if (usedBy.includes("recipes")) return "The recipe for logging in";
  return `${usedBy.length === 1 ? "Lesson" : "Lessons"} ${usedBy.join(", ")}`;
}

/** Only a place on this site becomes a link. */
function placeOf({ href }: Fault): string {
  return href.startsWith("/") ? link(href, href) : href;
}

function faultEntry(fault: Fault): string {
  return `<li class="fault">
<h2>${fault.name}</h2>
<code class="where">${placeOf(fault)}</code>
<p>${fault.description}</p>
<small class="lessons">${usersOf(fault)}</small>
</li>`;
}

export function faultsPage(): string {
  const content = `<p class="lead">Real sites are untidy, so this one is too, in just these ways. If your spider meets any other trouble here, look at the spider.</p>
<ul class="faults">
${FAULTS.map(faultEntry).join("\n")}
</ul>`;
  return layout("faults", "Deliberate faults", content);
}
