// The printed catalogue: a PDF of one page, in fonts that every reader has.
import { booksOn, CATEGORIES, shelfName, type Book } from "./books.ts";

/** In points, from the bottom left corner of an A4 page. */
const TOP = 760;
const LINE_HEIGHT = 24;
const COLUMNS = { title: 70, author: 300, price: 480 };

/** Those fonts have no Chinese. */
const IN_LATIN_LETTERS = new Map([
  ["西游记", "Xiyouji"],
  ["吴承恩", "Wu Cheng'en"],
]);

/** Draws words on the line that it is given. In hexadecimal, nothing in them needs escaping. */
function text(words: string, font: string, x: number, line: number): string {
  const bytes = Buffer.from(IN_LATIN_LETTERS.get(words) ?? words, "latin1").toString("hex");
  return `BT ${font} Tf ${x} ${TOP - line * LINE_HEIGHT} Td <${bytes}> Tj ET`;
}

function bookRow({ title, author, price }: Book, line: number): string[] {
  return [
    text(title, "/Plain 12", COLUMNS.title, line),
    text(author, "/Plain 12", COLUMNS.author, line),
    text(`£${price.toFixed(2)}`, "/Plain 12", COLUMNS.price, line),
  ];
}

function drawing(): string {
  const commands = [text("Lantern Books", "/Bold 28", COLUMNS.title, 0)];
  let line = 0;
  for (const category of CATEGORIES) {
    line += 2;
    commands.push(text(shelfName(category), "/Bold 16", COLUMNS.title, line));
    for (const book of booksOn(category)) {
      line += 1;
      commands.push(...bookRow(book, line));
    }
  }
  return commands.join("\n");
}

/** Numbers the objects from 1, and adds the table of where each begins. They must be ASCII. */
function pdfOf(objects: string[]): string {
  let body = "%PDF-1.4\n";
  let table = "0000000000 65535 f \n";
  for (const [index, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const trailer = `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return `${body}xref\n0 ${size}\n${table}${trailer}`;
}

const font = (name: string): string =>
  `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;

export function catalogue(): string {
  const content = drawing();
  const resources = `<< /Font << /Plain ${font("Times-Roman")} /Bold ${font("Times-Bold")} >> >>`;
  return pdfOf([
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources ${resources} /Contents 4 0 R >>`,
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
  ]);
}
