// A login form with a CSRF token, and the page behind it. The one customer is ann.
import { createHmac, randomUUID } from "node:crypto";
import { layout, notice } from "./layout.ts";
import { html, redirect, type Reply } from "./reply.ts";

const USER = "ann";
const PASSWORD = "lantern";
const ORDERS = `<ul class="orders">
<li class="order"><a href="/book/emma">Emma</a> <span class="state">Delivered</span></li>
<li class="order"><a href="/book/beagle">The Voyage of the Beagle</a> <span class="state">Posted</span></li>
</ul>`;

type Accounts = (url: URL, cookies: string, form?: URLSearchParams) => Reply | undefined;

function loginPage(token: string, problem: string): string {
  const content = `<p class="lead">Our one customer is <kbd>${USER}</kbd>, whose password is <kbd>${PASSWORD}</kbd>.</p>
${problem}<form id="login" method="post" action="/login">
<input type="hidden" name="csrf" value="${token}">
<label>Name <input name="user" autocomplete="username" autocapitalize="none"></label>
<label>Password <input name="password" type="password" autocomplete="current-password"></label>
<button>Log in</button>
</form>`;
  return layout("login", "Log in", content);
}

function accountPage(token: string): string {
  const content = `<div id="account">
${ORDERS}
</div>
<form id="logout" method="post" action="/logout">
<input type="hidden" name="csrf" value="${token}">
<button>Log out</button>
</form>`;
  return layout("account", "Your orders", content);
}

function expired(): Reply {
  return html(notice("This form has expired", `Please <a href="/login">start again</a>.`), 40, 403);
}

const sessionIn = (cookies: string): string | undefined =>
  /(?:^|; *)session=([\w-]+)/.exec(cookies)?.[1];

const sessionCookie = (session: string): Record<string, string> => ({
  "set-cookie": `session=${session}; Path=/; HttpOnly`,
});

/** Answers /login, /account and /logout. Each site has its own sessions. */
export function createAccounts(): Accounts {
  const secret = randomUUID();
  const loggedIn = new Set<string>();

  /** A token is good only with the cookie that it was made for. */
  function tokenFor(session: string): string {
    return createHmac("sha256", secret).update(session).digest("hex");
  }

  function showForm(session: string, problem = ""): Reply {
    const reply = html(loginPage(tokenFor(session), problem), 40);
    return { ...reply, headers: { ...reply.headers, ...sessionCookie(session) } };
  }

  function logIn(session: string, form: URLSearchParams): Reply {
    if (form.get("user") !== USER || form.get("password") !== PASSWORD) {
      return showForm(session, `<p class="error" role="alert">Wrong name or password.</p>\n`);
    }
    const newSession = randomUUID();
    loggedIn.add(newSession);
    return redirect(303, "/account", sessionCookie(newSession));
  }

  function logOut(session: string): Reply {
    loggedIn.delete(session);
    return redirect(303, "/login");
  }

  function showAccount(session: string | undefined): Reply {
    if (session === undefined || !loggedIn.has(session)) return redirect(302, "/login");
    return html(accountPage(tokenFor(session)), 40);
  }

  return ({ pathname }, cookies, form) => {
    const session = sessionIn(cookies);
    if (pathname === "/account") return showAccount(session);
    if (pathname !== "/login" && pathname !== "/logout") return undefined;
    if (form === undefined) return showForm(session ?? randomUUID());
    if (session === undefined || form.get("csrf") !== tokenFor(session)) return expired();
    return pathname === "/login" ? logIn(session, form) : logOut(session);
  };
}
