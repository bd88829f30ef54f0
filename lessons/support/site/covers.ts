// Each book's cover, drawn as coloured cloth stamped in gold, and a page that shows them all.
import { BOOKS, pathOfBook, type Book } from "./books.ts";
import { EMBLEMS } from "./emblems.ts";
import { escapeHtml, layout } from "./layout.ts";
import { file, html, type Reply } from "./reply.ts";

const CLOTHS = ["#24505c", "#7a2226", "#1f3557", "#8a4519", "#2f5233", "#2b2a30", "#54305a"];
const GOLD = "#ecce8b";
const LETTERS_PER_LINE = 14;
const LINE_HEIGHT = 23;
const TITLE_MIDDLE = 82;

/** Every cover's file has the same name, as on many real sites. */
const coverPath = ({ slug }: Book): string => `/covers/${slug}/front.svg`;

/** SVG does not wrap text. */
function wrap(title: string): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of title.split(" ")) {
    const longer = `${line} ${word}`.trim();
    if (longer.length <= LETTERS_PER_LINE) {
      line = longer;
    } else {
      lines.push(line);
      line = word;
    }
  }
  return [...lines, line];
}

function titleText(title: string): string {
  const lines = wrap(title);
  const size = title.length < 9 ? 28 : 19;
  const top = TITLE_MIDDLE - ((lines.length - 1) * LINE_HEIGHT) / 2;
  const texts = lines.map((line, index) => {
    const y = top + index * LINE_HEIGHT;
    return `<text x="105" y="${y}" font-size="${size}">${escapeHtml(line)}</text>`;
  });
  return texts.join("\n");
}

export function coverOf(book: Book): Buffer {
  const cloth = CLOTHS[BOOKS.indexOf(book) % CLOTHS.length];
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 300">
<rect width="200" height="300" fill="${cloth}"/>
<rect width="10" height="300" opacity=".28"/>
<rect x="10" width="1.5" height="300" fill="#fff" opacity=".14"/>
<g fill="none" stroke="${GOLD}" stroke-linecap="round" stroke-linejoin="round">
<rect x="21" y="12" width="168" height="276" stroke-width="1.5"/>
<rect x="25" y="16" width="160" height="268" stroke-width=".5"/>
<path transform="translate(105 180)" stroke-width="2" d="${EMBLEMS[book.slug]}"/>
</g>
<g fill="${GOLD}" font-family="Georgia, 'Liberation Serif', serif" text-anchor="middle">
${titleText(book.title)}
<text x="105" y="262" font-size="13" font-style="italic">${escapeHtml(book.author)}</text>
</g>
</svg>
`);
}

export function coverImage(book: Book): string {
  const description = `Cover of ${escapeHtml(book.title)}`;
  return `<img class="cover" src="${coverPath(book)}" alt="${description}" width="200" height="300">`;
}

function coversPage(): string {
  const links = BOOKS.map((book) => `<a href="${pathOfBook(book)}">${coverImage(book)}</a>`);
  return layout("covers", "Covers", `<div class="gallery">\n${links.join("\n")}\n</div>`);
}

/** Answers /covers and its pictures. */
export function coverReply({ pathname }: URL): Reply | undefined {
  if (pathname === "/covers") return html(coversPage(), 40);
  const book = BOOKS.find((candidate) => coverPath(candidate) === pathname);
  return book === undefined ? undefined : file("image/svg+xml", coverOf(book), 20);
}
