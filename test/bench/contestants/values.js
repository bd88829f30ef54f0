// The job's queries for the two contestants whose selectors have no `::text` or `::attr()`.

/** `select(css, node)` gives the elements below the node that match. */
export function valuesIn(root, select, queries) {
  function read(query, node) {
    const [css, part] = query.split("::");
    return select(css, node).flatMap((element) => {
      if (part !== "text") return element.attribs[part.slice("attr(".length, -1)] ?? [];
      return element.children.filter(({ type }) => type === "text").map(({ data }) => data);
    });
  }

  const title = read("title::text", root)[0];
  if (!queries) return [title];
  const ofRow = (row) => queries.row.map((query) => read(query, row)[0]);
  const ofPage = queries.page.flatMap((query) => read(query, root));
  return [title, ...ofPage, ...select(queries.rows, root).flatMap(ofRow)];
}
