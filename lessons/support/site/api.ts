// The books as JSON, a few at a time.
import { BOOKS } from "./books.ts";
import { file, type Reply } from "./reply.ts";

const BOOKS_PER_PAGE = 5;

function json(value: object, status = 200): Reply {
  return { ...file("application/json", JSON.stringify(value), 30), status };
}

/** Answers /api/books?page=N. */
export function apiReply({ pathname, searchParams }: URL): Reply | undefined {
  if (pathname !== "/api/books") return undefined;
  const page = Number(searchParams.get("page") ?? 1);
  if (!Number.isInteger(page) || page < 1) return json({ error: "Pages count from 1" }, 400);
  const end = page * BOOKS_PER_PAGE;
  const books = BOOKS.slice(end - BOOKS_PER_PAGE, end);
  return json({ books, nextPage: end < BOOKS.length ? page + 1 : null });
}
