import assert from "node:assert/strict";
import { withServer } from "../support/server.ts";
import { suite } from "../support/suite.ts";
import { makeFolder, startCommand } from "./support.ts";

const HOME = `<title>Home</title><ul><li><a href="/one">One</a><li>Two</ul>`;

function serve(request, reply) {
  const { url, method, headers } = request;
  const send = (status, body, more = {}) =>
    reply.writeHead(status, { "content-type": "text/html; charset=utf-8", ...more }).end(body);
  if (url === "/robots.txt") return send(200, "User-agent: *\nDisallow: /private");
  if (url === "/" || url === "/private") return send(200, HOME);
  if (url === "/in/login") return send(302, "", { location: "/in/home", "set-cookie": "id=7" });
  if (url === "/slow") return setTimeout(() => send(200, "<h1>Slow</h1>"), 200);
  if (url === "/nasty") return send(200, "<h1>a\x1b[2Jb\u202ec\u009bd</h1>");
  if (url.startsWith("/in/")) return send(200, JSON.stringify({ method, ...headers }));
  return send(404, "<h1>Lost</h1>");
}

/** Pipes the lines into a shell at `path`. In what it prints, SITE stands for the origin. */
function shell(lines, path = "/", ...options) {
  return withServer(serve, async (origin) => {
    const { child, ended } = startCommand(makeFolder(), "shell", origin + path, ...options);
    child.stdin.on("error", () => {}).end(lines.join("\n"));
    const { code, stdout, stderr } = await ended;
    const printed = stdout.replaceAll(origin, "SITE").split("\n").slice(0, -1);
    return { code, printed, stderr: stderr.replaceAll(origin, "SITE") };
  });
}

suite("The shell, with piped input", (declare) => {
  const test = (rule, body) => declare(rule, body, { deadline: 30_000 });

  test("it prints each result and no prompt, a match as HTML, and a message in a line", async () => {
    const lines = [
      `response`,
      `response.css("a")`,
      `response.css("li")[1]`,
      ``,
      `response.css("title::text")`,
      `response.follow("/one")`,
      `{ a: 1 }`,
      `_.a`,
    ];
    assert.deepEqual(await shell(lines), {
      code: 0,
      stderr: "",
      printed: [
        `HttpResponse 200 SITE/ (text/html, ${HOME.length} bytes)`,
        `SelectorList(1) [ <a href="/one">One</a> ]`,
        "<li>Two</li>",
        "SelectorList(1) [ 'Home' ]",
        "Request GET SITE/one",
        "{ a: 1 }",
        "1",
      ],
    });
  });

  test("lines run in order, each awaited, and a statement may span several", async () => {
    const { code, printed } = await shell([
      `fetch("/slow")`,
      `response.css("h1::text").get()`,
      `const page = await fetch("/")`,
      `for (const item of page.css("li")) {`,
      `  console.log(item.text)`,
      `}`,
      `for (const path of ["/slow", "/"]) {`,
      `  console.log((await fetch(path)).url)`,
      `}`,
      `.exit`,
      `"too late"`,
    ]);
    assert.deepEqual(
      [code, ...printed.slice(1)],
      [0, "'Slow'", "One", "Two", "SITE/slow", "SITE/"],
    );
  });

  test("fetch takes a link or a Request, with cookies, a Referer and the options", async () => {
    const lines = [
      `void (await fetch("other"))`,
      `console.log(response.url, response.json().cookie, response.json().referer)`,
      `void (await fetch(new Request(response.url, { method: "POST" })))`,
      `console.log(response.json().method, response.json()["user-agent"])`,
    ];
    const { printed } = await shell(lines, "/in/login", "--user-agent", "Me", "--page-limit", "1");
    assert.deepEqual(printed, ["SITE/in/other id=7 SITE/in/home", "POST Me"]);
  });

  test("a fetch that ends late does not replace a newer page", async () => {
    const lines = [`void (await Promise.all([fetch("/slow"), fetch("/")]))`, `response.url`];
    assert.deepEqual((await shell(lines)).printed, ["'SITE/'"]);
  });

  test("an error status is a response like any other", async () => {
    const { code, printed } = await shell([`response.status`, `response.css("h1")[0]`], "/lost");
    assert.deepEqual([code, printed], [0, ["404", "<h1>Lost</h1>"]]);
  });

  test("a page cannot steer the terminal, by a result, the console or an error", async () => {
    const lines = [
      `response.css("h1")[0]`,
      `console.log(response.css("h1")[0].text)`,
      `response.text`,
      `throw new Error(response.text)`,
    ];
    const { printed, stderr } = await shell(lines, "/nasty");
    assert.equal(printed[0], "<h1>a%1B[2Jb%E2%80%AEc%C2%9Bd</h1>");
    assert.equal(printed.length, 3);
    assert.match(stderr, /%1B/);
    assert.doesNotMatch(
      printed.join("") + stderr.replaceAll("\n", ""),
      /[\p{Cc}\p{Bidi_Control}]/u,
    );
  });

  test("a line that fails goes to stderr, the rest still run, and the code is 1", async () => {
    const mistakes = {
      nothing: /nothing is not defined/,
      "1 +* 2": /SyntaxError/,
      'await fetch("/private")': /SITE\/private.*--no-obey-robots/,
      'fetch("mailto:me@shop.test")': /notHttp/,
      "fetch(7)": /Cannot fetch 7. Write fetch\(/,
      'fetch("/", { method: "POST" })': /one argument.*new Request/,
      "const response = 1": /already been declared/,
    };
    const { code, printed, stderr } = await shell([...Object.keys(mistakes), "response.url"]);
    assert.deepEqual([code, printed], [1, ["'SITE/'"]]);
    for (const message of Object.values(mistakes)) assert.match(stderr, message);
  });

  test("a first page with no reply, an unfinished statement and a bad option give 1", async () => {
    const refused = await shell(["1"], "/private");
    assert.deepEqual([refused.code, refused.printed], [1, []]);
    assert.equal((await shell(["1"], "/private", "--no-obey-robots")).code, 0);
    assert.match((await shell(["[1,"])).stderr, /middle of a statement/);
    assert.match((await shell([], "/", "-o", "a.csv")).stderr, /takes no -o/);
    assert.match((await shell([], "/", "--job", "job")).stderr, /^error: .*takes no --job/);
    assert.match((await startCommand(makeFolder(), "shell").ended).stderr, /shell https:/);
  });
});
