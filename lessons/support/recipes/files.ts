import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Spider, type HttpResponse } from "crazy-scrapy";

const FOLDER = "covers";
const EXTENSIONS = new Map([
  ["image/jpeg", ".jpg"],
  ["image/png", ".png"],
  ["image/svg+xml", ".svg"],
]);

export default class Covers extends Spider {
  startUrls = ["http://127.0.0.1:8000/covers"];

  async opened() {
    await mkdir(FOLDER, { recursive: true });
  }

  parse(response: HttpResponse) {
    return response.followAll("img.cover::attr(src)", this.save);
  }

  async save(response: HttpResponse) {
    // The site chooses the URL and the headers, so none of their text goes into the name.
    const name = createHash("sha256").update(response.url).digest("hex");
    const extension = EXTENSIONS.get(response.mediaType) ?? ".bin";
    const path = join(FOLDER, name + extension);
    await writeFile(path, response.body);
    return { url: response.url, path };
  }
}
