// A function cannot be written down, but the place where a spider keeps it can. Such a name means
// the same in every process that runs that spider.
import { CrawlSpider } from "#spiders/crawl-spider";
import type { Spider } from "#spiders/spider";

/**
 * Names a spider's methods, the functions in its fields, and the callbacks and errbacks of its
 * rules: "parseBook", "rules[0].callback". It looks once, when first asked, so after `opened()`.
 */
export class FunctionNames {
  readonly #spider: Spider;
  readonly #functions = new Map<string, unknown>();
  readonly #names = new Map<unknown, string>();

  constructor(spider: Spider) {
    this.#spider = spider;
  }

  /** Undefined for any other function, such as an arrow that a callback has just made. */
  nameOf(value: unknown): string | undefined {
    this.#lookOnce();
    return this.#names.get(value);
  }

  /** Undefined if the spider has no function by that name. */
  find(name: string): unknown {
    this.#lookOnce();
    return this.#functions.get(name);
  }

  #lookOnce(): void {
    if (this.#functions.size > 0) return;
    // From the spider up through its classes, so that a method hides the one that it overrides.
    let holder: object | null = this.#spider;
    while (holder !== null && holder !== Object.prototype) {
      const members = Object.entries(Object.getOwnPropertyDescriptors(holder));
      for (const [name, member] of members) this.#add(name, member.value);
      holder = Object.getPrototypeOf(holder);
    }
    const rules = this.#spider instanceof CrawlSpider ? this.#spider.rules : [];
    for (const [index, rule] of rules.entries()) {
      this.#add(`rules[${index}].callback`, rule.options.callback);
      this.#add(`rules[${index}].errback`, rule.options.errback);
    }
  }

  #add(name: string, value: unknown): void {
    if (typeof value !== "function" || this.#functions.has(name)) return;
    this.#functions.set(name, value);
    if (!this.#names.has(value)) this.#names.set(value, name);
  }
}
